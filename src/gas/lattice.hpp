// A smooth field, known at every few cells.
#pragma once

#include <span>

#include "gas/frame.hpp"

namespace pfx {

template <class T>
struct Lattice {
  Lattice() = default;
  Lattice(const glm::ivec3& size, const glm::vec3& first, float cells_apart)
      : layout(size, 0, false), corner(first), step(cells_apart), points(layout.count, T(0)) {}

  /// With the points of a field. value(place, point) gives each.
  template <class Value>
  static Lattice like(const GasField& field, int jobs, Value value) {
    Lattice lattice(field.size, field.corner, field.step);
    lattice.layout.for_layers(jobs, [&](int layer) {
      lattice.layout.layer(layer).for_each([&](int x, int y, int z) {
        lattice.points[lattice.layout.at(x, y, z)] =
            value(field.corner + glm::vec3(x, y, z) * field.step, field.point(x, y, z));
      });
    });
    return lattice;
  }

  /// Interpolates along a row of cells. Beyond the outermost points, it is held.
  void read(const glm::ivec3& start, std::span<T> row) const {
    const glm::vec3 last(layout.size - 1);
    const glm::vec3 place = (glm::vec3(start) - corner) / step;
    const glm::vec3 held = glm::clamp(place, glm::vec3(0), last);
    const glm::ivec3 low(held);
    const glm::vec3 t = held - glm::vec3(low);
    const glm::ivec3 next = (glm::min(low + 1, layout.size - 1) - low) * layout.stride;
    const auto column = [&](int x) {
      const T* point = &points[layout.at(std::min(x, layout.size.x - 1), low.y, low.z)];
      const T below = point[0] + (point[next.z] - point[0]) * t.z;
      const T above = point[next.y] + (point[next.y + next.z] - point[next.y]) * t.z;
      return below + (above - below) * t.y;
    };
    int x = low.x;
    T left = column(x);
    T right = column(x + 1);
    const float pace = 1 / step;
    for (int i = 0; i < std::ssize(row); ++i) {
      const float along = std::clamp(place.x + static_cast<float>(i) * pace, 0.0F, last.x);
      while (along >= static_cast<float>(x + 1)) {
        left = right;
        right = column(++x + 1);
      }
      row[i] = left + (right - left) * (along - static_cast<float>(x));
    }
  }

  /// Each point becomes the mean of itself and those beside it. Outside is 0.
  void blur() {
    std::vector<T> before(points.size());
    for (int axis = 0; axis < (layout.size.z > 1 ? 3 : 2); ++axis) {
      std::swap(before, points);
      const int stride = layout.stride[axis];
      layout.inside().for_each([&](int x, int y, int z) {
        const int i = layout.at(x, y, z);
        const int along = axis == 0 ? x : axis == 1 ? y : z;
        points[i] = (before[i] + (along > 0 ? before[i - stride] : T(0)) +
                     (along + 1 < layout.size[axis] ? before[i + stride] : T(0))) *
                    (1 / 3.0F);
      });
    }
  }

  CellLayout layout;
  glm::vec3 corner{0};  ///< where its first point is, in cells
  float step = 1;
  std::vector<T> points;
};

}  // namespace pfx
