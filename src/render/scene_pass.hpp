// Objects: first their depth, then the colour of only the surfaces that show, then their glass.
#pragma once

#include "render/mirror.hpp"
#include "render/model_buffers.hpp"
#include "render/resources.hpp"
#include "render/stage.hpp"
#include "render/surface_cache.hpp"

namespace pfx {

class ScenePass {
 public:
  /// To a light, every face has two sides.
  ScenePass(Resources& resources, const Scene& scene, bool is_for_light = false)
      : resources_(resources), scene_(scene), is_for_light_(is_for_light) {}

  /// The distance from the camera to the nearest solid at each pixel, or null with no objects.
  /// It is drawn again only where something has moved.
  const gl::Texture* draw_depth(const Pose& pose, const View& view);

  /// The same, for reading back.
  [[nodiscard]] const Target* depth() const { return area_.empty() ? nullptr : &*distances_; }

  /// The same for native code.
  const Raster* native_distances();

  /// How often it has changed.
  [[nodiscard]] int drawings() const { return drawings_; }

  /// Draws all but the holdouts and shadow catchers, against the depth that was last drawn, which
  /// must be of this pose. Returns the see-through surfaces, if there are any.
  const Glass* draw_surfaces(const Pose& pose, const Stage& stage);
  /// The same for the shadows on the catchers.
  void draw_catchers(const Pose& pose, const Stage& stage);
  /// The same for the see-through surfaces alone, in any order.
  void draw_translucent(const Pose& pose, const Stage& stage);

 private:
  /// An object as it was when the depth was drawn.
  struct Placement {
    std::shared_ptr<const ModelBuffers> model;
    glm::mat4 to_view;
    Rect area;
    glm::vec3 color;
    glm::vec3 emissive;

    bool operator==(const Placement&) const = default;
  };

  /// One mesh of one object.
  struct Piece {
    const ObjectPose* pose;
    size_t object;
    size_t part;
    Opacity opacity;
  };

  [[nodiscard]] std::vector<Placement> place(const Pose& pose, const View& view) const;
  /// The solid or the see-through parts of the objects in sight.
  [[nodiscard]] std::vector<Piece> pieces(const Pose& pose, bool see_through) const;
  /// Where the objects differ from those last drawn; everywhere, if the view does.
  [[nodiscard]] Rect changes(const std::vector<Placement>& placements, const View& view,
                             const glm::mat4& projection) const;
  void draw_distances(const Pose& pose, const Rect& area);
  /// Lights the solid surfaces, or else the shadow catchers, in native code, from a picture of them
  /// that is kept.
  void paint_surfaces(const Pose& pose, const Stage& stage, bool catches);
  const Glass* draw_glass(const Pose& pose, const Stage& stage);
  // These are for a piece's distance or, with a stage, for its colour.
  /// It has no image if none is needed.
  [[nodiscard]] TileSpec texture_of(const Piece& piece, const Stage* stage) const;
  [[nodiscard]] Defines variant(const Piece& piece, const Stage* stage) const;
  const gl::Program& use_program(const Piece& piece, const Stage* stage);
  void draw_piece(const Piece& piece, const Stage* stage = nullptr);

  Resources& resources_;
  const Scene& scene_;
  bool is_for_light_;
  int drawings_ = 0;
  std::optional<Target> distances_;
  Mirror native_distances_;
  SurfaceCache surfaces_;
  SurfaceCache catchers_;
  std::optional<gl::Texture> depth_;
  std::optional<Glass> glass_;
  std::optional<View> view_;
  std::vector<Placement> placements_;
  glm::mat4 projection_{1};
  Rect area_;
};

}  // namespace pfx
