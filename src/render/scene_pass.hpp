// Opaque objects: first their depth, then the colour of only the surfaces that show.
#pragma once

#include "render/model_buffers.hpp"
#include "render/resources.hpp"
#include "render/stage.hpp"

namespace pfx {

class ScenePass {
 public:
  ScenePass(Resources& resources, const Scene& scene) : resources_(resources), scene_(scene) {}

  /// The distance from the camera to the nearest object at each pixel, or null with no objects.
  /// It is drawn again only when something has moved.
  const gl::Texture* draw_depth(const Pose& pose, const View& view);

  /// Draws all but the holdouts, against the depth that was last drawn, which must be of this pose.
  void draw_surfaces(const Pose& pose, const Stage& stage);

 private:
  /// An object as it was when the depth was drawn.
  struct Placement {
    std::shared_ptr<const ModelBuffers> model;
    glm::mat4 to_view;
    Rect area;

    bool operator==(const Placement&) const = default;
  };

  [[nodiscard]] std::vector<Placement> place(const Pose& pose, const View& view) const;
  void draw_distances();
  void draw_object(const ObjectPose& pose, size_t index, const Stage& stage);

  Resources& resources_;
  const Scene& scene_;
  std::optional<Target> distances_;
  std::optional<gl::Texture> depth_;
  std::optional<View> view_;
  std::vector<Placement> placements_;
  glm::mat4 projection_{1};
  Rect area_;
};

}  // namespace pfx
