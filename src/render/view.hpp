// From the world to pixels. Rows count down from the top, in GL's images too.
#pragma once

#include "render/area.hpp"
#include "world/pose.hpp"
#include "world/transform.hpp"

namespace pfx {

/// How the scene's picture sits in an image of another size: scaled evenly, and centred.
struct FrameScale {
  FrameScale(Size of_scene, Size of_image);

  Size scene_size;
  Size size;
  float scale;  ///< pixels for each of the scene's
};

/// A camera on an image. In view space X is right, Y is up, and a point's distance is its -Z.
struct View {
  View(const CameraPose& camera, const FrameScale& framing);

  /// Sees (x, -y, 0) at the scene's pixel (x, y).
  static View of_scene_pixels(const FrameScale& framing);

  [[nodiscard]] glm::vec3 vector(const glm::vec3& world) const {
    return glm::mat3(from_world) * world;
  }
  [[nodiscard]] glm::vec3 point(const glm::vec3& world) const {
    return vector(world) + glm::vec3(from_world[3]);
  }

  // These take points in view space.
  [[nodiscard]] bool clips(const glm::vec3& p) const { return !orthographic && !(-p.z > near); }
  /// Pixels for each unit across the view.
  [[nodiscard]] float zoom_at(const glm::vec3& p) const {
    return orthographic ? zoom : zoom / std::max(-p.z, near);
  }
  [[nodiscard]] glm::vec2 pixel(const glm::vec3& p) const {
    return axis + glm::vec2(p.x, -p.y) * zoom_at(p);
  }
  /// The step across the view that looks like a small step from p.
  [[nodiscard]] glm::vec2 apparent(const glm::vec3& p, const glm::vec3& step) const {
    return orthographic ? glm::vec2(step)
                        : glm::vec2(step) + glm::vec2(p) * (step.z / std::max(-p.z, near));
  }
  [[nodiscard]] Bounds2 pixel_bounds(const Bounds3& box) const;

  /// From view space to clip space, for draws with no depth test.
  [[nodiscard]] glm::mat4 projection() const;
  /// The same, with the depth buffer's precision spent on what is in the box.
  [[nodiscard]] glm::mat4 projection(const Bounds3& box) const;

  bool operator==(const View&) const = default;

  glm::mat4 from_world;
  glm::vec3 upright;  ///< the way up, in the world
  bool orthographic;
  float near;
  Size size;
  float scene_pixel;  ///< in pixels
  float zoom;         ///< pixels for each unit; in perspective, at a distance of 1
  glm::vec2 axis;     ///< the pixel straight ahead
};

glm::mat4 matrix_of(const Transform& transform);

/// A box around a transformed box.
Bounds3 transformed(const Bounds3& box, const glm::mat4& transform);

/// Keeps the part of a convex polygon where a linear function is not negative.
template <class Height>
void clip_polygon(std::vector<glm::vec3>& polygon, Height height) {
  std::vector<glm::vec3> kept;
  kept.reserve(polygon.size() + 1);
  for (size_t i = 0; i < polygon.size(); ++i) {
    const glm::vec3& from = polygon[i];
    const glm::vec3& to = polygon[(i + 1) % polygon.size()];
    const float a = height(from);
    const float b = height(to);
    if (a >= 0) {
      kept.push_back(from);
    }
    // From the inner end, so that two polygons cut the edge that they share at one point.
    if ((a >= 0) != (b >= 0)) {
      kept.push_back(a >= 0 ? glm::mix(from, to, a / (a - b)) : glm::mix(to, from, b / (b - a)));
    }
  }
  polygon = std::move(kept);
}

}  // namespace pfx
