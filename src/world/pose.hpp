// Everything but the particles, at one time, in world space.
#pragma once

#include <glm/mat4x4.hpp>

#include "assets/mesh.hpp"
#include "scene/scene.hpp"

namespace pfx {

struct CameraPose {
  /// Depth precision follows the near plane, so that scales with the distance to the target.
  static constexpr float kTargetOverNear = 256;

  glm::mat4 view{1};           ///< rigid; the camera looks along its -Z
  glm::vec3 upright{0, 1, 0};  ///< the +Y of World::surroundings()
  bool orthographic = false;
  /// Half the scene's visible height: in units if orthographic, or else at a distance of 1.
  float half_height = 1;
  /// Where the frame's centre is, right of and above the camera's axis, in the same measure.
  glm::vec2 shift{0};
  float magnification = 1;  ///< of what is measured in the scene's pixels, such as bloom
  float near = 0.01F;       ///< in perspective, nothing closer is drawn; there is no far limit
};

/// What fits the smallest uniform block that GL allows. Past it, the dimmest are left out.
constexpr size_t kMaxLights = 512;

/// Of a scene's lights, those with `shadows` first, only this many are dimmed by anything. A
/// particle carries a number for each, in the three attributes that are left.
constexpr size_t kMaxShadowLights = 12;

struct LightPose {
  LightType type = LightType::point;
  glm::vec3 position{0};
  glm::vec3 direction{0, -1, 0};  ///< a unit vector, the way the light travels
  glm::vec3 radiance{1};          ///< linear colour times intensity
  float range = 0;                ///< 0 for endless
  bool shadows = false;
  float softness = 0;  ///< the width of a shadow's edge; for a point light, at a distance of 1
};

struct ObjectPose {
  const Object* object = nullptr;  ///< for what does not change: texture, holdout
  glm::mat4 transform{1};          ///< includes the size, so it may be uneven or flat
  /// The same pointer at every time, unless the model is animated.
  std::shared_ptr<const Meshes> meshes;
  glm::vec3 color{1};     ///< linear
  glm::vec3 emissive{0};  ///< linear
};

struct OverlayPose {
  const Overlay* overlay = nullptr;
  glm::vec2 position{0};  ///< in the scene's pixels, from the top left
  glm::vec2 size{0};
  float opacity = 1;
};

struct Pose {
  CameraPose camera;
  std::vector<LightPose> lights;
  std::vector<ObjectPose> objects;  ///< the visible ones
  std::vector<OverlayPose> overlays;
};

/// A scene's colour as linear light, without its alpha.
glm::vec3 to_linear(const Color& color);

}  // namespace pfx
