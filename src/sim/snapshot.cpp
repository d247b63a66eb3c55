#include "sim/snapshot.hpp"

#include "base/hash.hpp"

namespace pfx {

uint64_t hash_particles(const Snapshot& snapshot) {
  uint64_t hash = 0;
  const auto add = [&](const auto&... columns) {
    ((hash = hash_values(std::span(columns), hash)), ...);
  };
  // Ids are left out: they go on counting in a loop, whose periods must hash alike.
  for (const Particles& p : snapshot.emitters) {
    add(p.position, p.velocity, p.size, p.rotation, p.color, p.intensity, p.age, p.life, p.frame,
        p.texture, p.dissolve, p.axis, p.trail_points);
  }
  return hash;
}

}  // namespace pfx
