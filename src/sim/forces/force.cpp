#include "sim/forces/force.hpp"

#include "sim/draw.hpp"
#include "sim/volumes/volume_run.hpp"

namespace pfx {

namespace {

const ForceKernels& kernels_of(const Force& force) {
  static constexpr std::array kByNumber{
#define PFX_FORCE(name, number, power, fields, help) &name##_force,
#include "scene/forces.def"
  };
  return *kByNumber[static_cast<size_t>(force.type)];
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

BoundForce bind_force(const World& world, const Instance<Force>& force, bool two_dimensional) {
  BoundForce bound{force, two_dimensional};
  if (force.spec->has_noise()) {
    bound.waves = make_waves(world, force, two_dimensional);
  }
  return bound;
}

}  // namespace

std::vector<BoundForce> bind_forces(const World& world, const std::vector<Force>& own,
                                    const Instance<Force>& owner, bool two_dimensional) {
  std::vector<BoundForce> bound;
  std::vector<ForceType> unnamed;
  for (const Force& force : own) {
    // Counted by type, so that adding a force of another type reshuffles nothing.
    const auto number = static_cast<uint64_t>(std::ranges::count(unnamed, force.type));
    const uint64_t stream =
        force.name.empty() ? subkey(subkey(owner.stream, static_cast<uint64_t>(force.type)), number)
                           : subkey(owner.stream, force.name);
    if (force.name.empty()) {
      unnamed.push_back(force.type);
    }
    bound.push_back(
        bind_force(world, {&force, "", owner.node, owner.scope, stream}, two_dimensional));
  }
  for (const Instance<Force>& force : world.forces()) {
    if (world.is_within(owner.scope, force.scope)) {
      bound.push_back(bind_force(world, force, two_dimensional));
    }
  }
  return bound;
}

bool carries_particles(const BoundForce& force) {
  return kernels_of(*force.instance.spec).carries;
}

ActiveForce activate(const BoundForce& force, const World& world, const Transform& from_world,
                     double time, bool scaled_by_birth) {
  const Force& spec = *force.instance.spec;
  const double t = world.local_time(force.instance.scope, time);
  const Transform frame = from_world * world.transform(force.instance.node, time);
  const double scale = scaled_by_birth ? 1 : frame.scale;
  VolumeState volume;
  if (force.gas != nullptr) {
    volume.frame = world.transform(force.gas_node, time);
    force.gas->sample_flow(time, volume);
  }
  return {&force,
          &spec,
          t,
          frame.point(sample(spec.position, t)),
          unit_or(frame.rotation * spec.axis.value_or(Vec3(0, 0, 1)), {0, 0, 1}),
          from_world.rotation * sample(spec.direction, t) * scale,
          static_cast<float>(scale),
          scaled_by_birth,
          volume.gas,
          from_world * volume.to_world()};
}

void accumulate(const ActiveForce& force, Batch& batch) {
  run_kernel(kernels_of(*force.spec).before, force, batch);
}

void constrain(const ActiveForce& force, Batch& batch) {
  run_kernel(kernels_of(*force.spec).after, force, batch);
}

}  // namespace pfx
