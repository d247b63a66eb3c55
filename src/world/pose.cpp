// The camera, lights, objects and overlays at a time.
#include <cmath>
#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "base/math.hpp"
#include "base/random.hpp"
#include "image/color.hpp"
#include "scene/track.hpp"
#include "world/model_pose.hpp"
#include "world/world.hpp"

namespace pfx {
namespace {

glm::dmat4 to_matrix(const Transform& transform, const Vec3& stretch = Vec3(1)) {
  glm::dmat4 matrix(1);
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] = glm::dvec4(transform.rotation[axis] * (transform.scale * stretch[axis]), 0);
  }
  matrix[3] = glm::dvec4(transform.position, 1);
  return matrix;
}

/// Smooth noise in -1..1 with a new value at each whole x. It repeats after `count`, if not 0.
double value_noise(uint64_t stream, double x, int64_t count) {
  const auto at = [&](int64_t i) {
    const int64_t wrapped = count > 0 ? (i % count + count) % count : i;
    return 2 * uniform(subkey(stream, static_cast<uint64_t>(wrapped)), "flicker") - 1;
  };
  const auto cell = static_cast<int64_t>(std::floor(x));
  return at(cell) + (at(cell + 1) - at(cell)) * ease(Interpolation::ease_in_out, x - std::floor(x));
}

}  // namespace

glm::vec3 to_linear(const Color& color) {
  const glm::vec3 encoded(glm::clamp(color, 0.0, 1.0));
  return {srgb_to_linear(encoded.r), srgb_to_linear(encoded.g), srgb_to_linear(encoded.b)};
}

CameraPose World::camera_pose(double time) const {
  const Camera& camera = scene().camera;
  const double t = local_time(0, time);
  const Vec3 position = sample(*camera.position, t);
  const Vec3 offset = position - sample(*camera.target, t);

  // On its target it looks along -Z. Looking straight up or down, +X stays to the right.
  const Vec3 back = unit_or(offset, {0, 0, 1});
  const Vec3 right = unit_or(glm::cross(Vec3(0, 1, 0), back), {1, 0, 0});
  const glm::dmat3 facing(right, glm::cross(back, right), back);
  Transform eye = transform(camera_node_, time) *
                  Transform{position, facing * euler_rotation({0, 0, sample(camera.roll, t)})};
  eye.scale = 1;

  CameraPose pose{glm::mat4(to_matrix(inverse(eye)))};
  pose.upright = surroundings()[1];
  pose.orthographic = camera.projection == Projection::orthographic;
  if (pose.orthographic) {
    pose.half_height = static_cast<float>(std::max(sample(*camera.height, t) / 2, 1e-9));
  } else {
    const double fov = std::clamp(sample(camera.fov, t), 0.01, 179.0);
    const auto [sin, cos] = portable::sin_cos_degrees(static_cast<float>(fov / 2));
    pose.half_height = sin / cos;
    pose.near = static_cast<float>(
        offset == Vec3(0) ? 0.01 : glm::length(offset) / CameraPose::kTargetOverNear);
  }
  return pose;
}

bool World::camera_moves() const {
  const Camera& camera = scene().camera;
  return !nodes_[camera_node_].fixed || !camera.position->constant() ||
         !camera.target->constant() || !camera.roll.constant() || !camera.fov.constant() ||
         !camera.height->constant();
}

std::vector<Vec3> World::tile_steps() const {
  const CameraPose camera = camera_pose(0);
  std::vector<Vec3> steps;
  for (int axis = 0; axis < 2; ++axis) {
    if (scene().tiled_axes()[axis]) {
      steps.push_back(Vec3(camera.view[0][axis], camera.view[1][axis], camera.view[2][axis]) *
                      (2.0 * camera.half_height * scene().size[axis] / scene().size.y));
    }
  }
  return steps;
}

LightPose World::light_pose(const Instance<Light>& light, double time) const {
  const Light& spec = *light.spec;
  const Transform frame = transform(light.node, time);
  const double t = local_time(light.scope, time);
  double intensity = std::max(sample(spec.intensity, t), 0.0);
  if (spec.flicker) {
    const double rate = fit_to_period(spec.flicker->rate, cycle());
    intensity *= 1 + spec.flicker->amount *
                         value_noise(light.stream, t * rate, std::llround(rate * cycle()));
  }
  if (spec.type == LightType::point) {
    intensity *= frame.scale * frame.scale;  // a scaled effect lights its own objects alike
  }
  return {
      spec.type,
      frame.position,
      unit_or(frame.rotation * sample(spec.direction, t), {0, -1, 0}),
      to_linear(sample(spec.color, t)) * static_cast<float>(intensity),
      static_cast<float>(spec.range.value_or(0) * frame.scale),
      spec.shadows,
      static_cast<float>(spec.shadow_softness * (spec.type == LightType::point ? 1 : frame.scale))};
}

ObjectPose World::object_pose(const Instance<Object>& object, double time) const {
  const Object& spec = *object.spec;
  const double t = local_time(object.scope, time);
  const Model& model = *spec.file.model;
  const int clip = *find_clip(spec);
  return {&spec, glm::mat4(to_matrix(transform(object.node, time), extent(object, time))),
          clip < 0 ? model.rest : pose_meshes(model, clip, clip_time(object, time)),
          to_linear(sample(spec.color, t)), to_linear(sample(spec.emissive, t))};
}

Pose World::pose(double time) const {
  Pose pose{camera_pose(time)};
  for (const Instance<Light>& light : lights_) {
    pose.lights.push_back(light_pose(light, time));
  }
  for (const Instance<Object>& object : objects_) {
    if (object.spec->visible) {
      pose.objects.push_back(object_pose(object, time));
    }
  }
  const double t = local_time(0, time);
  for (const Overlay& overlay : scene().overlays) {
    const Image16& image = *overlay.image.image;
    pose.overlays.push_back({&overlay, sample(overlay.position, t),
                             overlay.size.value_or(Vec2(image.width, image.height)),
                             static_cast<float>(std::clamp(sample(overlay.opacity, t), 0.0, 1.0))});
  }
  return pose;
}

}  // namespace pfx
