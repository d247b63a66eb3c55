// The forces of a node or its process material.
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

/// In the axes of the space in which the particles move.
Vec3 gravity_of(const System& system, When when) {
  Vec3 usual(0, -9.8, 0);
  if (system.is_2d && !system.is_gpu) {
    usual.y = system.node.is_old ? 98 : 980;
  } else if (system.is_2d && !system.has_flag("disable_z")) {
    usual.y = 98;
  }
  const Vec3 gravity = system.upright(system.process.vector("gravity", usual, when));
  return system.is_flat ? Vec3(gravity.x, gravity.y, 0) : gravity;
}

/// From the space in which the particles move to the scene's axes.
Vec3 to_scene(const System& system, const Vec3& v, When when) {
  const Placing& placing = system.placing(when);
  const Vec3 turned =
      system.is_local ? placing.rotation * (v * placing.stretch) : v * system.unit();
  return glm::round(turned * 1e5) / 1e5;
}

/// Particles that fall straight along gravity's axis have no way round it. But if that axis is the
/// least bit askew, Godot's rounding gives them one, and effects rely on that.
void leave_axis(const Vec3& gravity, Emitter& emitter) {
  constexpr double kHair = 0.002;
  const int axes = (gravity.x != 0 ? 1 : 0) + (gravity.y != 0 ? 1 : 0) + (gravity.z != 0 ? 1 : 0);
  if (axes > 1 && emitter.shape.type == ShapeType::point) {
    emitter.shape.type = ShapeType::sphere;
    emitter.shape.radius = kHair;
  }
}

void read_turning(const System& system, Emitter& emitter) {
  const Properties& p = system.process;
  const double sign = (system.is_2d ? -1 : 1) * (system.is_local ? system.usual.handedness() : 1);
  const Vec3 pivot = system.upright(p.vector("velocity_pivot", Vec3(0)));
  const Vec3 gravity = gravity_of(system, {});
  if (system.is_flat || system.is_gpu || gravity != Vec3(0)) {
    Force* force = add_force(emitter, ForceType::tangential,
                             system.parameter("tangential_accel", sign * system.unit(), 2));
    if (force != nullptr && !system.is_flat) {
      const Vec3 up = glm::length(gravity) > 1e-9 ? -glm::normalize(gravity) : Vec3(0, 1, 0);
      force->axis = system.is_local ? up : glm::transpose(system.usual.rotation) * up;
      leave_axis(gravity, emitter);
    }
  }
  Factored orbit = system.parameter("orbit_velocity", system.is_flat ? -360 * sign : 360, 1);
  if (system.is_flat) {
    if (const Shaping about_z = read_curve(system, p["orbit_velocity_curve"], 'z');
        about_z && !system.node.is_old) {
      orbit.curve = fit_curve(about_z);
    }
    add_force(emitter, ForceType::orbit, orbit);
  }
  for (int axis = 0; axis < 3 && !system.is_flat && !system.node.is_old; ++axis) {
    if (const Shaping curve = read_curve(system, p["orbit_velocity_curve"], "xyz"[axis])) {
      orbit.curve = fit_curve(curve);
      if (Force* force = add_force(emitter, ForceType::orbit, orbit)) {
        force->axis = glm::dmat3(1)[axis];
        force->position = pivot;
      }
    }
  }
  if (Force* force = add_force(emitter, ForceType::radial_drift,
                               system.parameter("radial_velocity", system.unit(), 1))) {
    force->position = pivot;
  }
}

void read_directional_velocity(const System& system, Emitter& emitter) {
  const Properties& p = system.process;
  Factored strength = system.parameter("directional_velocity", 1, 1);
  if (!p.has("directional_velocity_max")) {
    strength.base = ordered(p.number("directional_velocity_min", 1), 1) * system.pace({});
  }
  for (int axis = 0; axis < (system.is_flat ? 2 : 3); ++axis) {
    if (const Shaping curve = read_curve(system, p["directional_velocity_curve"], "xyz"[axis])) {
      strength.curve = fit_curve(curve);
      if (Force* force = add_force(emitter, ForceType::drift, strength)) {
        force->direction = to_scene(system, system.upright(glm::dmat3(1)[axis]), {});
      }
    }
  }
}

/// Godot turns the velocity towards a noise in each frame. A push that the drag balances at the
/// particle's usual speed does about the same.
void read_turbulence(const System& system, Emitter& emitter) {
  const Properties& p = system.process;
  system.lose(p["turbulence_enabled"],
              "Godot's own noise is not copied, so a like turbulence stands in");
  const int given_fps = system.own.whole("fixed_fps", 30);
  const double influence = std::clamp(
      (p.number("turbulence_influence_min", 0.1) + p.number("turbulence_influence_max", 0.1)) / 2,
      0.0, 0.9);
  const double rate = -std::log(1 - influence) * (given_fps > 0 ? given_fps : 60) * system.pace({});
  const double life = largest(emitter.life);
  const double speed =
      std::abs(mean(emitter.speed->first())) +
      glm::length(emitter.gravity.first()) * std::min(life / 2, 1 / std::max(rate, 1e-3));
  const Shaping curve = read_curve(system, p["turbulence_influence_over_life"]);
  if (Force* force = add_force(emitter, ForceType::turbulence,
                               {Span(rate * speed), curve ? fit_curve(curve) : NumberTrack(1.0)})) {
    force->size = std::max(p.number("turbulence_noise_scale", 9), 0.1) * (system.is_2d ? 30 : 0.5);
    force->evolution = 0.2;
    emitter.drag = Span(rate);
  }
}

}  // namespace

void read_motion(const System& system, Emitter& emitter) {
  const Properties& p = system.process;
  const double unit = system.unit();
  emitter.space = system.is_local && system.length > 0 ? Space::local : Space::world;
  emitter.inherit_velocity = system.length > 0 ? p.number("inherit_velocity_ratio") : 0;
  emitter.gravity = system.keyed([&](When when) {
    return to_scene(system, gravity_of(system, when), when) *
           (system.pace(when) * system.pace(when));
  });
  add_force(emitter, ForceType::thrust, system.parameter("linear_accel", unit, 2));
  add_force(emitter, ForceType::radial, system.parameter("radial_accel", unit, 2));
  if (system.has_flag("damping_as_friction")) {
    // dv/dt = -0.05 * damping * v^2, which at first is a drag of 0.05 * damping * v.
    emitter.drag = Span(std::abs(0.025 * mean(system.parameter("damping", 1, 0).base.first()) *
                                 mean(emitter.speed->first())));
    system.lose(p["particle_flag_damping_as_friction"],
                "its friction grows with the square of the speed, and a plain drag stands in");
  } else {
    add_force(emitter, ForceType::damping, system.parameter("damping", unit, 2));
  }
  read_turning(system, emitter);
  read_directional_velocity(system, emitter);
  if (p.flag("turbulence_enabled")) {
    read_turbulence(system, emitter);
  }
  if (const Shaping limit = read_curve(system, p["velocity_limit_curve"])) {
    const Factored speed =
        factor(fit_curve([&](double x) { return std::abs(limit(x)) * unit * system.pace({}); }));
    Force& leash = *add_force(emitter, ForceType::leash, {});  // a limit of 0 counts too
    leash.strength = speed.base;
    leash.strength_over_life = speed.curve;
  }
}

}  // namespace pfx::importers::godot
