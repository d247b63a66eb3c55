#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "loader/steps.hpp"

namespace pfx {
namespace {

void check_cutoff(const std::optional<Cutoff>& cutoff, Diagnostics& out) {
  if (cutoff && cutoff->bands && cutoff->colors) {
    out.error(cutoff->origin.of("colors"), "give 'bands' or 'colors', not both");
  } else if (cutoff && cutoff->colors && cutoff->colors->keys.size() > kMaxCutoffColors) {
    out.error(cutoff->origin.of("colors"),
              fmt::format("'colors' takes at most {} colours", kMaxCutoffColors));
  }
}

/// Without a `duration`, a beam or a sweep has no age to go by.
void check_life(const Emitter& emitter, Diagnostics& out) {
  if (emitter.duration || emitter.trail->needs_particles()) {
    return;
  }
  const char* why = "on a ribbon that is on for ever; give it a 'duration'";
  if (emitter.has_trail(TrailType::beam)) {
    warn_of_unused(emitter.origin, {"alpha_over_life"}, why, out);
  }
  if (const std::optional<Dissolve>& dissolve = emitter.trail->dissolve;
      dissolve && !dissolve->amount_over_life.constant() &&
      (dissolve->origin.has("amount_over_life") || !dissolve->origin.has("amount_over_length"))) {
    out.warning(dissolve->origin.of("amount_over_life"),
                fmt::format("'amount_over_life' has no effect {}", why));
  }
}

void check_drawing(const Emitter& emitter, Diagnostics& out) {
  const Origin& origin = emitter.origin;
  check_cutoff(emitter.cutoff, out);
  if (!emitter.has_heads()) {
    const char* why = "on a trail with 'head: false'; move it into 'trail'";
    warn_of_unused(origin, {"dissolve", "scroll", "gradient_map"}, why, out);
    if (emitter.textures.front().name !=
        Drawing().textures.front().name) {  // which is always written
      warn_of_unused(origin, {"texture"}, why, out);
    }
    warn_of_unused(origin,
                   {"flipbook", "mesh", "billboard", "stretch", "pivot", "aspect", "rotation",
                    "spin", "rotation_3d", "spin_3d", "height_over_life", "rotate_to_launch"},
                   "on a trail with 'head: false'", out);
  }
  if (!emitter.mesh) {
    warn_of_unused(origin, {"fresnel", "two_sided"}, "without a 'mesh'", out);
  }
  if (emitter.distortion != 0) {
    warn_of_unused(origin, {"cutoff"}, "with 'distortion'", out);
  }
  if (emitter.dissolve) {
    warn_of_unused(emitter.dissolve->origin, {"amount_over_length"},
                   "on sprites or meshes; a 'trail' has its own 'dissolve'", out);
  }
  if (emitter.trail) {
    check_life(emitter, out);
  }
}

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

void warn_of_unused(const Origin& origin, std::initializer_list<const char*> fields,
                    const char* why, Diagnostics& out) {
  for (const char* field : fields) {
    if (origin.has(field)) {
      out.warning(origin.of(field), fmt::format("'{}' has no effect {}", field, why));
    }
  }
}

void validate_style(const Scene& scene, Diagnostics& out) {
  check_tile(scene, out);
  for (const Volume& volume : scene.volumes) {
    check_cutoff(volume.cutoff, out);
  }
  for (const Beam& beam : scene.beams) {
    check_cutoff(beam.cutoff, out);
    check_life(beam.drawn, out);
    check_random_as(beam, scene.beams, "beam", out);
    if (std::ranges::count(scene.emitters, beam.drawn.name, &Emitter::name) > 0) {
      out.error(beam.origin.of("name"),
                fmt::format("there is already an emitter named '{}'; give this beam another 'name'",
                            beam.drawn.name));
    }
  }
  for (const Emitter& emitter : scene.emitters) {
    check_drawing(emitter, out);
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
