#include "render/native/triangles.hpp"

#include <glm/geometric.hpp>

namespace pfx {
namespace {

constexpr int kViewSides = 5;

/// The first pixel whose centre is at the place or past it. Places are from 0, in 256ths.
int first_centre(float place) {
  return (static_cast<int>(place * 256) + 127) >> 8;
}

}  // namespace

TriangleProjector::TriangleProjector(const View& view)
    : projection_(view.projection()),
      half_(glm::vec2(view.size) / 2.0F),
      near_(view.orthographic ? 0 : view.near) {}

float TriangleProjector::clearance(const glm::vec3& clip, int side) const {
  return side == 4 ? clip.z - near_ : clip.z + (side % 2 == 0 ? -clip[side / 2] : clip[side / 2]);
}

glm::vec2 TriangleProjector::snapped(const glm::vec3& clip) const {
  constexpr float kWhole = 0x1p23F;  // adding it leaves no fraction
  const glm::vec2 pixel = glm::vec2(clip) * (1 / clip.z) * half_ + half_;
  return (glm::min(glm::max(glm::vec2(0), pixel), 2.0F * half_) * 256.0F + kWhole - kWhole) /
         256.0F;
}

ProjectedPoint TriangleProjector::project(const glm::vec3& point) const {
  const glm::vec4 clip = projection_ * glm::vec4(point, 1);
  ProjectedPoint projected{{clip.x, clip.y, clip.w}, 0, {}};
  for (int side = 0; side < kViewSides; ++side) {
    projected.outside |= clearance(projected.clip, side) >= 0 ? 0 : 1U << side;
  }
  projected.pixel = snapped(projected.clip);
  return projected;
}

void TriangleProjector::add(const ProjectedPoint& a, const ProjectedPoint& b,
                            const ProjectedPoint& c, Winding shown,
                            std::vector<Triangle>& triangles) const {
  const unsigned cutting = a.outside | b.outside | c.outside;
  if (cutting == 0) {
    return add_part({a.pixel, b.pixel, c.pixel}, {a.clip, b.clip, c.clip}, shown, triangles);
  }
  if ((a.outside & b.outside & c.outside) != 0) {
    return;
  }
  std::vector polygon{a.clip, b.clip, c.clip};
  for (int side = 0; side < kViewSides; ++side) {
    if ((cutting >> side & 1) != 0) {
      clip_polygon(polygon, [&](const glm::vec3& clip) { return clearance(clip, side); });
    }
  }
  for (size_t i = 2; i < polygon.size(); ++i) {
    add_part({snapped(polygon[0]), snapped(polygon[i - 1]), snapped(polygon[i])},
             {a.clip, b.clip, c.clip}, shown, triangles);
  }
}

void TriangleProjector::add_part(std::array<glm::vec2, 3> corners, const Clipped& whole,
                                 Winding shown, std::vector<Triangle>& triangles) const {
  const glm::vec2 low = glm::min(glm::min(corners[0], corners[1]), corners[2]);
  const glm::vec2 high = glm::max(glm::max(corners[0], corners[1]), corners[2]);
  const int top = first_centre(low.y);
  const int bottom = first_centre(high.y);
  if (top == bottom || first_centre(low.x) == first_centre(high.x)) {
    return;
  }
  const glm::dvec2 first(corners[1] - corners[0]);
  const glm::dvec2 second(corners[2] - corners[0]);
  const double turn = first.x * second.y - first.y * second.x;
  if (turn == 0 || shown == (turn > 0 ? Winding::clockwise : Winding::counter_clockwise)) {
    return;
  }
  for (const size_t i : {0, 1, 0}) {
    if (corners[i].y > corners[i + 1].y) {
      std::swap(corners[i], corners[i + 1]);
    }
  }
  // The inverse of the three vertices, in homogeneous pixels (Olano and Greer 1997).
  std::array<glm::dvec3, 3> v;
  for (size_t i = 0; i < 3; ++i) {
    const double w = whole[i].z;
    v[i] = {(glm::dvec2(whole[i]) + w) * glm::dvec2(half_) - glm::dvec2(corners[0]) * w, w};
  }
  const glm::dvec3 opposite = glm::cross(v[1], v[2]);
  if (const double scale = 1 / glm::dot(opposite, v[0]); std::abs(scale) < 1e20) {
    triangles.push_back(
        {corners,
         {opposite * scale, glm::cross(v[2], v[0]) * scale, glm::cross(v[0], v[1]) * scale},
         top,
         bottom});
  }
}

}  // namespace pfx
