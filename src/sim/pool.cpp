#include "sim/pool.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "base/threads.hpp"

namespace pfx {
namespace {

/// From this size on, the columns are worth a thread each.
constexpr size_t kLargePool = 100'000;

struct Survivors {
  size_t begin;
  size_t end;
};

template <class T>
void keep_runs(std::vector<T>& column, const std::vector<Survivors>& runs, size_t particles) {
  const size_t width = column.size() / particles;
  auto out = column.begin();
  for (const Survivors& run : runs) {
    const auto from = column.begin() + static_cast<ptrdiff_t>(run.begin * width);
    const auto to = column.begin() + static_cast<ptrdiff_t>(run.end * width);
    out = out == from ? to : std::copy(from, to, out);
  }
  column.erase(out, column.end());
}

}  // namespace

void Pool::append(const Pool& other, size_t begin, size_t end) {
  const auto copy = [&](auto& to, const auto& from) {
    const size_t width = begin < end ? from.size() / other.count() : 0;
    const auto part = std::span(from).subspan(begin * width, (end - begin) * width);
    to.insert(to.end(), part.begin(), part.end());
  };
  for_columns([&](auto... columns) { (copy(this->*columns, other.*columns), ...); });
}

double Pool::remove_dead(double time, int jobs) {
  const size_t before = count();
  double last_death = -std::numeric_limits<double>::infinity();
  std::vector<Survivors> runs;
  for (size_t i = 0; i < before;) {
    for (; i < before && death[i] <= time; ++i) {
      last_death = std::max(last_death, death[i]);
    }
    const size_t begin = i;
    while (i < before && death[i] > time) {
      ++i;
    }
    runs.push_back({begin, i});
  }
  if (before > 0) {
    for_columns([&](auto... columns) {
      parallel_for(sizeof...(columns), before > kLargePool ? jobs : 1, [&](size_t task) {
        size_t index = 0;
        ((index++ == task ? keep_runs(this->*columns, runs, before) : void()), ...);
      });
    });
  }
  return last_death;
}

}  // namespace pfx
