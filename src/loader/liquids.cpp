// The defaults and the checks of liquids, and of particles that pile.
#include <fmt/core.h>

#include <array>

#include "loader/steps.hpp"
#include "scene/fields/words.hpp"

namespace pfx {
namespace {

struct Recipe {
  double viscosity;
  double surface_tension;
  double stickiness;
  Color color;
  double clarity;  ///< in particles
  double gloss;
  double refraction;
  double glow;
  double crust;
};

/// In the order of LiquidType.
constexpr std::array<Recipe, 4> kRecipes{{
    {0.02, 0.2, 0.15, {0.32, 0.7, 0.94, 1}, 9, 1, 1, 0, 0},
    {0.3, 0.2, 0.4, {0.66, 0.03, 0.04, 1}, 0.6, 0.7, 0.3, 0, 0},
    {0.7, 0.28, 0.75, {0.42, 0.86, 0.1, 1}, 1.8, 0.9, 0.7, 0, 0},
    {0.4, 0.4, 0.3, {1, 0.4, 0.06, 1}, 0, 0.15, 0, 1.8, 0.5},
}};

constexpr double kPileFriction = 0.6;

void refuse(bool is_given, const Origin& origin, const char* field, const char* why,
            Diagnostics& out) {
  if (is_given) {
    out.error(origin.of(field), fmt::format("'{}' does not work {}", field, why));
  }
}

void validate_pool(const Emitter& emitter, Diagnostics& out) {
  const Shape& shape = emitter.shape;
  const bool is_solid = shape.type == ShapeType::box || shape.type == ShapeType::sphere ||
                        shape.type == ShapeType::circle;
  if (!is_solid || shape.shell || shape.hollow > 0 || shape.arc != 360 || shape.projected) {
    out.error(emitter.origin.of("shape"),
              "a 'pool' needs a 'shape' to fill: a whole box, sphere or circle");
  }
  const char* why = "in a 'pool', which only fills its shape; pour more from another emitter";
  refuse(!emitter.rate.constant() || emitter.rate.first() > 0, emitter.origin, "rate", why, out);
  refuse(emitter.spawn_interval.has_value(), emitter.origin, "spawn_interval", why, out);
  refuse(emitter.rate_over_distance > 0, emitter.origin, "rate_over_distance", why, out);
  refuse(!emitter.bursts.empty(), emitter.origin, "bursts", why, out);
  refuse(emitter.repeat.has_value(), emitter.origin, "repeat", why, out);
  refuse(emitter.max_particles.has_value(), emitter.origin, "max_particles", why, out);
}

void validate_liquid(const Emitter& emitter, Diagnostics& out) {
  const Origin& origin = emitter.origin;
  const Range<double>& size = emitter.size->first();
  if (!emitter.size->constant() || size.min != size.max || size.min <= 0) {
    out.error(origin.of("size"),
              "a liquid's 'size' must be one number above 0: the distance between its particles");
  }
  const char* why = "on a liquid, which is drawn as one surface";
  refuse(emitter.mesh.has_value(), origin, "mesh", why, out);
  refuse(emitter.trail.has_value(), origin, "trail", why, out);
  refuse(emitter.blur, origin, "blur", "on a liquid; use a 'shutter' in 'motion_blur'", out);
  refuse(emitter.blend != Blend::alpha, origin, "blend", "on a liquid; give it a 'glow'", out);
  refuse(emitter.distortion != 0, origin, "distortion", "on a liquid; give it 'refraction'", out);
  refuse(emitter.cutoff.has_value(), origin, "cutoff", "on a liquid; give it 'toon: true'", out);
  if (emitter.liquid->pool) {
    validate_pool(emitter, out);
  }
}

}  // namespace

void complete_crowd(Emitter& emitter, const Scene& scene) {
  if (emitter.piles()) {
    default_to(emitter.collision->friction, kPileFriction);
  } else if (emitter.collision && emitter.collision->friction == 0) {
    emitter.collision->friction = {};  // as the hash in a stored golden has it
  }
  if (!emitter.liquid) {
    return;
  }
  default_to(emitter.size, Range(scene.dimensions == 2 ? 3.0 : 0.025));
  if (!emitter.collision) {
    emitter.collision = Collision{.origin = {emitter.liquid->origin.where}};
  }
  Liquid& liquid = *emitter.liquid;
  const Recipe& recipe = kRecipes[static_cast<size_t>(liquid.type)];
  const Origin& origin = emitter.origin;
  const bool has_color = origin.has("color") || origin.has("color_over_life") ||
                         origin.has("color_by_speed") || emitter.shape.type == ShapeType::image ||
                         !emitter.shape.colors.empty();
  default_to(liquid.viscosity, recipe.viscosity);
  default_to(liquid.surface_tension, recipe.surface_tension);
  default_to(liquid.stickiness, recipe.stickiness);
  default_to(liquid.color, has_color ? Color(1) : recipe.color);
  default_to(liquid.clarity,
             liquid.toon ? 0 : std::min(recipe.clarity * emitter.size->first().min, 1e9));
  default_to(liquid.gloss, recipe.gloss);
  default_to(liquid.refraction, liquid.toon ? 0 : recipe.refraction);
  default_to(liquid.glow, recipe.glow);
  default_to(liquid.crust, recipe.crust);
}

void validate_crowd(const Emitter& emitter, Diagnostics& out) {
  for (const SubEmitter& sub : emitter.sub_emitters) {
    if (sub.event == Event::spray && !emitter.liquid) {
      out.error(sub.origin.of("event"), "'event: spray' needs 'liquid' on this emitter");
    }
  }
  if (!emitter.liquid && !emitter.piles()) {
    return;
  }
  const char* kind = emitter.liquid ? "a liquid" : "'each_other'";
  if (emitter.space == Space::local) {
    out.error(
        emitter.origin.of("space"),
        fmt::format("'space: local' does not work with {}; carry it in a moving object", kind));
  }
  if (emitter.collision->response == Response::stick) {
    out.error(emitter.collision->origin.of("response"),
              fmt::format("'response: stick' does not work with {}; raise its '{}'", kind,
                          emitter.liquid ? "stickiness" : "friction"));
  }
  if (emitter.liquid) {
    validate_liquid(emitter, out);
  }
}

}  // namespace pfx
