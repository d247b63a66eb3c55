// One particle over one step, as collisions see it.
#pragma once

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/values.hpp"
#include "sim/batch.hpp"

namespace pfx {

/// What is left of a particle's step: a parabola from `position` to `end`.
struct Flight {
  double time;
  double left;
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
  Vec3 end;
};

/// How a particle's stored velocity v makes it move, where curves and forces come between:
/// dx/dt = gear * v + carried. Collisions act on dx/dt, and this takes the result back to v.
class Gearing {
 public:
  Gearing(const Batch& batch, size_t i, double top_pace)
      : pace_(batch.pace[i]), top_pace_(top_pace) {
    if (!batch.veer.empty()) {
      turn_ += glm::dmat3(batch.veer[i]);
      carried_ = batch.carried[i] - batch.veer[i] * (batch.velocity[i] * batch.pace[i]);
    }
  }

  /// Gives the flight the parabola that really leads to its end.
  void apply(Flight& flight) const {
    constexpr double kShortest = 1e-4;  // over less, the chord's speed is mostly rounding
    flight.acceleration = turn_ * flight.acceleration * pace_;
    flight.velocity = flight.left < kShortest ? turn_ * flight.velocity * pace_ + carried_
                                              : (flight.end - flight.position) / flight.left -
                                                    flight.acceleration * (flight.left / 2);
  }

  /// How fast it is carried into a surface. That has no inertia, so a surface only holds it back.
  [[nodiscard]] double leaning(const Vec3& normal) const {
    return std::max(-glm::dot(carried_, normal), 0.0);
  }

  /// The v that changes dx/dt by so much. A push that comes while the pace is near 0 is kept only
  /// in part, or it would grow without bound with the pace.
  [[nodiscard]] Vec3 changed(const Vec3& v, const Vec3& change) const {
    if (std::abs(pace_) < 1e-12 || std::abs(glm::determinant(turn_)) < 1e-6) {
      return v;
    }
    const Vec3 wanted = glm::inverse(turn_) * change / pace_;
    const double most =
        2 * glm::length(v) + 8 * glm::length(change) / std::max(top_pace_, std::abs(pace_));
    return v + (glm::length(wanted) > most ? glm::normalize(wanted) * most : wanted);
  }

 private:
  double pace_;
  double top_pace_;
  glm::dmat3 turn_{1};
  Vec3 carried_{0};
};

}  // namespace pfx
