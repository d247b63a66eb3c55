// What the draws of one picture share.
#pragma once

#include "render/lights.hpp"
#include "render/shader_library.hpp"
#include "render/target.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// What a draw leaves in its target.
enum class Output {
  color,       ///< premultiplied light and coverage
  blur_layer,  ///< the same, and the strength in a second texture
  backdrop,    ///< the background, as darkened by what is drawn over it
  shift,       ///< how far distortion moves the picture, in pixels right and down
  motion,      ///< weight times (x, y, 1), and the total weight in a second texture
  normal,      ///< weight times the normal, and the same
};

/// The scene one frame later, for motion vectors.
struct NextFrame {
  const Snapshot& snapshot;
  View view;
  float interval;  ///< seconds
};

struct Stage {
  Target* target = nullptr;
  Output output = Output::color;
  const View* view = nullptr;
  const Lights* lights = nullptr;          ///< if anything is lit
  const gl::Texture* distances = nullptr;  ///< to the nearest object, if there are objects
  const NextFrame* next = nullptr;         ///< with Output::motion

  [[nodiscard]] bool wants_vectors() const {
    return output == Output::motion || output == Output::normal;
  }

  /// The variant of shaders/vectors.glsl, and its uniforms.
  [[nodiscard]] Defines vector_defines() const {
    return Defines()
        .flag("MOTION", output == Output::motion)
        .flag("NORMALS", output == Output::normal);
  }
  void set_vector_uniforms(const gl::Program& program) const {
    if (next != nullptr) {
      program.set("u_next_projection", next->view.projection());
      program.set("u_size", glm::vec2(view->size));
    }
  }
};

}  // namespace pfx
