// One tick of particles that push each other, as plain data in and out.
#pragma once

#include "base/cancellation.hpp"
#include "sim/crowds/walls.hpp"

namespace pfx {

/// The slack of a particle that has not yet been through a solve.
constexpr float kNewborn = -1;

/// It has no padding, so that it can be hashed.
struct Member {
  glm::vec3 position;
  float size;  ///< the spacing of a liquid, or a grain's diameter
  glm::vec3 velocity;
  /// The excess of density that a birth has brought about. It is let out slowly, or it would burst.
  float slack;
  glm::vec3 acceleration;
  uint32_t matter;
  glm::vec3 drift;  ///< a velocity with no inertia
  float bounce;
};

/// What the members from one emitter share.
struct Matter {
  float viscosity;
  float surface_tension;
  float stickiness;
  float friction;
  float wall_radius;  ///< of a grain, if it is not its own
};

struct CrowdStep {
  std::vector<Member> members;
  std::vector<Matter> matters;
  /// For each of the equal parts of the tick, and then for each matter.
  std::vector<std::vector<Walls>> walls;
  float seconds;
  bool is_flat;

  [[nodiscard]] float substep() const { return seconds / static_cast<float>(walls.size()); }
};

struct Outcome {
  glm::vec3 position;
  glm::vec3 velocity;
  float slack;
  float blow;  ///< the greatest speed at which it ran into something
  /// Of a liquid: from 0 to 1, how readily it throws spray. Of a grain: its speed over what it
  /// touches, or -1 in the air.
  float stir;
  float squeeze;  ///< by what share it is pressed together
};

/// These give an outcome for each member, in the same order.
std::vector<Outcome> solve_liquid(const CrowdStep& step, int jobs,
                                  const Cancellation& cancellation);
std::vector<Outcome> solve_pile(const CrowdStep& step, int jobs, const Cancellation& cancellation);

}  // namespace pfx
