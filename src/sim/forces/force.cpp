#include "sim/forces/force.hpp"

#include "sim/draw.hpp"
#include "sim/forces/kernels.hpp"

namespace pfx {
namespace {

struct Kernels {
  ForceKernel* before = nullptr;
  ForceKernel* after = nullptr;
};

Kernels kernels_of(const Force& force) {
  switch (force.type) {
    case ForceType::acceleration:
      return {accelerate};
    case ForceType::wind:
      return {blow};
    case ForceType::drift:
      return {nullptr, drift};
    case ForceType::turbulence:
      return {stir};
    case ForceType::vortex:
      return {whirl};
    case ForceType::attractor:
      return {attract, force.kill_radius > 0 ? kill_at_centre : nullptr};
    case ForceType::radial:
      return {push_outward};
    case ForceType::tangential:
      return {push_around};
    case ForceType::orbit:
      return {nullptr, orbit};
    case ForceType::steer:
      return {nullptr, steer};
    case ForceType::veer:
      return {nullptr, veer};
    case ForceType::speed_limit:
      return {nullptr, limit_speed};
  }
  return {};
}

void run_kernel(ForceKernel* kernel, const ActiveForce& force, Batch& batch) {
  if (kernel == nullptr) {
    return;
  }
  const Force& spec = *force.spec;
  const Salt salt(force.bound->instance.stream);
  const Salt curve_salt = salt[0];
  PerBatch<float> strength;
  for (size_t i = 0; i < batch.count; ++i) {
    strength[i] =
        static_cast<float>(draw(spec.strength, force.time, batch.key[i], salt) *
                           draw(spec.strength_over_life, batch.age[i], batch.key[i], curve_salt));
  }
  kernel(force, strength, batch);
}

}  // namespace

BoundForce bind_force(const Instance<Force>& force, bool two_dimensional, double period) {
  BoundForce bound{force};
  if (force.spec->type == ForceType::turbulence) {
    bound.waves = make_waves(force, two_dimensional, period);
  }
  return bound;
}

bool carries_particles(const BoundForce& force) {
  const ForceType type = force.instance.spec->type;
  return type == ForceType::drift || type == ForceType::orbit || type == ForceType::veer;
}

ActiveForce activate(const BoundForce& force, const World& world, const Transform& from_world,
                     double time) {
  const Force& spec = *force.instance.spec;
  const double t = world.local_time(force.instance.scope, time);
  const Transform frame = from_world * world.transform(force.instance.node, time);
  return {&force,
          &spec,
          t,
          frame,
          frame.point(sample(spec.position, t)),
          unit_or(frame.rotation * spec.axis.value_or(Vec3(0, 0, 1)), {0, 0, 1}),
          from_world.rotation * sample(spec.direction, t) * frame.scale,
          static_cast<float>(frame.scale)};
}

void accumulate(const ActiveForce& force, Batch& batch) {
  run_kernel(kernels_of(*force.spec).before, force, batch);
}

void constrain(const ActiveForce& force, Batch& batch) {
  run_kernel(kernels_of(*force.spec).after, force, batch);
}

}  // namespace pfx
