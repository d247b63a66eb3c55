// Where gas may come to be seen. Gas with no box is dropped far outside it, or a loop's smoke would
// be followed for ever.
#pragma once

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "gas/grid.hpp"

namespace pfx {

struct GasViews {
  /// A place in cells is inside if its dot product with each, as (x, y, z, 1), is not negative.
  using Sides = std::array<glm::vec4, 4>;

  std::vector<Sides> all;  ///< with none, all of space may be seen

  [[nodiscard]] bool touch(const CellBox& box) const { return any_has_corners(box, 1); }
  [[nodiscard]] bool hold(const CellBox& box) const { return any_has_corners(box, -1); }

 private:
  /// For each side, the corner that is farthest in, or with a sign of -1 farthest out.
  [[nodiscard]] bool any_has_corners(const CellBox& box, float sign) const {
    const auto is_inside = [&](const glm::vec4& side) {
      const glm::ivec3 corner =
          glm::mix(box.low, box.high, glm::greaterThan(glm::vec3(side) * sign, glm::vec3(0)));
      return glm::dot(side, glm::vec4(corner, 1)) >= 0;
    };
    return all.empty() || box.empty() || std::ranges::any_of(all, [&](const Sides& sides) {
             return std::ranges::all_of(sides, is_inside);
           });
  }
};

}  // namespace pfx
