#include "sim/loop_cap.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

/// Counts at a row of instants: adds to a range, and knows the largest, in logarithmic time.
class PeakTree {
 public:
  explicit PeakTree(size_t size) : size_(size), added_(4 * size), peak_(4 * size) {}

  void add(size_t begin, size_t end, int64_t amount) { add(1, 0, size_, begin, end, amount); }
  [[nodiscard]] int64_t peak() const { return peak_[1]; }

 private:
  void add(size_t node, size_t low, size_t high, size_t begin, size_t end, int64_t amount) {
    if (end <= low || high <= begin) {
      return;
    }
    if (begin <= low && high <= end) {
      added_[node] += amount;
      peak_[node] += amount;
      return;
    }
    const size_t middle = (low + high) / 2;
    add(2 * node, low, middle, begin, end, amount);
    add(2 * node + 1, middle, high, begin, end, amount);
    peak_[node] = added_[node] + std::max(peak_[2 * node], peak_[2 * node + 1]);
  }

  size_t size_;
  std::vector<int64_t> added_;
  std::vector<int64_t> peak_;
};

}  // namespace

std::unordered_set<uint64_t> choose_births(std::vector<Candidate> candidates, double period,
                                           int cap) {
  // A pool is fullest at some birth, so only those instants need counting.
  std::vector<double> instants;
  instants.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    instants.push_back(candidate.birth);
  }
  std::sort(instants.begin(), instants.end());
  const auto index_of = [&](double time) -> size_t {
    return std::lower_bound(instants.begin(), instants.end(), time - kInstant) - instants.begin();
  };

  std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    return scramble(a.key) < scramble(b.key);
  });
  PeakTree alive(instants.size());
  std::unordered_set<uint64_t> kept;
  for (const Candidate& candidate : candidates) {
    const double laps = std::floor(candidate.life / period);
    const double death = candidate.birth + candidate.life - laps * period;
    const auto occupy = [&](int64_t sign) {
      alive.add(0, instants.size(), sign * static_cast<int64_t>(laps));
      alive.add(index_of(candidate.birth), index_of(death), sign);
      alive.add(0, index_of(death - period), sign);
    };
    occupy(1);
    if (alive.peak() <= cap) {
      kept.insert(candidate.key);
    } else {
      occupy(-1);
    }
  }
  return kept;
}

}  // namespace pfx
