#include "render/volumes/profile.hpp"

#include "base/os/per_thread.hpp"

namespace pfx {
namespace {

constexpr size_t kKnots = 8;
/// As in the shader. A coverage cannot tell greater optical depths apart.
constexpr float kDeepest = 9;
/// A share is stored from 0 to 2: in sRGB, a part of the gas can be brighter than all of it.
constexpr float kLevelsToOne = 2047;

struct Point {
  float distance;
  float clear;
  glm::vec4 sums;  ///< the optical depth and the light
};

/// The point between two others that is farthest from the line through them.
struct Worst {
  float error = 0;
  size_t point = 0;
};

Worst worst_between(const std::vector<Point>& points, size_t first, size_t last) {
  const Point& from = points[first];
  const glm::vec4 slope =
      (points[last].sums - from.sums) / std::max(points[last].distance - from.distance, 1e-12F);
  Worst worst;
  for (size_t i = first + 1; i < last; ++i) {
    const Point& point = points[i];
    const glm::vec4 off =
        glm::abs(from.sums + slope * (point.distance - from.distance) - point.sums);
    const float error = std::max({std::min(off.x, 1.0F) * point.clear, off.y, off.z, off.w});
    worst = error > worst.error ? Worst{error, i} : worst;
  }
  return worst;
}

}  // namespace

GasProfile profile_of(std::span<const RaySums> sums, std::span<const LightSoFar> lights, int lane) {
  constexpr float kUnseen = 1e-3F;
  auto& points = os::per_thread<std::vector<Point>>();
  points.clear();
  Point last{-kNoDistance, 1, glm::vec4(0)};
  for (size_t i = 0; i < sums.size(); ++i) {
    const glm::vec4 now(std::min(-std::log(sums[i].clear[lane]), kDeepest), lights[i][0][lane],
                        lights[i][1][lane], lights[i][2][lane]);
    if (now != last.sums) {
      if (points.empty() || sums[i].start[lane] > last.distance + std::abs(last.distance) * 1e-5F) {
        points.push_back({sums[i].start[lane], last.clear, last.sums});
      }
      last = {std::max(sums[i].end[lane], points.back().distance), sums[i].clear[lane], now};
      points.push_back(last);
    }
  }
  if (points.empty()) {
    return {};
  }
  std::array<size_t, kKnots> knots{};
  std::array<Worst, kKnots> worst{worst_between(points, 0, points.size() - 1)};  // after each knot
  std::fill(knots.begin() + 1, knots.end(), points.size() - 1);
  for (size_t count = 2; count < kKnots; ++count) {
    const auto at = std::ranges::max_element(worst, {}, &Worst::error) - worst.begin();
    if (worst[at].error < kUnseen) {
      break;
    }
    std::shift_right(knots.begin() + at, knots.end(), 1);
    std::shift_right(worst.begin() + at, worst.end(), 1);
    knots[at + 1] = worst[at + 1].point;
    worst[at] = worst_between(points, knots[at], knots[at + 1]);
    worst[at + 1] = worst_between(points, knots[at + 1], knots[at + 2]);
  }
  GasProfile profile;
  const glm::vec4 gain = kLevelsToOne / glm::max(last.sums, 1e-12F);
  for (int i = 0; i < static_cast<int>(kKnots); ++i) {
    const Point& point = points[knots[i]];
    const glm::ivec4 levels(glm::clamp(point.sums * gain + 0.5F, 0.0F, 4095.0F));
    profile[i / 4][i % 4] = point.distance;
    profile[2 + i / 4][i % 4] = static_cast<float>(levels.x * 4096 + levels.y);
    profile[4 + i / 4][i % 4] = static_cast<float>(levels.z * 4096 + levels.w);
  }
  return profile;
}

}  // namespace pfx
