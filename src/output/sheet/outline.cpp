// Every side lies on one of a fixed fan of lines that touch the points. Which of those to keep is a
// shortest path round the fan.
#include "output/sheet/outline.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>

#include "base/math.hpp"

namespace pfx {
namespace {

constexpr int kFanLines = 64;
constexpr int kHalfFan = kFanLines / 2;

double cross_of(const glm::dvec2& a, const glm::dvec2& b) {
  return a.x * b.y - a.y * b.x;
}

class Fan {
 public:
  Fan(std::span<const glm::dvec2> points, double margin, const Rect& bounds)
      : low_(bounds.x, bounds.y), high_(low_ + glm::dvec2(bounds.width, bounds.height)) {
    for (int line = 0; line < kFanLines; ++line) {
      const auto [sin, cos] =
          portable::sin_cos_degrees(360.0F * static_cast<float>(line) / kFanLines);
      normals_[line] = {cos, sin};
      // The margin is a square, whose corner in this direction reaches farthest.
      const glm::dvec2 outward = glm::sign(normals_[line]) * margin;
      reaches_[line] = -HUGE_VAL;
      for (const glm::dvec2& point : points) {
        reaches_[line] = std::max(
            reaches_[line], glm::dot(normals_[line], glm::clamp(point + outward, low_, high_)));
      }
    }
  }

  /// Where two lines meet. The second is less than half a turn on.
  [[nodiscard]] glm::dvec2 corner(int first, int second) const {
    const glm::dvec2 a = normals_[first % kFanLines];
    const glm::dvec2 b = normals_[second % kFanLines];
    const glm::dvec2 sum = b * reaches_[first % kFanLines] - a * reaches_[second % kFanLines];
    return glm::dvec2(sum.y, -sum.x) / cross_of(a, b);
  }

  /// Twice the area that the corner adds to its polygon: that between the origin, the corner, and
  /// the points of both lines that are nearest the origin. Infinite if it is out of bounds.
  [[nodiscard]] double cost(int first, int second) const {
    const glm::dvec2 point = corner(first, second);
    const auto foot = [&](int line) {
      return normals_[line % kFanLines] * reaches_[line % kFanLines];
    };
    return glm::distance(point, within(point)) > 1e-3
               ? HUGE_VAL
               : cross_of(foot(first), point) + cross_of(point, foot(second));
  }

  [[nodiscard]] glm::dvec2 within(const glm::dvec2& point) const {
    return glm::clamp(point, low_, high_);
  }

 private:
  glm::dvec2 low_;
  glm::dvec2 high_;
  std::array<glm::dvec2, kFanLines> normals_{};
  std::array<double, kFanLines> reaches_{};
};

/// By the first line, and by how many lines later the second is.
using CornerCosts = std::array<std::array<double, kHalfFan>, kFanLines>;

struct FanPath {
  double cost = HUGE_VAL;
  std::vector<int> lines;  ///< backwards, from `start` a turn later
};

FanPath shortest_path(const CornerCosts& costs, int start, int corners) {
  struct Reached {
    double cost = HUGE_VAL;
    int from = 0;
  };
  std::vector<std::array<Reached, kFanLines + 1>> best(corners + 1);
  best[0][0].cost = 0;
  for (int count = 1; count <= corners; ++count) {
    for (int to = 1; to <= kFanLines; ++to) {
      for (int from = std::max(to - kHalfFan + 1, 0); from < to; ++from) {
        const double cost =
            best[count - 1][from].cost + costs[(start + from) % kFanLines][to - from];
        best[count][to] = cost < best[count][to].cost ? Reached{cost, from} : best[count][to];
      }
    }
  }
  FanPath path{best[corners][kFanLines].cost};
  for (int count = corners, to = kFanLines; count > 0; to = best[count--][to].from) {
    path.lines.push_back(start + to);
  }
  path.lines.push_back(start);
  return path;
}

}  // namespace

Polygon corners_of(const Rect& rect) {
  const int right = rect.x + rect.width;
  const int bottom = rect.y + rect.height;
  return {{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}};
}

Polygon enclose(std::span<const glm::dvec2> points, double margin, const Rect& bounds,
                int corners) {
  const Fan fan(points, margin, bounds);
  CornerCosts costs{};
  for (int line = 0; line < kFanLines; ++line) {
    for (int step = 1; step < kHalfFan; ++step) {
      costs[line][step] = fan.cost(line, line + step);
    }
  }
  FanPath best;
  for (int start = 0; start < kHalfFan; ++start) {
    if (FanPath path = shortest_path(costs, start, corners); path.cost < best.cost) {
      best = std::move(path);
    }
  }
  Polygon polygon;
  for (size_t i = best.lines.size() - 1; i > 0; --i) {
    const glm::dvec2 point =
        glm::round(fan.within(fan.corner(best.lines[i], best.lines[i - 1])) * 100.0) / 100.0;
    // Lines that were not needed meet in a corner that is there already.
    if (polygon.empty() || std::min(glm::distance(point, polygon.back()),
                                    glm::distance(point, polygon.front())) > 0.02) {
      polygon.push_back(point);
    }
  }
  return polygon;
}

}  // namespace pfx
