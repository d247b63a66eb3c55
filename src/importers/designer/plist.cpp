// Particle Designer's property lists, as cocos2d-x plays them.
#include "importers/designer/designer.hpp"
#include "importers/staging.hpp"
#include "importers/textures/embedded.hpp"

namespace pfx::importers {
namespace {

/// cocos2d emits a whole step's worth at a time, so short effects depend on its frame rate.
constexpr double kCocosFps = 60;

void read_cocos_emission(const Value& root, Emitter& emitter) {
  const double pool = std::max(std::trunc(root.need("maxParticles").number()), 0.0);
  const double life = root.need("particleLifespan").number();
  const double seen = set_visible_life(emitter, read_varied(root, "particleLifespan"));
  emitter.max_particles = static_cast<int>(pool);

  const double duration = root["duration"].number();
  const double steps = std::max(std::ceil(duration * kCocosFps - 1e-3), 1.0);
  if (duration != -1) {
    emitter.duration = steps / kCocosFps;
  }
  if (seen == 0) {
    return;
  }
  if (life > 0) {
    set_capped_rate(emitter, seen * pool / std::max(life, 1e-4));
  } else if (duration == -1) {
    set_capped_rate(emitter, seen * pool * kCocosFps);
  } else {
    // The rate is infinite, so each step tops the pool up.
    Burst burst{.count = static_cast<int>(std::round(seen * pool))};
    if (steps > 1) {
      burst.interval = 1 / kCocosFps;
      burst.cycles = static_cast<int>(steps);
    }
    emitter.bursts = {burst};
    emitter.duration.reset();
  }
}

Dialect cocos_dialect(const Value& root, const Context& context) {
  const Value flip = root["yCoordFlipped"];
  if (std::abs(flip.number(1)) != 1) {
    flip.warn("is neither 1 nor -1, and is taken as 1");
  }
  const bool flipped = flip.number(1) == -1 && !context.y_axis;
  const bool orbits = root["emitterType"].number() == 1;
  return {.minus_one_holds = true,
          .clamps_colors = true,
          .whole_orbits = !root["configName"].text().empty(),
          .backwards = flipped && !orbits,
          .y_axis = context.y_axis.value_or(flipped && orbits ? YAxis::down : YAxis::up)};
}

}  // namespace

Scene convert_plist(const Value& root, const Context& context) {
  Emitter emitter = read_designer_particle(root, cocos_dialect(root, context));
  read_cocos_emission(root, emitter);

  const Value name = root["textureFileName"];
  const Value data = root["textureImageData"];
  std::optional<Image8> image = replacement_for(name, context.textures);
  image = image ? image : context.textures.find(name);
  image = image ? image : read_embedded_image(data);
  if (image) {
    emitter.aspect = Span(static_cast<double>(image->width) / image->height);  // quads are square
  } else {
    warn_of_stand_in(name);
  }
  apply_blend_factors(root, Tinting::cocos, std::move(image), context.textures, emitter);
  return stage({emitter}, root);
}

}  // namespace pfx::importers
