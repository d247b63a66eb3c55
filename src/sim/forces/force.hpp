// Forces are kernels over a batch. Their equations are in the scene reference.
#pragma once

#include "sim/batch.hpp"
#include "world/world.hpp"

namespace pfx {

/// One plane wave of a turbulence field.
struct Wave {
  glm::vec3 number;  ///< cycles a unit
  glm::vec3 push;    ///< at right angles to `number`
  double phase;      ///< in turns
  double frequency;
};

std::vector<Wave> make_waves(const World& world, const Instance<Force>& force,
                             bool two_dimensional);

/// One array an axis.
using Planar = std::array<PerBatch<float>, 3>;

/// Adds the wave's push at each place. `phase` is in turns.
void add_wave(const Wave& wave, float phase, const Planar& at, size_t count, Planar& sum);

struct GasFrame;
class VolumeRun;

struct BoundForce {
  Instance<Force> instance;
  bool is_flat = false;  ///< the scene has two dimensions
  std::vector<Wave> waves;
  VolumeRun* gas = nullptr;  ///< that a `gas` force follows
  int gas_node = 0;
};

/// The forces of an emitter or a volume, whose placement `owner` has, and then those of the files
/// around it.
std::vector<BoundForce> bind_forces(const World& world, const std::vector<Force>& own,
                                    const Instance<Force>& owner, bool two_dimensional);

/// Does it move particles without changing their velocity?
bool carries_particles(const BoundForce& force);

/// A force during one step, in the space in which the particles are stored.
struct ActiveForce {
  const BoundForce* bound;
  const Force* spec;
  double time;  ///< for its keyframes
  glm::vec3 centre;
  glm::vec3 axis;
  glm::vec3 direction;
  float scale;
  bool scaled_by_birth;  ///< `direction` and `scale` are then for a particle born at a scale of 1
  std::shared_ptr<const GasFrame> gas;  ///< for a `gas` force, once there is any
  Transform from_cells;

  [[nodiscard]] float scale_for(const Batch& batch, size_t i) const {
    return scaled_by_birth ? batch.pool.scale[batch.first + i] : scale;
  }
  [[nodiscard]] glm::vec3 direction_for(const Batch& batch, size_t i) const {
    return scaled_by_birth ? direction * scale_for(batch, i) : direction;
  }
};

/// What a force does to a batch. `strength` is each particle's own, times `strength_over_life`.
using ForceKernel = void(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch);

struct ForceKernels {
  ForceKernel* before = nullptr;  ///< integration
  ForceKernel* after = nullptr;
  bool carries = false;  ///< as for carries_particles()
};

#define PFX_FORCE(name, number, power, fields, help) extern const ForceKernels name##_force;
#include "scene/forces.def"

/// `from_world` takes the world to the particles' space.
ActiveForce activate(const BoundForce& force, const World& world, const Transform& from_world,
                     double time, bool scaled_by_birth);

/// Before integration: adds to the batch's acceleration and drag.
void accumulate(const ActiveForce& force, Batch& batch);

/// After integration: changes positions, velocities or deaths directly.
void constrain(const ActiveForce& force, Batch& batch);

}  // namespace pfx
