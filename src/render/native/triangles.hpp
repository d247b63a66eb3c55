// Which pixels a triangle covers, by GL's rules, and where in it they lie.
#pragma once

#include <cmath>

#include "render/view.hpp"

namespace pfx {

struct ProjectedPoint {
  glm::vec3 clip;    ///< x, y and w
  unsigned outside;  ///< a bit for each side of the view that it is beyond
  glm::vec2 pixel;   ///< in 256ths, if it is inside
};

struct Triangle {
  std::array<glm::vec2, 3> corners;  ///< in pixels, from the top
  /// For each vertex, its share over w, as dot(this, {x, y, 1}) for a pixel's offset from the first
  /// corner. The shares add up to 1.
  std::array<glm::vec3, 3> weights;
  int top;
  int bottom;

  [[nodiscard]] int first_row(const Rect& area) const { return std::max(top, area.y); }
  [[nodiscard]] int end_row(const Rect& area) const {
    return std::min(bottom, area.y + area.height);
  }

  /// Where one of its rows starts and ends, within the area.
  [[nodiscard, gnu::always_inline]] std::pair<int, int> span(int y, const Rect& area) const {
    const double centre = y + 0.5;
    // This is exact where an edge meets a pixel's centre, so two triangles never share a pixel.
    const auto crossing = [&](const glm::dvec2& a, const glm::dvec2& b) {
      return static_cast<int>(std::ceil(a.x + (centre - a.y) * (b.x - a.x) / (b.y - a.y) - 0.5));
    };
    const size_t side = centre < corners[1].y ? 0 : 1;
    const int one = crossing(corners[0], corners[2]);
    const int other = crossing(corners[side], corners[side + 1]);
    return {std::max(std::min(one, other), area.x),
            std::min(std::max(one, other), area.x + area.width)};
  }
};

/// Which triangles are drawn, by how their corners run when rows count upward, as GL sees it.
enum class Winding { any, clockwise, counter_clockwise };

class TriangleProjector {
 public:
  explicit TriangleProjector(const View& view);

  /// From view space.
  [[nodiscard]] ProjectedPoint project(const glm::vec3& point) const;

  /// Adds nothing if it covers no pixel, and several if a side of the view cuts it.
  void add(const ProjectedPoint& a, const ProjectedPoint& b, const ProjectedPoint& c, Winding shown,
           std::vector<Triangle>& triangles) const;

 private:
  using Clipped = std::array<glm::vec3, 3>;

  [[nodiscard]] float clearance(const glm::vec3& clip, int side) const;
  [[nodiscard]] glm::vec2 snapped(const glm::vec3& clip) const;
  void add_part(std::array<glm::vec2, 3> corners, const Clipped& whole, Winding shown,
                std::vector<Triangle>& triangles) const;

  glm::mat4 projection_;
  glm::vec2 half_;
  float near_;
};

}  // namespace pfx
