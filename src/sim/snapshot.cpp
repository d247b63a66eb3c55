#include "sim/snapshot.hpp"

#include "base/hash.hpp"
#include "gas/frame.hpp"

namespace pfx {

uint64_t hash_particles(const Snapshot& snapshot) {
  uint64_t hash = 0;
  const auto add = [&](const auto&... columns) {
    ((hash = hash_values(std::span(columns), hash)), ...);
  };
  for (const Particles& particles : snapshot.emitters) {
    particles.for_hashed(add);
  }
  for (const VolumeState& volume : snapshot.volumes) {
    hash = hash_gas(*volume.gas, hash);
  }
  return hash;
}

}  // namespace pfx
