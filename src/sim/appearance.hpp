// How particles look. None of it is stored: it is a function of a particle's key and age.
#pragma once

#include "sim/program.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// The colour of particle i at a time in its life.
glm::vec4 color_of(const Program& program, const Pool& pool, size_t i, double time);

/// The emitter's part of a snapshot. The pool has been advanced to `time`.
Particles describe_particles(const Program& program, const Pool& pool, double time, int jobs);

/// Adds the lights that the brightest particles carry.
void add_particle_lights(const ParticleLight& light, const Particles& particles,
                         std::vector<LightPose>& lights);

}  // namespace pfx
