#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "loader/steps.hpp"

namespace pfx {
namespace {

template <class T>
void check_random_as(const T& thing, const std::vector<T>& others, const char* kind,
                     Diagnostics& out) {
  if (thing.random_as.empty()) {
    return;
  }
  const auto other = std::ranges::find(others, thing.random_as, &T::name);
  if (other == others.end()) {
    out.error(thing.origin.of("random_as"),
              fmt::format("there is no {} '{}'{}", kind, thing.random_as,
                          did_you_mean(thing.random_as, texts_of(others, &T::name))));
  } else if (!other->random_as.empty() && other->random_as != other->name) {
    out.error(thing.origin.of("random_as"),
              fmt::format("'{}' takes its own random numbers from '{}'; name that here",
                          other->name, other->random_as));
  }
}

void check_tile(const Scene& scene, Diagnostics& out) {
  if (scene.tile != Tiling::none && scene.camera.projection == Projection::perspective) {
    out.error(
        scene.origin.of("tile"),
        "'tile' needs an orthographic camera; give 'camera' a 'height', or use 'dimensions: 2'");
  }
}

}  // namespace

void validate_cutoff(const std::optional<Cutoff>& cutoff, Diagnostics& out) {
  if (cutoff && cutoff->bands && cutoff->colors) {
    out.error(cutoff->origin.of("colors"), "give 'bands' or 'colors', not both");
  } else if (cutoff && cutoff->colors && cutoff->colors->keys.size() > kMaxCutoffColors) {
    out.error(cutoff->origin.of("colors"),
              fmt::format("'colors' takes at most {} colours", kMaxCutoffColors));
  }
}

void validate_style(const Scene& scene, Diagnostics& out) {
  check_tile(scene, out);
  for (const Beam& beam : scene.beams) {
    validate_cutoff(beam.cutoff, out);
    check_random_as(beam, scene.beams, "beam", out);
    if (std::ranges::count(scene.emitters, beam.drawn.name, &Emitter::name) > 0) {
      out.error(beam.origin.of("name"),
                fmt::format("there is already an emitter named '{}'; give this beam another 'name'",
                            beam.drawn.name));
    }
  }
  for (const Emitter& emitter : scene.emitters) {
    validate_cutoff(emitter.cutoff, out);
    check_random_as(emitter, scene.emitters, "emitter", out);
    const Shape& shape = emitter.shape;
    if (shape.type == ShapeType::beam &&
        (shape.beam.empty() || std::ranges::count(scene.beams, shape.beam, &Beam::name) == 0)) {
      out.error(shape.origin.of("beam"),
                "a 'beam' shape needs 'beam' to name one of the scene's 'beams'" +
                    did_you_mean(shape.beam, texts_of(scene.beams, &Beam::name)));
    }
  }
}

}  // namespace pfx
