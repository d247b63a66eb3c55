#include "sim/snapshot.hpp"

#include "base/hash.hpp"

namespace pfx {

uint64_t hash_particles(const Snapshot& snapshot) {
  uint64_t hash = 0;
  const auto add = [&](const auto&... columns) {
    ((hash = hash_values(std::span(columns), hash)), ...);
  };
  for (const Particles& particles : snapshot.emitters) {
    particles.for_hashed(add);
  }
  return hash;
}

}  // namespace pfx
