// Between the emitters of a crowd and its solver.
#pragma once

#include "sim/advance.hpp"
#include "sim/stylist.hpp"

namespace pfx {

/// A deep liquid or pile sags under its own weight, so its steps are made shorter until it does
/// not.
struct Firmness {
  int extra_steps = 0;
  int sagging_ticks = 0;
};

/// One emitter of a crowd, during a tick.
struct CrowdPart {
  const Program& program;
  Pool& pool;
  std::vector<Trigger>& triggers;
};

/// A liquid particle's spacing, or the diameter of the ball that a grain is.
class MemberSizes {
 public:
  MemberSizes(const Program& program, const Pool& pool, double time);
  [[nodiscard]] float operator()(size_t i) const;

 private:
  const Emitter& spec_;
  Stylist stylist_;
  double time_;
  float unit_ = 1;
};

/// Whether a particle is sound enough to be solved. Any other flies on alone.
bool can_join(const glm::vec3& position, const glm::vec3& velocity, float size);

/// As Advancer::run does for the particles of one emitter that were born before the step.
void advance_crowd(const Crowd& crowd, std::span<const CrowdPart> parts, const Step& step,
                   const SimSettings& settings, SolveMemo& memo, Firmness& firmness);

/// Moves each particle that was born in the step to a free place near its own.
void make_room(const Crowd& crowd, std::span<const CrowdPart> parts, const Step& step);

}  // namespace pfx
