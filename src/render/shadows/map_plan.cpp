#include "render/shadows/map_plan.hpp"

#include <glm/matrix.hpp>

#include "render/shading/one_lane.hpp"
#include "world/transform.hpp"

namespace pfx {
namespace {

// The most texels along a side of a directional light's map, of a point light's face, and of
// either as it is drawn.
constexpr float kLargestMap = 1024;
constexpr float kLargestFace = 512;
constexpr int kLargestDrawn = 2048;
constexpr float kSmallestFace = 16;
/// In texels: room for the filter.
constexpr float kMapMargin = 3;
/// A map's sides are multiples of this, so that its targets are seldom made anew.
constexpr float kSideStep = 32;

float power_of_two_from(float value) {
  return std::exp2(std::ceil(std::log2(value)));
}

/// The size of a pixel at the camera's target, in steps, so that it seldom changes a map.
float pixel_size(const View& view) {
  const float distance = view.orthographic ? 1 : view.near * CameraPose::kTargetOverNear;
  return power_of_two_from(distance / view.zoom) / 2;
}

/// Around the part of a bulk that is in sight, in the light's space.
Bounds3 part_in_sight(const Bulk& bulk, const View& view, const glm::mat4& to_light) {
  const glm::mat4 rows = glm::transpose(view.projection() * view.from_world * bulk.to_world);
  std::vector<glm::vec3> points;
  for (int side = 0; side < 6; ++side) {
    std::vector<glm::vec3> polygon(4, side < 3 ? bulk.box.low : bulk.box.high);
    const glm::vec3& other = side < 3 ? bulk.box.high : bulk.box.low;
    for (const int i : {0, 1}) {
      const int axis = (side + 1 + i) % 3;
      polygon[1 + i][axis] = polygon[2 + i][axis] = other[axis];
    }
    for (const glm::vec4& across : {rows[0], -rows[0], rows[1], -rows[1]}) {
      clip_polygon(polygon,
                   [&](const glm::vec3& p) { return glm::dot(rows[3] + across, glm::vec4(p, 1)); });
    }
    points.insert(points.end(), polygon.begin(), polygon.end());
  }
  Bounds3 bounds;
  for (const glm::vec3& point : points) {
    bounds.add(glm::vec3(to_light * bulk.to_world * glm::vec4(point, 1)));
  }
  // The camera may be inside it.
  const glm::vec4 eye = glm::inverse(view.from_world)[3];
  const Bounds3 whole = transformed(bulk.box, bulk.to_world);
  if (!view.orthographic && glm::vec3(eye) == glm::clamp(glm::vec3(eye), whole.low, whole.high)) {
    bounds.add(glm::vec3(to_light * eye));
  }
  return bounds;
}

float girth_if_convex(const Bulk& bulk) {
  const Bounds3 box = transformed(bulk.box, bulk.to_world);
  return bulk.is_convex ? glm::distance(box.low, box.high) : 0;
}

/// Where a shadow may be seen, across the light. A shadow needs two things or a hollow one, so the
/// largest convex thing, which is mostly the ground, adds nothing.
Bounds2 shadowed_region(const std::vector<Bulk>& bulks, const View& view,
                        const glm::mat4& to_light) {
  const auto ground = std::ranges::max_element(bulks, {}, girth_if_convex);
  Bounds3 things;
  Bounds3 seen;
  for (const Bulk& bulk : bulks) {
    if (&bulk != &*ground || !bulk.is_convex) {
      things.add(transformed(bulk.box, to_light * bulk.to_world));
    }
    seen.add(part_in_sight(bulk, view, to_light));
  }
  return {glm::max(things.low, seen.low), glm::min(things.high, seen.high)};
}

MapPlan plan_directional(const LightPose& light, const std::vector<Bulk>& bulks, const View& view) {
  const glm::mat3 turn = rotation_from_y(-light.direction);
  MapPlan plan{.from_world = glm::transpose(glm::mat3(turn[2], turn[0], turn[1]))};
  const Bounds2 region = shadowed_region(bulks, view, plan.from_world);
  const glm::vec2 extent = region.high - region.low;
  const float pixel = pixel_size(view);
  float texel = std::max(light.softness / (2 * MapPlan::kWidestFilter), pixel);
  const float needed = std::max(extent.x, extent.y) / (kLargestMap - 2 * kMapMargin - 2);
  texel *= power_of_two_from(std::max(needed / texel, 1.0F));
  const bool has_area = extent.x >= 0 && extent.y >= 0 && std::isnormal(texel * texel);
  if (!has_area) {
    return plan;
  }
  // Whole texels from the world's origin, so that a still shadow stays as it is.
  // Where there is room it starts at a whole step too, so that drifting smoke seldom moves it.
  const glm::vec2 high = region.high / texel + kMapMargin;
  const glm::vec2 low =
      glm::min(glm::floor(region.low / texel - kMapMargin),
               glm::max(glm::floor((region.low / texel - kMapMargin) / kSideStep) * kSideStep,
                        glm::ceil(high) - kLargestMap));
  const glm::vec2 sides = glm::min(glm::ceil((high - low) / kSideStep) * kSideStep, kLargestMap);
  plan.from_world[3] = {-(low + sides / 2.0F) * texel, 0, 1};
  plan.face = glm::max(sides, kSideStep);
  plan.zoom = 1 / texel;
  plan.fineness = texel > 2 * pixel ? 4 : 2;
  while (std::max(plan.face.x, plan.face.y) * plan.fineness > kLargestDrawn) {
    plan.fineness /= 2;
  }
  return plan;
}

MapPlan plan_point(const LightPose& light, const View& view) {
  MapPlan plan{.is_point = true, .near = 2 * pixel_size(view)};
  plan.from_world[3] = {-light.position, 1};
  plan.zoom = std::round(std::clamp(2 * MapPlan::kWidestFilter / light.softness, kSmallestFace / 2,
                                    kLargestFace / 2 - kMapMargin));
  plan.face = Size(static_cast<int>(2 * (plan.zoom + kMapMargin)));
  plan.fineness = plan.face.x > 100 ? 2 : 4;
  return plan;
}

}  // namespace

View MapPlan::view_of(size_t index) const {
  const glm::vec2 place(place_of(index));
  glm::mat3 turn(1);
  for (int axis = 0; axis < 3 && is_point; ++axis) {
    turn[axis] = shading::in_face(turn[axis], place.x, place.y);
  }
  return {{.view = glm::mat4(turn) * from_world,
           .orthographic = !is_point,
           .half_height = static_cast<float>(face.y) / (2 * zoom),
           .near = near},
          {face * fineness, face * fineness}};
}

MapPlan plan_map(const LightPose& light, const std::vector<Bulk>& bulks, const View& view) {
  return light.type == LightType::point ? plan_point(light, view)
                                        : plan_directional(light, bulks, view);
}

// Its shadow lies behind it. The camera sees nothing there if it is on the light's side, and
// everything that reaches behind is within the plane's sides, as the camera is.
const Bulk* harmless_ground(const std::vector<Bulk>& bulks, const MapPlan& plan, const View& view) {
  const auto ground = std::ranges::max_element(bulks, {}, girth_if_convex);
  if (!plan.is_point || view.orthographic || ground == bulks.end() || !ground->is_convex ||
      ground->box.low.y != ground->box.high.y) {
    return nullptr;
  }
  const glm::mat4 to_ground = glm::inverse(ground->to_world);
  const glm::vec3 eye = to_ground * glm::inverse(view.from_world)[3];
  const float light_side = (to_ground * glm::inverse(plan.from_world)[3]).y;
  const auto is_over_it = [&](const glm::vec3& point) {
    const glm::vec3 nearest = glm::clamp(point, ground->box.low, ground->box.high);
    return nearest.x == point.x && nearest.z == point.z;
  };
  const auto stays_lit_or_unseen = [&](const Bulk& bulk) {
    const Bounds3 box = transformed(bulk.box, to_ground * bulk.to_world);
    return &bulk == &*ground || (box.low.y * light_side >= 0 && box.high.y * light_side >= 0) ||
           (is_over_it(eye) && is_over_it(box.low) && is_over_it(box.high));
  };
  return eye.y * light_side > 0 && std::ranges::all_of(bulks, stays_lit_or_unseen) ? &*ground
                                                                                   : nullptr;
}

}  // namespace pfx
