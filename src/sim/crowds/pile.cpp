// Balls with friction, after Müller and others 2020: positions are corrected contact by contact, in
// small steps, and a last pass gives each contact its bounce.
#include <utility>

#include "sim/crowds/neighbors.hpp"
#include "sim/crowds/solver.hpp"

namespace pfx {
namespace {

constexpr int kPileRounds = 6;
/// Balls that overlap part by at most this share of their size in a step, so none is shot away.
constexpr float kParting = 0.05F;
/// One that touches something stays where it is, if it would move by less than this share of what
/// it falls in a tick. The share grows with friction, up to 1.
constexpr float kSleep = 0.25F;
/// Real pieces roll off each other, which balls that cannot turn do by having less friction.
constexpr float kRolling = 0.6F;
constexpr float kFooting = 6;
constexpr float kGreatestMassRatio = 20;

struct Touch {
  int32_t ball;
  int32_t other;  ///< or -1
  Wall wall;      ///< for another ball, only the normal
  float least;    ///< the distance that they keep
  float share;    ///< of each correction that `ball` makes
  float friction;
  float closing = 0;  ///< their speed towards each other, before the step
  float push = 0;     ///< the corrections so far, across the contact
  glm::vec3 grip{0};  ///< and along it
};

class PileSolver {
 public:
  PileSolver(const CrowdStep& step, int jobs)
      : step_(step),
        jobs_(jobs),
        dt_(step.substep()),
        balls_(step.members),
        moves_(balls_.size()),
        outcomes_(balls_.size(), {.stir = -1}) {}

  void advance(const std::vector<Walls>& walls) {
    for (size_t i = 0; i < balls_.size(); ++i) {
      balls_[i].velocity += balls_[i].acceleration * dt_;
      moves_[i] = (balls_[i].velocity + balls_[i].drift) * dt_;
    }
    find_touches(walls);
    for (int round = 0; round < kPileRounds; ++round) {
      std::ranges::for_each(touches_, [&](Touch& touch) { part(touch); });
    }
    for (size_t i = 0; i < balls_.size(); ++i) {
      balls_[i].position += moves_[i];
      balls_[i].velocity = moves_[i] / dt_ - balls_[i].drift;
    }
    for (const Touch& touch : touches_) {
      if (touch.push > 0) {
        rebound(touch);
      }
    }
  }

  [[nodiscard]] std::vector<Outcome> outcomes() {
    for (size_t i = 0; i < balls_.size(); ++i) {
      const Member& before = step_.members[i];
      const float fall = glm::length(before.acceleration) * step_.seconds * step_.seconds / 2;
      const bool sleeps =
          outcomes_[i].stir >= 0 && glm::distance(balls_[i].position, before.position) <
                                        kSleep * std::min(matter_of(i).friction, 1.0F) * fall;
      outcomes_[i].position = sleeps ? before.position : balls_[i].position;
      outcomes_[i].velocity = sleeps ? -before.drift : balls_[i].velocity;
      outcomes_[i].stir = sleeps ? 0 : outcomes_[i].stir;
    }
    return std::move(outcomes_);
  }

 private:
  [[nodiscard]] const Matter& matter_of(size_t i) const { return step_.matters[balls_[i].matter]; }

  [[nodiscard]] glm::vec3 between(const Touch& touch) const {
    glm::vec3 way = balls_[touch.ball].position - balls_[touch.other].position;
    way.z = step_.is_flat ? 0 : way.z;
    return way;
  }

  [[nodiscard]] bool is_blow(const Touch& touch) const {
    return touch.closing > 3 * glm::length(balls_[touch.ball].acceleration) * step_.seconds;
  }

  void add_pair(int32_t i, int32_t j) {
    const float ratio = balls_[i].size / balls_[j].size;
    const float mass = std::clamp(ratio * ratio * (step_.is_flat ? 1 : ratio),
                                  1 / kGreatestMassRatio, kGreatestMassRatio);
    Touch& touch = touches_.emplace_back(Touch{i, j});
    const float distance = glm::length(between(touch));
    const float apart = (balls_[i].size + balls_[j].size) / 2;
    touch.wall.normal = distance > 0 ? between(touch) / distance : glm::vec3(1, 0, 0);
    touch.least = std::min(apart, distance + kParting * apart);
    touch.friction = kRolling * (matter_of(i).friction + matter_of(j).friction) / 2;
    touch.closing = glm::dot(moves_[j] - moves_[i], touch.wall.normal) / dt_;
    // At rest the lower one counts as heavier, so that support passes up a pile in few rounds.
    const glm::vec3 down =
        is_blow(touch) ? glm::vec3(0) : glm::vec3(unit_or(balls_[i].acceleration, Vec3(0)));
    const float lowness = glm::dot(touch.wall.normal, down);
    const float footing = 1 + kFooting * std::abs(lowness);
    touch.share = 1 / (1 + (lowness > 0 ? mass * footing : mass / footing));
    outcomes_[i].squeeze = std::max(outcomes_[i].squeeze, 1 - distance / apart);
  }

  /// The walls come last, so that they have the last word.
  void find_touches(const std::vector<Walls>& walls) {
    places_.clear();
    for (size_t i = 0; i < balls_.size(); ++i) {
      const Member& ball = balls_[i];
      places_.emplace_back(ball.position.x, ball.position.y, step_.is_flat ? 0 : ball.position.z,
                           0.55F * ball.size + std::min(glm::length(moves_[i]), ball.size / 2));
    }
    neighbors_.find(places_, 1, jobs_);
    touches_.clear();
    for (const NeighborChunk& chunk : neighbors_.chunks()) {
      for (size_t n = 0; n < chunk.own.size(); ++n) {
        for (const int32_t other : chunk.list(n)) {
          if (other > chunk.own[n]) {
            add_pair(chunk.own[n], other);
          }
        }
      }
    }
    std::vector<Wall> near;
    for (size_t i = 0; i < balls_.size(); ++i) {
      const Member& ball = balls_[i];
      const float radius = matter_of(i).wall_radius > 0 ? matter_of(i).wall_radius : ball.size / 2;
      near.clear();
      walls[ball.matter].add_near(ball.position, radius + ball.size + glm::length(moves_[i]), near);
      for (const Wall& wall : near) {
        touches_.push_back(
            {static_cast<int32_t>(i), -1, wall, std::min(radius, wall.gap + kParting * ball.size),
             1, matter_of(i).friction, glm::dot(wall.velocity - moves_[i] / dt_, wall.normal)});
      }
    }
  }

  void part(Touch& touch) {
    const bool is_pair = touch.other >= 0;
    const glm::vec3& normal = touch.wall.normal;
    const glm::vec3 relative =
        moves_[touch.ball] - (is_pair ? moves_[touch.other] : touch.wall.velocity * dt_);
    const float distance = is_pair ? glm::dot(between(touch) + relative, normal)
                                   : touch.wall.distance(balls_[touch.ball].position) +
                                         glm::dot(moves_[touch.ball], normal);
    const float push = std::max(touch.least - distance, -touch.push);
    if (push == 0 && touch.push == 0) {
      return;
    }
    touch.push += push;
    glm::vec3 grip = touch.grip - (relative - normal * glm::dot(relative, normal));
    grip *= std::min(touch.friction * touch.push / (glm::length(grip) + 1e-30F), 1.0F);
    const glm::vec3 change = normal * push + (grip - std::exchange(touch.grip, grip));
    moves_[touch.ball] += change * touch.share;
    if (is_pair) {
      moves_[touch.other] -= change * (1 - touch.share);
    }
  }

  void rebound(const Touch& touch) {
    Member& ball = balls_[touch.ball];
    Member* other = touch.other >= 0 ? &balls_[touch.other] : nullptr;
    const glm::vec3& normal = touch.wall.normal;
    const glm::vec3 relative =
        ball.velocity + ball.drift -
        (other != nullptr ? other->velocity + other->drift : touch.wall.velocity);
    const float bounce = other != nullptr ? std::min(ball.bounce, other->bounce) : ball.bounce;
    const glm::vec3 change =
        normal * ((is_blow(touch) ? bounce * touch.closing : 0) - glm::dot(relative, normal));
    ball.velocity += change * touch.share;
    if (other != nullptr) {
      other->velocity -= change * (1 - touch.share);
    }
    for (const int32_t i : {touch.ball, touch.other}) {
      if (i >= 0) {
        outcomes_[i].blow = std::max(outcomes_[i].blow, touch.closing);
        outcomes_[i].stir = glm::length(relative);
      }
    }
  }

  const CrowdStep& step_;
  int jobs_;
  float dt_;
  std::vector<Member> balls_;
  std::vector<glm::vec3> moves_;
  std::vector<Outcome> outcomes_;
  std::vector<glm::vec4> places_;
  Neighbors neighbors_;
  std::vector<Touch> touches_;
};

}  // namespace

std::vector<Outcome> solve_pile(const CrowdStep& step, int jobs, const Cancellation& cancellation) {
  PileSolver solver(step, jobs);
  for (const std::vector<Walls>& walls : step.walls) {
    cancellation.check();
    solver.advance(walls);
  }
  return solver.outcomes();
}

}  // namespace pfx
