// What the draws of one picture share.
#pragma once

#include "render/lights.hpp"
#include "render/particles/draw_plan.hpp"
#include "render/shader_library.hpp"
#include "render/target.hpp"

namespace pfx {

/// The scene one frame later, for motion vectors.
struct NextFrame {
  const Snapshot& snapshot;
  View view;
  float interval;  ///< seconds
};

/// The see-through surfaces of objects.
struct Glass {
  Target color;      ///< all of them blended
  Target distances;  ///< to the nearest
};

struct Stage {
  Target* target = nullptr;
  Output output = Output::color;
  const View* view = nullptr;
  const Lights* lights = nullptr;          ///< if anything is lit
  const gl::Texture* distances = nullptr;  ///< to the nearest object, if there are objects
  const Glass* glass = nullptr;            ///< if there is any
  const NextFrame* next = nullptr;         ///< for a plane that moves
  PlaneKind plane = nullptr;               ///< with Output::plane

  [[nodiscard]] bool wants_normals() const { return plane != nullptr && plane->needs_normals; }

  /// The variant that draws the plane, and its uniforms.
  [[nodiscard]] Defines plane_defines() const {
    return plane == nullptr ? Defines()
                            : Defines()
                                  .plane(plane->name)
                                  .flag("MOTION", plane->moves)
                                  .flag("NORMALS", plane->needs_normals);
  }
  void set_glass_uniforms(const gl::Program& program) const {
    if (glass != nullptr) {
      program.set("u_glass", glass->color.texture(), 5);
      program.set("u_glass_distances", glass->distances.texture(), 6);
    }
  }
  void set_plane_uniforms(const gl::Program& program) const {
    if (next != nullptr) {
      program.set("u_next_projection", next->view.projection());
      program.set("u_size", glm::vec2(view->size));
    }
  }
};

}  // namespace pfx
