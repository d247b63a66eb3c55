// What particles pass on to their sub-emitters.
#pragma once

#include "sim/collide.hpp"

namespace pfx {

/// An event in a particle's life that gives births in another emitter. In world space.
struct Trigger {
  const ChildLink* link;
  uint64_t key;
  double time;
  glm::vec3 position;
  glm::vec3 velocity;  ///< the share that is inherited
  glm::vec3 tint;
};

/// Adds the triggers of a batch that has just been advanced. `newborn` says that this was its
/// particles' first step. Throws an input Error if they pass the limit on particles.
void find_triggers(const Program& program, const Step& step, const Batch& batch, bool newborn,
                   const std::vector<Impact>& impacts, const Limits& limits,
                   std::vector<Trigger>& triggers);

/// Throws an input Error that blames the emitter's `sub_emitters`, if the count passes the limit.
void limit_children(const Program& parent, double count, const Limits& limits);

}  // namespace pfx
