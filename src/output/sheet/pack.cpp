#include "output/sheet/pack.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
// Each system's qsort leaves frames of equal size in an order of its own.
#define STBRP_SORT(rects, count, size, compare) \
  std::stable_sort((rects), (rects) + (count),  \
                   [](const auto& a, const auto& b) { return compare(&a, &b) < 0; })
#include <stb_rect_pack.h>

namespace pfx {
namespace {

struct PackAttempt {
  std::vector<stbrp_rect> rects;
  bool complete = false;
  PageSize size;

  /// The area, with a charge for being far from square.
  [[nodiscard]] double cost() const {
    const double longer = std::max(size.width, size.height);
    return static_cast<double>(size.width) * size.height + 0.05 * longer * longer;
  }
};

PackAttempt pack_at_width(std::vector<stbrp_rect> rects, int width, const PageRules& rules) {
  std::vector<stbrp_node> nodes(width);
  stbrp_context context;
  stbrp_init_target(&context, width - rules.border, rules.max_side - rules.border, nodes.data(),
                    width);
  const bool complete =
      stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size())) != 0;
  int right = 0;
  int bottom = 0;
  for (const stbrp_rect& rect : rects) {
    if (rect.was_packed != 0) {
      right = std::max(right, rect.x + rect.w);
      bottom = std::max(bottom, rect.y + rect.h);
    }
  }
  const auto side = [&](int used) {
    const auto needed = static_cast<unsigned>(used + rules.border);
    return static_cast<int>(rules.pot ? std::bit_ceil(needed) : needed);
  };
  return {std::move(rects), complete, {side(right), side(bottom)}};
}

PackAttempt pack_one_page(const std::vector<stbrp_rect>& rects, const PageRules& rules) {
  PackAttempt best = pack_at_width(rects, rules.max_side, rules);
  if (!best.complete) {
    return best;
  }
  double area = 0;
  for (const stbrp_rect& rect : rects) {
    area += static_cast<double>(rect.w) * rect.h;
  }
  const auto square = static_cast<unsigned>(std::sqrt(area));
  for (unsigned percent = 70; percent <= 150; percent += rules.pot ? 40 : 4) {
    const unsigned wanted = square * percent / 100 + 1 + rules.border;
    const auto width = static_cast<int>(rules.pot ? std::bit_ceil(wanted) : wanted);
    PackAttempt attempt = pack_at_width(rects, std::min(width, rules.max_side), rules);
    if (attempt.complete && attempt.cost() < best.cost()) {
      best = std::move(attempt);
    }
  }
  return best;
}

}  // namespace

Packing pack_pages(const std::vector<PageSize>& sizes, const PageRules& rules) {
  Packing packing{.places = std::vector<Packing::Place>(sizes.size())};
  std::vector<stbrp_rect> waiting(sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    waiting[i].id = static_cast<int>(i);
    waiting[i].w = static_cast<stbrp_coord>(sizes[i].width);
    waiting[i].h = static_cast<stbrp_coord>(sizes[i].height);
  }
  while (!waiting.empty()) {
    const PackAttempt page = pack_one_page(waiting, rules);
    waiting.clear();
    for (const stbrp_rect& rect : page.rects) {
      if (rect.was_packed != 0) {
        packing.places[rect.id] = {packing.pages.size(), rect.x, rect.y};
      } else {
        waiting.push_back(rect);
      }
    }
    if (waiting.size() == page.rects.size()) {
      throw std::logic_error("a rectangle is larger than a page");
    }
    packing.pages.push_back(page.size);
  }
  return packing;
}

}  // namespace pfx
