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

struct BoundForce {
  Instance<Force> instance;
  std::vector<Wave> waves;
};

BoundForce bind_force(const Instance<Force>& force, bool two_dimensional, double period);

/// Does it move particles without changing their velocity?
bool carries_particles(const BoundForce& force);

/// A force during one step, in the space in which the particles are stored.
struct ActiveForce {
  const BoundForce* bound;
  const Force* spec;
  double time;      ///< for its keyframes
  Transform frame;  ///< of the emitter or file that it is placed in
  glm::vec3 centre;
  glm::vec3 axis;
  glm::vec3 direction;
  float scale;
};

/// `from_world` takes the world to the particles' space.
ActiveForce activate(const BoundForce& force, const World& world, const Transform& from_world,
                     double time);

/// Before integration: adds to the batch's acceleration and drag.
void accumulate(const ActiveForce& force, Batch& batch);

/// After integration: changes positions, velocities or deaths directly.
void constrain(const ActiveForce& force, Batch& batch);

}  // namespace pfx
