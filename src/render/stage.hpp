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

/// The gas of volumes, for what is drawn within it. See shaders/gas.glsl.
struct GasLayer {
  Target color;
  std::vector<gl::Texture> profiles;
};

struct Stage {
  Target* target = nullptr;
  Output output = Output::color;
  const View* view = nullptr;
  const Lights* lights = nullptr;          ///< if anything is lit
  const gl::Texture* distances = nullptr;  ///< to the nearest object, if there are objects
  const Glass* glass = nullptr;            ///< if there is any
  const GasLayer* gas = nullptr;
  const NextFrame* next = nullptr;  ///< for a plane that moves
  PlaneKind plane = nullptr;        ///< with Output::plane

  [[nodiscard]] bool wants_normals() const { return plane != nullptr && plane->needs_normals; }

  /// The variant that draws the plane, and its uniforms.
  [[nodiscard]] Defines plane_defines() const {
    return plane == nullptr ? Defines()
                            : Defines()
                                  .plane(plane->name)
                                  .flag("MOTION", plane->moves)
                                  .flag("NORMALS", plane->needs_normals);
  }
  /// For the glass and the gas that may lie before a fragment.
  void set_veil_uniforms(const gl::Program& program) const {
    if (gas != nullptr) {
      program.set("u_gas", gas->color.texture(), 7);
      program.set("u_gas_depth_near", gas->profiles[0], 8);
      program.set("u_gas_depth_far", gas->profiles[1], 9);
      program.set("u_gas_light_near", gas->profiles[2], 10);
      program.set("u_gas_light_far", gas->profiles[3], 11);
    }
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
