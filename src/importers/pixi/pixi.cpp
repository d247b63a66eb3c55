// PixiJS particle-emitter configurations, as version 5 plays them.
#include "importers/formats.hpp"
#include "importers/motion.hpp"
#include "importers/pixi/particle.hpp"
#include "importers/staging.hpp"
#include "importers/thinning.hpp"

namespace pfx::importers {
namespace {

constexpr double kShortestInterval = 1e-6;

double positive_or(const Value& field, double fallback) {
  return field.number() > 0 ? field.number() : fallback;
}

/// An interval is taken off the emitter's life before each wave. Rounding decides whether the last
/// one fits, so the subtractions are repeated here.
int count_waves(double lifetime, double interval) {
  if (lifetime / interval > 1e6) {
    return static_cast<int>(std::min(lifetime / interval, 1e9));
  }
  int waves = 0;
  while ((lifetime -= interval) > 0) {
    ++waves;
  }
  return waves;
}

void read_waves(const Value& root, PixiParticle& particle) {
  Emitter& emitter = particle.emitter;
  const Value lifetime = root.need("lifetime");
  emitter.life = ordered(std::max(lifetime.need("min").number(), 0.0),
                         std::max(lifetime.need("max").number(), 0.0));
  particle.wave = static_cast<int>(std::ceil(std::max(root["particlesPerWave"].number(), 1.0)));
  emitter.probability = std::min(positive_or(root["spawnChance"], 1), 1.0);

  const double interval = std::max(positive_or(root["frequency"], 1), kShortestInterval);
  double most_waves = std::floor(emitter.life.first().max / interval) + 2;  // alive at once
  if (const double length = root["emitterLifetime"].number(); length > 0) {
    const int waves = count_waves(length, interval);
    most_waves = std::min<double>(most_waves, waves);
    if (waves > 1) {
      emitter.bursts = {{.count = particle.wave, .interval = interval, .cycles = waves}};
    } else if (waves == 1) {
      emitter.bursts = {{.count = particle.wave}};
    }
  } else if (particle.wave > 1) {
    emitter.bursts = {{.count = particle.wave, .interval = interval}};
  } else {
    emitter.rate = 1 / interval;
  }
  if (const double cap = positive_or(root["maxParticles"], 1000);
      cap < most_waves * particle.wave) {
    emitter.max_particles = static_cast<int>(std::ceil(cap));
  }
}

/// The angle that a shape and the rotation behaviours give is the direction of travel.
void set_heading(PixiParticle& particle) {
  Emitter& emitter = particle.emitter;
  Shape& shape = emitter.shape;
  const Span& angle = particle.angle;
  if (!particle.shape_aims) {
    aim(emitter, angle, particle.angle_field);
    return;
  }
  const double half = half_angle(angle, particle.angle_field);
  const double turn = half < 180 ? std::remainder(mean(angle), 360) : 0;
  emitter.spread = half;
  if (turn == 0) {
    return;
  }
  if (shape.radius.first() == 0) {
    shape.arc_start += shape.even ? turn : 0;
  } else if (emitter.gravity.first() == Vec3(0)) {
    add_force(emitter, {.type = ForceType::veer, .strength = Span(turn)});
    emitter.rotation = Span(turn);
  } else {
    particle.angle_field.warn(
        "cannot turn an outward launch that also accelerates; it is left out");
  }
}

/// Unless it is told otherwise, a sprite starts out turned to its heading.
void set_rotation(PixiParticle& particle) {
  Emitter& emitter = particle.emitter;
  const double acceleration = particle.spin_acceleration.number();
  if (particle.faces_motion) {
    emitter.billboard = Billboard::velocity;
    return;
  }
  if (particle.fixed_rotation) {
    emitter.rotation = Span(*particle.fixed_rotation);
  } else if (!particle.shape_aims && !varies(particle.angle)) {
    emitter.rotation = particle.angle;
  } else {
    emitter.rotate_to_launch = true;
    emitter.rotation = emitter.rotation.first() + (emitter.speed->first().max < 0 ? 180 : 0);
  }
  const Span life = emitter.life.first();
  if (acceleration != 0 && varies(life)) {
    particle.spin_acceleration.warn("is exact for the mean life, and scales with the others");
  }
  const Factored spin = factor(
      make_track<Span>({{0, particle.spin}, {1, particle.spin + acceleration * mean(life)}}));
  emitter.spin = spin.base;
  emitter.spin_over_life = spin.curve;
}

}  // namespace

Scene convert_pixi(const Value& root, const Context& context) {
  PixiParticle particle{.ease = read_ease(root["ease"])};
  Emitter& emitter = particle.emitter;
  emitter.speed = Span(0);
  emitter.position = Vec3(root["pos"]["x"].number(), root["pos"]["y"].number(), 0);
  emitter.newest_behind = root["addAtBack"].flag();
  root["emit"].ignore();  // these two say when the game starts and updates the emitter
  root["autoUpdate"].ignore();
  read_waves(root, particle);
  if (const Value behaviors = root["behaviors"]) {
    read_behaviors(behaviors, particle);
  } else {
    read_legacy(root, particle);
  }

  set_heading(particle);
  set_rotation(particle);
  if (particle.path) {
    follow_path(particle);
  }
  if (particle.scale.min < 0) {
    root.warn("has a 'scale' below 0; the sprite is not mirrored");
  }
  emitter.size = ordered(std::abs(particle.scale.min), std::abs(particle.scale.max)) *
                 read_pixi_art(root, context.textures, particle);
  if (context.y_axis.value_or(YAxis::down) == YAxis::down) {
    mirror_y(emitter);
  }
  if (particle.faces_motion) {
    emitter.rotation = Span(90);  // from the sprite's top, which that billboard aims, to its right
  }
  constexpr double kClose = 0.004;
  thin_curves(emitter, kClose);
  return stage({emitter}, root);
}

}  // namespace pfx::importers
