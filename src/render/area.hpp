// Rectangles of pixels, by which each pass limits itself to what was drawn.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <glm/common.hpp>
#include <numeric>

#include "scene/values.hpp"

namespace pfx {

inline Rect whole_area(Size size) {
  return {0, 0, size.x, size.y};
}

inline Rect united(const Rect& a, const Rect& b) {
  if (a.empty() || b.empty()) {
    return a.empty() ? b : a;
  }
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

inline Rect overlap(const Rect& a, const Rect& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const Rect both{x, y, std::min(a.x + a.width, b.x + b.width) - x,
                  std::min(a.y + a.height, b.y + b.height) - y};
  return both.empty() ? Rect{} : both;
}

/// An area that was measured from the corner of `by`, in the image that holds `by`.
inline Rect moved(const Rect& area, const Rect& by) {
  return {by.x + area.x, by.y + area.y, area.width, area.height};
}

/// What `outer` has round `inner`, which is within it. Some may be empty.
inline std::array<Rect, 4> surround(const Rect& inner, const Rect& outer) {
  if (inner.empty()) {
    return {outer};
  }
  const int right = inner.x + inner.width;
  const int bottom = inner.y + inner.height;
  return {{{outer.x, outer.y, outer.width, inner.y - outer.y},
           {outer.x, inner.y, inner.x - outer.x, inner.height},
           {right, inner.y, outer.x + outer.width - right, inner.height},
           {outer.x, bottom, outer.width, outer.y + outer.height - bottom}}};
}

/// With a margin on each side, as far as an image of this size allows. Empty stays empty.
inline Rect grown(const Rect& area, int margin, Size size) {
  if (area.empty()) {
    return {};
  }
  const int x = std::max(area.x - margin, 0);
  const int y = std::max(area.y - margin, 0);
  return {x, y, std::min(area.x + area.width + margin, size.x) - x,
          std::min(area.y + area.height + margin, size.y) - y};
}

/// Right across the image, along the axes on which that wraps round. Empty stays empty.
inline Rect spanning(Rect area, const glm::bvec2& axes, Size size) {
  if (area.empty()) {
    return {};
  }
  return {axes.x ? 0 : area.x, axes.y ? 0 : area.y, axes.x ? size.x : area.width,
          axes.y ? size.y : area.height};
}

/// What the area touches in an image that is `factor` times smaller.
inline Rect reduced(const Rect& area, int factor) {
  if (area.empty()) {
    return {};
  }
  const int x = area.x / factor;
  const int y = area.y / factor;
  return {x, y, (area.x + area.width + factor - 1) / factor - x,
          (area.y + area.height + factor - 1) / factor - y};
}

/// The area in an image that is twice as large.
inline Rect doubled(const Rect& area) {
  return {area.x * 2, area.y * 2, area.width * 2, area.height * 2};
}

/// The areas that the last few passes drew to.
class RecentAreas {
 public:
  void add(const Rect& area, size_t remembered) {
    areas_.push_front(area);
    areas_.resize(std::min(areas_.size(), remembered));
  }
  [[nodiscard]] Rect of_last(size_t passes) const {
    const auto end = areas_.begin() + static_cast<ptrdiff_t>(std::min(passes, areas_.size()));
    return std::accumulate(areas_.begin(), end, Rect{}, united);
  }

 private:
  std::deque<Rect> areas_;
};

/// A box that grows to hold what it is given.
template <class Point>
struct ScreenBounds {
  static constexpr float kFar = 1e30F;
  Point low{kFar};
  Point high{-kFar};

  void add(const Point& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const ScreenBounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  [[nodiscard]] bool empty() const { return !(low.x <= high.x); }
};

using Bounds2 = ScreenBounds<glm::vec2>;
using Bounds3 = ScreenBounds<glm::vec3>;

/// The pixels of an image that a shape within the bounds may be drawn to.
inline Rect covered_area(const Bounds2& bounds, Size size) {
  const glm::vec2 limit(size);
  const Size low(glm::floor(glm::clamp(bounds.low, glm::vec2(0), limit)));
  const Size high(glm::ceil(glm::clamp(bounds.high, glm::vec2(0), limit)));
  const Rect area{low.x, low.y, high.x - low.x, high.y - low.y};
  return area.empty() ? Rect{} : area;
}

}  // namespace pfx
