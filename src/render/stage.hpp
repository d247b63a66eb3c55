// What the draws of one picture share.
#pragma once

#include "render/lights.hpp"
#include "render/particles/draw_plan.hpp"
#include "render/shader_library.hpp"
#include "render/shadow_maps.hpp"
#include "render/shadows/deep_shadows.hpp"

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
  const Lights* lights = nullptr;            ///< if anything is lit
  const gl::Texture* distances = nullptr;    ///< to the nearest object, if there are objects
  const Raster* native_distances = nullptr;  ///< the same, if the target may have a deferred raster
  const Glass* glass = nullptr;              ///< if there is any
  const GasLayer* gas = nullptr;
  const NextFrame* next = nullptr;  ///< for a plane that moves
  PlaneKind plane = nullptr;        ///< with Output::plane and Output::shadow
  Look look = Look::color;
  std::optional<Rect> needed;          ///< if it is given, native code need draw nothing outside it
  bool merges = false;                 ///< the target is the layer of a cutoff
  const Lighting* lighting = nullptr;  ///< for gas, which has its fire's light in another way
  const ShadowMaps* shadows = nullptr;        ///< if any light has them, and there are objects
  const DeepShadows* deep_shadows = nullptr;  ///< if particles or gas may dim a light

  [[nodiscard]] bool has_lamps() const { return pfx::has_lamps(look); }
  /// Whether what shines by itself does so.
  [[nodiscard]] bool has_glow() const { return look == Look::color || look == Look::emission; }
  [[nodiscard]] const Screens* screens_before(const void* receiver) const {
    return deep_shadows != nullptr ? deep_shadows->before(receiver) : nullptr;
  }

  [[nodiscard]] bool wants_normals() const { return plane != nullptr && plane->needs_normals; }

  /// The variant that draws the plane, and its uniforms.
  [[nodiscard]] Defines plane_defines() const {
    return plane == nullptr ? Defines()
                            : Defines()
                                  .plane(plane->name)
                                  .flag("MOTION", plane->moves)
                                  .flag("NORMALS", plane->needs_normals);
  }
  /// Adds the variant of a lit shader.
  Defines& add_light_defines(Defines& defines) const {
    defines.flag("LIGHTS").flag("WHITE", has_lamps());
    return shadows == nullptr ? defines
                              : defines.number("MAPPED", static_cast<int>(shadows->plans.size()));
  }
  void set_light_uniforms(const gl::Program& program) const {
    lights->apply(program);
    if (shadows != nullptr) {
      shadows->apply(program, *view);
    }
  }
  /// For the glass and the gas that may lie before a fragment.
  void set_translucent_uniforms(const gl::Program& program) const {
    if (gas != nullptr) {
      program.set("u_gas", gas->color.texture(), 7);
      program.set("u_gas_profile_0", gas->profiles[0], 8);
      program.set("u_gas_profile_1", gas->profiles[1], 9);
      program.set("u_gas_profile_2", gas->profiles[2], 10);
      program.set("u_gas_profile_3", gas->profiles[3], 11);
      program.set("u_gas_profile_4", gas->profiles[4], 13);
      program.set("u_gas_profile_5", gas->profiles[5], 14);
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
