#include "render/view.hpp"

#include <cmath>

namespace pfx {
namespace {

glm::vec3 box_corner(const Bounds3& box, int index) {
  return {(index & 1) != 0 ? box.high.x : box.low.x, (index & 2) != 0 ? box.high.y : box.low.y,
          (index & 4) != 0 ? box.high.z : box.low.z};
}

}  // namespace

FrameScale::FrameScale(Size of_scene, Size of_image) : scene_size(of_scene), size(of_image) {
  const glm::vec2 ratio = glm::vec2(size) / glm::vec2(scene_size);
  scale = std::min(ratio.x, ratio.y);
}

View::View(const CameraPose& camera, const FrameScale& framing)
    : from_world(camera.view),
      upright(camera.upright),
      orthographic(camera.orthographic),
      near(camera.near),
      size(framing.size),
      scene_pixel(framing.scale * camera.magnification),
      zoom(framing.scale * static_cast<float>(framing.scene_size.y) / (2 * camera.half_height)),
      axis(glm::vec2(size) / 2.0F - glm::vec2(camera.shift.x, -camera.shift.y) * zoom) {}

View View::of_scene_pixels(const FrameScale& framing) {
  const glm::vec2 half = glm::vec2(framing.scene_size) / 2.0F;
  return {{.orthographic = true, .half_height = half.y, .shift = {half.x, -half.y}}, framing};
}

Bounds2 View::pixel_bounds(const Bounds3& box) const {
  Bounds2 bounds;
  if (box.empty() || clips(box.low)) {
    return bounds;
  }
  // pixel() holds a corner that is too close at the near plane, which is where the box is cut.
  for (int index = 0; index < 8; ++index) {
    bounds.add(pixel(box_corner(box, index)));
  }
  return bounds;
}

glm::mat4 View::projection() const {
  const glm::vec2 scale = 2 * zoom / glm::vec2(size);
  const glm::vec2 center = 2.0F * axis / glm::vec2(size) - 1.0F;
  glm::mat4 matrix(0);
  matrix[0].x = scale.x;
  matrix[1].y = -scale.y;
  if (orthographic) {
    matrix[3] = {center, 0, 1};
  } else {
    // w is the distance, and a constant z leaves the range -w..w only nearer than `near`.
    matrix[2] = {-center, 0, -1};
    matrix[3].z = -near;
  }
  return matrix;
}

glm::mat4 View::projection(const Bounds3& box) const {
  const float slack = 0.01F * (box.high.z - box.low.z) + 1e-4F * std::abs(box.low.z) + 1e-6F;
  float from = -box.high.z - slack;
  float to = -box.low.z + slack;
  glm::mat4 matrix = projection();
  if (orthographic) {
    matrix[2].z = -2 / (to - from);
    matrix[3].z = -(to + from) / (to - from);
  } else {
    from = std::max(from, near);
    to = std::max(to, 2 * from);
    matrix[2].z = -(to + from) / (to - from);
    matrix[3].z = -2 * to * from / (to - from);
  }
  return matrix;
}

glm::mat4 matrix_of(const Transform& transform) {
  glm::mat4 matrix(glm::mat3(transform.rotation * transform.scale));
  matrix[3] = {transform.position, 1};
  return matrix;
}

Bounds3 transformed(const Bounds3& box, const glm::mat4& transform) {
  Bounds3 result;
  for (int index = 0; index < 8 && !box.empty(); ++index) {
    result.add(glm::vec3(transform * glm::vec4(box_corner(box, index), 1)));
  }
  return result;
}

}  // namespace pfx
