#include <fmt/core.h>

#include <algorithm>

#include "assets/model/model.hpp"
#include "base/text.hpp"
#include "loader/steps.hpp"
#include "scene/fields/words.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

void check_exclusive(const Origin& origin, const char* a, const char* b, Diagnostics& out) {
  if (origin.has(a) && origin.has(b)) {
    out.error(origin.of(b), fmt::format("give '{}' or '{}', not both", a, b));
  }
}

void check_animation(const ModelFile& file, const std::optional<std::string>& animation,
                     const Origin& origin, Diagnostics& out) {
  if (!file.model) {
    return;
  }
  const std::string clips = join(texts_of(file.model->clips, &Clip::name), ", ");
  if (animation && !find_clip(*file.model, *animation)) {
    out.error(origin.of("animation"),
              fmt::format("'{}' has no animation '{}'; it has: {}", file.name, *animation, clips));
  } else if (!animation && !file.model->clips.empty()) {
    out.warning(
        origin.of("mesh"),
        fmt::format("'{}' stays at rest here; give 'animation' one of its clips ({}), or none",
                    file.name, clips));
  }
}

void check_flipbook(const Emitter& emitter, Diagnostics& out) {
  const Flipbook& book = *emitter.flipbook;
  check_exclusive(book.origin, "frame_time", "frame_over_life", out);
  if (book.frame_count() > book.columns * book.rows) {
    out.error(book.origin.of("frames"), fmt::format("'frames' is {}, but there are only {} cells",
                                                    book.frame_count(), book.columns * book.rows));
  }
  for (const Texture& texture : emitter.textures) {
    if (texture.image &&
        (texture.image->width < book.columns || texture.image->height < book.rows)) {
      out.error(emitter.origin.of("flipbook"),
                fmt::format("'{}' has {}x{} pixels, too few for a 'flipbook' of {}x{} cells",
                            texture.name, texture.image->width, texture.image->height, book.columns,
                            book.rows));
    }
  }
}

}  // namespace

void validate_shape(const Shape& shape, Diagnostics& out) {
  const Origin& origin = shape.origin;
  if (shape.segments && (shape.closed || shape.points.size() % 2 != 0)) {
    out.error(origin.of("segments"), "'segments' needs 'points' in pairs, and not 'closed'");
  }
  if (shape.type == ShapeType::path && shape.points.size() < 2) {
    out.error(origin.of("points"), "a 'path' shape needs at least two 'points'");
  }
  if (shape.type == ShapeType::points && shape.points.empty()) {
    out.error(origin.of("points"), "a 'points' shape needs at least one of 'points'");
  }
  for (const auto& [field, count] :
       {std::pair("directions", shape.directions.size()), {"colors", shape.colors.size()}}) {
    if (origin.has(field) && count != shape.points.size()) {
      out.error(origin.of(field), fmt::format("there are {} 'points', but {} '{}'",
                                              shape.points.size(), count, field));
    }
  }
  if (shape.type == ShapeType::cone && shape.length > 0 && shape.angle >= 90) {
    out.error(origin.of("angle"), "a cone with a 'length' needs an 'angle' below 90");
  }
  if (shape.type == ShapeType::mesh && !origin.has("mesh")) {
    out.error(origin.where, "a 'mesh' shape needs 'mesh'");
  }
  if (shape.type == ShapeType::image && !origin.has("image")) {
    out.error(origin.where, "an 'image' shape needs 'image'");
  }
  check_animation(shape.mesh, shape.animation, origin, out);
  if (shape.places && !shape.even) {
    out.error(origin.of("places"), "'places' has no effect without 'even: true'");
  }
}

void validate_forces(const std::vector<Force>& forces, Diagnostics& out) {
  for (const Force& force : forces) {
    if (force.axis == Vec3(0)) {
      out.error(force.origin.of("axis"), "'axis' must not be a vector of length 0");
    }
  }
}

void validate_emitter(const Emitter& emitter, Diagnostics& out) {
  const Origin& origin = emitter.origin;
  check_exclusive(origin, "rate", "spawn_interval", out);
  validate_shape(emitter.shape, out);
  validate_forces(emitter.forces, out);
  validate_crowd(emitter, out);
  if (emitter.flipbook) {
    check_flipbook(emitter, out);
  }
  if (emitter.mesh) {
    check_animation(*emitter.mesh, emitter.animation, origin, out);
  } else if (emitter.animation) {
    out.error(origin.of("animation"), "'animation' needs a 'mesh'; a sprite has a 'flipbook'");
  }
  for (const Burst& burst : emitter.bursts) {
    if (emitter.duration && burst.time > *emitter.duration) {
      out.warning(burst.origin.of("time"),
                  "this burst never comes: it is after its emitter's 'duration'");
    }
    if (emitter.repeat && burst.time >= *emitter.repeat) {
      out.error(burst.origin.of("time"), "a burst must come before its emitter's 'repeat'");
    }
    if (burst.cycles.value_or(1) > 1 && !burst.interval) {
      out.error(burst.origin.of("cycles"), "'cycles' needs an 'interval'");
    }
  }
  if (emitter.direction) {
    const auto& keys = emitter.direction->keys;
    const auto is_angle = [](const Key<Direction>& key) { return key.value.degrees.has_value(); };
    if (std::any_of(keys.begin(), keys.end(), is_angle) &&
        !std::all_of(keys.begin(), keys.end(), is_angle)) {
      out.error(origin.of("direction"),
                "the keys of 'direction' must be all angles or all vectors");
    }
  }
  for (const SubEmitter& sub : emitter.sub_emitters) {
    if (sub.event == Event::collision && !emitter.collision) {
      out.error(sub.origin.of("event"), "'event: collision' needs 'collision' on this emitter");
    }
  }
  if (emitter.blur && emitter.distortion != 0) {
    out.warning(origin.of("blur"), "'blur' has no effect with 'distortion'");
  } else if (emitter.blur && emitter.darkens()) {
    out.warning(origin.of("blur"),
                fmt::format("with 'blur', '{}' acts only on other blurred emitters",
                            word_for(emitter.blend)));
  }
  // A little over 1 is a way to hold a particle opaque for longer.
  if (constexpr double kFarOver = 16; largest(emitter.alpha_over_life) > kFarOver) {
    out.warning(origin.of("alpha_over_life"), "alpha runs from 0 to 1; divide by 255, or by 100");
  }
  if (emitter.repeat && emitter.has_trail(TrailType::sweep)) {
    out.error(origin.of("repeat"), "a sweep cannot 'repeat'; make the scene a loop");
  }
}

}  // namespace pfx
