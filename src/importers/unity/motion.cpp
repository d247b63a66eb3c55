// The modules that move a system's particles.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

constexpr double kEarthGravity = 9.81;

Vec3 tidy(const Vec3& v) {
  return glm::round(v * 1e5) / 1e5;
}

/// One of Unity's axes, in the scene's.
Vec3 axis_of(const System& system, int axis, bool in_world) {
  const Vec3 unit = mirrored(glm::dmat3(1)[axis]);
  return tidy(in_world ? unit * system.unit()
                       : system.placing.rotation * (unit * system.placing.stretch));
}

/// A force for each axis that is random or a curve, and one for the others together.
void add_by_axis(const System& system, const Value& block, ForceType type, double gain,
                 Emitter& emitter) {
  Vec3 steady(0);
  for (int axis = 0; axis < 3; ++axis) {
    const Factored strength = Amount(block[std::string(1, "xyz"[axis])]).factored(gain);
    const Vec3 direction = axis_of(system, axis, block["inWorldSpace"].flag());
    if (strength.curve.constant() && !varies(strength.base.first())) {
      steady += direction * strength.base.first().min;
    } else if (Force* force = add_force(emitter, type, strength)) {
      force->direction = direction;
    }
  }
  if (steady != Vec3(0)) {
    add_force(emitter, type, {})->direction = steady;
  }
}

void read_velocity(const System& system, Emitter& emitter) {
  const Value block = system.enabled("VelocityModule");
  const Amount modifier(block["speedModifier"], 1);
  const double gain = system.pace * modifier.average();
  emitter.speed_over_life = modifier.curve();
  add_by_axis(system, block, ForceType::drift, gain, emitter);
  const Vec3 offset =
      Vec3(Amount(block["orbitalOffsetX"]).average(), Amount(block["orbitalOffsetY"]).average(),
           Amount(block["orbitalOffsetZ"]).average());
  const Vec3 centre = tidy(system.frame * mirrored(offset));
  for (int axis = 0; axis < 3; ++axis) {
    // In a mirror, a turn about an axis goes the other way.
    const Amount radians(block[fmt::format("orbital{}", "XYZ"[axis])]);
    if (Force* force =
            add_force(emitter, ForceType::orbit, radians.factored(gain * kDegreesPerRadian))) {
      force->axis = tidy(system.frame * -mirrored(glm::dmat3(1)[axis]));
      force->position = centre;
    }
  }
  if (Force* force =
          add_force(emitter, ForceType::radial_drift, Amount(block["radial"]).factored(gain))) {
    force->position = centre;
  }
}

void read_limit(const System& system, Emitter& emitter) {
  constexpr double kStepsASecond = 30;
  const Value block = system.enabled("ClampVelocityModule");
  if (const double dampen = std::min(block["dampen"].number(), 1.0); dampen > 0) {
    const bool is_by_axis = block["separateAxis"].flag();
    if (is_by_axis) {
      system.lose(block["separateAxis"], "its speed is limited by axis, and one limit stands in");
    }
    const Vec3 limits(Amount(block["x"], 1).average(), Amount(block["y"], 1).average(),
                      Amount(block["z"], 1).average());
    const Factored limit = is_by_axis ? Factored{Span(glm::length(limits) * system.pace)}
                                      : Amount(block["magnitude"], 1).factored(system.pace);
    Force& force = *add_force(emitter, ForceType::speed_limit, {});  // a limit of 0 counts too
    force.strength = limit.base;
    force.strength_over_life = limit.curve;
    if (dampen < 1) {
      force.rate = std::max(-std::log(1 - dampen) * kStepsASecond * system.pace, 1e-4);
    }
  }
  const Amount drag(block["drag"]);
  if (drag.is_zero()) {
    return;
  }
  constexpr double kQuarterPi = 0.7853981633974483;
  const double size = Amount(system.initial("startSize"), 1).average();
  double gain =
      system.pace * (block["multiplyDragByParticleSize"].flag() ? kQuarterPi * size * size : 1);
  if (block["multiplyDragByParticleVelocity"].flag()) {
    gain *= std::abs(Amount(system.initial("startSpeed"), 5).average()) / 2;
  }
  if (block["multiplyDragByParticleVelocity"].flag() || !drag.curve().constant()) {
    system.lose(block["drag"], "its drag changes with speed or age, and a steady one stands in");
  }
  const Span rate = (drag.curve().constant() ? drag.first() : Span(drag.average())) * gain;
  emitter.drag = Span(std::max(rate.min, 0.0), std::max(rate.max, 0.0));
}

void read_noise(const System& system, Emitter& emitter) {
  const Value block = system.enabled("NoiseModule");
  const double frequency = std::max(block["frequency"].number(0.5), 1e-3);
  const double gain = Amount(block["positionAmount"], 1).average() * system.pace *
                      (block["damping"].flag(true) ? 1 : frequency);
  Factored strength = Amount(block["strength"]).factored(gain);
  if (block["separateAxes"].flag()) {
    const Vec3 axes =
        Vec3(Amount(block["strength"]).average(), Amount(block["strengthY"]).average(),
             Amount(block["strengthZ"]).average());
    strength = {Span(glm::length(axes) / std::sqrt(3) * gain)};
  }
  if (Force* force = add_force(emitter, ForceType::noise_drift, strength)) {
    force->size = 2 / frequency;  // the longest waves of Perlin's noise span two cells
    force->octaves = std::clamp(block["octaves"].whole(1), 1, 4);
    force->evolution =
        std::min(std::abs(Amount(block["scrollSpeed"]).average()) * system.pace / 2, 1000.0);
  }
  if (block["separateAxes"].flag() || block["remapEnabled"].flag() ||
      !Amount(block["rotationAmount"]).is_zero() || !Amount(block["sizeAmount"]).is_zero()) {
    system.lose(block,
                "its noise only moves particles, alike along each axis and without remapping");
  }
}

}  // namespace

void read_motion(const System& system, Emitter& emitter) {
  const double squared = system.pace * system.pace;
  emitter.speed =
      system.at_birth(emitter.start, Amount(system.initial("startSpeed"), 5), system.pace);
  const NumberTrack gravity =
      system.at_birth(emitter.start, Amount(system.initial("gravityModifier")),
                      kEarthGravity * squared * system.unit());
  if (gravity.constant() && !varies(gravity.first())) {
    emitter.gravity = Vec3(0, -gravity.first().min, 0);
  } else {
    add_force(emitter, ForceType::acceleration, {gravity})->direction = Vec3(0, -1, 0);
  }
  add_by_axis(system, system.enabled("ForceModule"), ForceType::acceleration, squared, emitter);
  read_limit(system, emitter);
  read_velocity(system, emitter);
  read_noise(system, emitter);
  for (const char* name :
       {"ExternalForcesModule", "TriggerModule", "LifetimeByEmitterSpeedModule"}) {
    if (const Value block = system.enabled(name)) {
      system.lose(block, fmt::format("its {} is left out", name));
    }
  }
  if (system.main["ringBufferMode"].whole() != 0) {
    system.lose(system.main["ringBufferMode"],
                "its particles die at the end of their lives, and not when they are replaced");
  }
}

}  // namespace pfx::importers::unity
