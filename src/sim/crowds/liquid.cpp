// Position based fluids (Macklin and Müller 2013), in small steps. Each step moves the particles
// freely, and then apart until none is denser than at rest. All rounds are Jacobi's.
#include "base/threads.hpp"
#include "sim/crowds/solver.hpp"
#include "sim/crowds/sums.hpp"

namespace pfx {
namespace {

constexpr int kRounds = 2;
/// Lists of neighbours are kept until this share of the particles has moved so far among theirs.
constexpr float kStaleShare = 0.02F;
constexpr float kStaleDistance = 0.3F;
/// A blow that is too hard for the step presses more than this, and the rest becomes slack.
constexpr float kGreatestSqueeze = 0.08F;
/// A full correction would overshoot, since both of a pair make it.
constexpr float kRelaxation = 0.55F;

// Lengths are in particles, so that a liquid behaves alike at any scale.
constexpr float kLongestMove = 0.5F;     ///< by pressure, in one round
constexpr float kWallRadius = 0.35F;     ///< no centre comes nearer to a wall
constexpr float kWallReach = 1.5F;       ///< from here a wall adds to the density, as a layer would
constexpr float kWallDensity = 0.1135F;  ///< so much, at half a particle

// Rates are for a field of 1.
constexpr float kTension = 30000;  ///< in particles / s^2
constexpr float kAdhesion = 6000;  ///< likewise, for the square of `stickiness`
constexpr float kGrip = 8000;      ///< the same along a wall
constexpr float kViscosity = 900;  ///< in 1 / s, for the square of the field
constexpr float kLeastViscosity = 6;
constexpr Calming kCalming{110, 6};  ///< keeps a still liquid from seething
constexpr float kSlackRelease = 12;  ///< in 1 / s
constexpr float kChurn = 30;         ///< from this relative speed on, there is spray

class LiquidSolver {
 public:
  LiquidSolver(const CrowdStep& step, int jobs) : step_(step), jobs_(jobs), dt_(step.substep()) {
    for (const Member& member : step.members) {
      places_.emplace_back(member.position, member.size);
      places_.back().z = step.is_flat ? 0 : member.position.z;
    }
    // Neighbours in space become neighbours in memory.
    const std::span<const int32_t> order = neighbors_.sort(places_, 1);
    order_.assign(order.begin(), order.end());
    const std::vector<glm::vec4> unsorted = places_;
    for (size_t i = 0; i < order_.size(); ++i) {
      const Member& member = members_.emplace_back(step.members[order_[i]]);
      const Matter& matter = step.matters[member.matter];
      places_[i] = unsorted[order_[i]];
      const float viscosity = kLeastViscosity + kViscosity * matter.viscosity * matter.viscosity;
      // As with an implicit step, it never passes its neighbours' velocity.
      velocities_.emplace_back(member.velocity, viscosity / (1 + viscosity * dt_));
      outcomes_.push_back({.slack = member.slack});
    }
    moved_ = pressed_ = pushed_ = places_;
    skins_.resize(places_.size());
  }

  void advance(const std::vector<Walls>& walls) {
    if (steps_ == 0 || is_stale()) {
      last_search_ = steps_;
      neighbors_.find(places_, 1, jobs_);
      scratch_.resize(neighbors_.chunks().size());
    }
    if (steps_ == 0) {
      each_chunk([&](const NeighborChunk& chunk, Scratch& /*own*/) { find_skins(chunk); });
    }
    if (steps_++ == 0 && std::ranges::count(outcomes_, kNewborn, &Outcome::slack) > 0) {
      each_chunk([&](const NeighborChunk& chunk, Scratch& own) { allow_for_births(chunk, own); });
    }
    each_chunk([&](const NeighborChunk& chunk, Scratch& own) { move_freely(chunk, own, walls); });
    places_.swap(moved_);
    velocities_.swap(pushed_);
    for (int round = 0; round < kRounds; ++round) {
      each_chunk([&](const NeighborChunk& chunk, Scratch& own) { find_pressure(chunk, own); });
      each_chunk([&](const NeighborChunk& chunk, Scratch& own) { move_apart(chunk, own); });
    }
  }

  [[nodiscard]] std::vector<Outcome> outcomes() const {
    std::vector<Outcome> all(order_.size());
    for (size_t i = 0; i < order_.size(); ++i) {
      Outcome& outcome = all[order_[i]] = outcomes_[i];
      outcome.position = places_[i];
      outcome.position.z = step_.is_flat ? members_[i].position.z : outcome.position.z;
      outcome.velocity = velocities_[i];
      // It is the surface that throws spray.
      outcome.stir = std::clamp(outcome.stir / kChurn - 1, 0.0F, 1.0F) *
                     std::clamp(-8 * outcome.squeeze, 0.0F, 1.0F);
      outcome.squeeze = std::clamp(outcome.squeeze, 0.0F, kGreatestSqueeze);
    }
    return all;
  }

 private:
  /// What is kept for a chunk over one step.
  struct Scratch {
    std::vector<float> pair_slopes;
    std::vector<Wall> walls;
    std::array<uint32_t, NeighborChunk::kSize + 1> wall_starts{};
    PerChunk<glm::vec3> wall_slopes;

    [[nodiscard]] std::span<const Wall> walls_of(size_t n) const {
      return std::span(walls).subspan(wall_starts[n], wall_starts[n + 1] - wall_starts[n]);
    }
  };

  template <class Work>
  void each_chunk(Work work) {
    parallel_for(scratch_.size(), jobs_,
                 [&](size_t c) { work(neighbors_.chunks()[c], scratch_[c]); });
  }

  [[nodiscard]] bool is_stale() const {
    const float limit = kStaleDistance / (dt_ * static_cast<float>(steps_ - last_search_ + 1));
    const auto count =
        std::ranges::count_if(outcomes_, [&](const Outcome& o) { return o.stir > limit; });
    return static_cast<float>(count) > kStaleShare * static_cast<float>(outcomes_.size());
  }

  void crowding(const NeighborChunk& chunk, Scratch& own, PerChunk<Crowding>& sums) const {
    own.pair_slopes.resize(std::max<size_t>(own.pair_slopes.size(), chunk.starts.back()));
    sum_crowding(chunk, places_.data(), step_.is_flat, own.pair_slopes.data(), sums);
  }

  void allow_for_births(const NeighborChunk& chunk, Scratch& own) {
    PerChunk<Crowding> sums;
    crowding(chunk, own, sums);
    for (size_t n = 0; n < chunk.own.size(); ++n) {
      const auto is_new = [&](int32_t other) { return members_[other].slack == kNewborn; };
      if (const int32_t i = chunk.own[n]; is_new(i) || std::ranges::any_of(chunk.list(n), is_new)) {
        outcomes_[i].slack = std::max(sums[n].density - 1, 0.0F);
      }
    }
  }

  /// Tension is a stress in the surface, which pulls along it (Lafaurie and others 1994). Besides,
  /// all particles attract each other a little, which keeps sheets and strands whole. With that
  /// alone they would jam, and a blob would keep its corners.
  void find_skins(const NeighborChunk& chunk) {
    constexpr float kAlong = 0.75F;  // with all of it, the surface would seethe
    PerChunk<glm::vec4> sums;
    sum_exposure(chunk, places_.data(), step_.is_flat, sums);
    for (size_t n = 0; n < chunk.own.size(); ++n) {
      const int32_t i = chunk.own[n];
      const float lean = glm::length(glm::vec3(sums[n]));
      const float at_edge = std::clamp(4 * lean - 0.12F, 0.0F, 1.0F);
      const float in_sheet = std::clamp(2.4F - 4 * sums[n].w, 0.0F, 1.0F);
      const Matter& matter = step_.matters[members_[i].matter];
      const float tension = kTension * matter.surface_tension * places_[i].w;
      const float cohesion = 0.2F + 5 * matter.viscosity * in_sheet;
      skins_[i] = {glm::vec3(sums[n]) * (std::sqrt(tension * at_edge * kAlong) / (lean + 1e-20F)),
                   tension * (std::max(at_edge, in_sheet) + cohesion)};
    }
  }

  /// Draws a particle to the walls that it is near, and slows it along them.
  void cling(int32_t i, std::span<const Wall> walls, glm::vec3& velocity) {
    const float size = places_[i].w;
    const float stickiness = step_.matters[members_[i].matter].stickiness;
    const float drag = velocities_[i].w / 3 * dt_;
    const float grip = kGrip * stickiness * stickiness * size * dt_;
    for (const Wall& wall : walls) {
      const glm::vec3 relative = velocity - wall.velocity;
      const float outward = glm::dot(relative, wall.normal);
      if (wall.gap > size && wall.gap + outward * dt_ <= size) {
        outcomes_[i].blow = std::max(outcomes_[i].blow, -outward);
      }
      const float nearness = std::min(kWallReach - wall.gap / size, 1.0F);
      if (nearness > 0 && !wall.is_twin) {
        const glm::vec3 slip = relative - wall.normal * outward;
        const float braking = drag + grip / (glm::length(slip) + 1e-30F);
        velocity -= slip * std::min(braking * nearness * nearness, 1.0F);
        velocity -= wall.normal * (kAdhesion * stickiness * stickiness * size * nearness * dt_);
      }
    }
  }

  static glm::vec3 held_out(glm::vec3 place, float size, std::span<const Wall> walls) {
    const auto hold = [&](const Wall& wall) {
      const float least = std::min(kWallRadius * size, wall.gap + 0.05F * size);
      place += wall.normal * std::max(least - wall.distance(place), 0.0F);
    };
    // In a corner, each wall may push it into another.
    for (size_t round = 0; round < std::min<size_t>(walls.size(), 3); ++round) {
      std::ranges::for_each(walls, hold);
    }
    // What is pinched is not pressed through the wall that stands still.
    for (const Wall& wall : walls.first(walls.size() > 1 ? walls.size() : 0)) {
      if (wall.velocity == glm::vec3(0)) {
        hold(wall);
      }
    }
    return place;
  }

  void move_freely(const NeighborChunk& chunk, Scratch& own, const std::vector<Walls>& walls) {
    PerChunk<Dragging> sums;
    sum_dragging(chunk, places_.data(), velocities_.data(), skins_.data(), kCalming, step_.is_flat,
                 sums);
    own.walls.clear();
    for (size_t n = 0; n < chunk.own.size(); ++n) {
      const int32_t i = chunk.own[n];
      const Member& member = members_[i];
      const glm::vec3 place(places_[i]);
      const float size = places_[i].w;
      glm::vec3 velocity =
          glm::vec3(velocities_[i]) +
          (member.acceleration + glm::vec3(sums[n].shear) + glm::vec3(sums[n].pull)) * dt_;
      const float travel = glm::length(velocity + member.drift) * dt_;
      walls[member.matter].add_near({place.x, place.y, step_.is_flat ? member.position.z : place.z},
                                    travel + kWallReach * size, own.walls);
      own.wall_starts[n + 1] = static_cast<uint32_t>(own.walls.size());
      cling(i, own.walls_of(n), velocity);
      const glm::vec3 free = place + (velocity + member.drift) * dt_;
      const glm::vec3 held = held_out(free, size, own.walls_of(n));
      moved_[i] = {held, size};
      pushed_[i] = {velocity + (held - free) / dt_, velocities_[i].w};
      outcomes_[i].stir = std::sqrt(sums[n].pull.w) / size;
      outcomes_[i].slack += std::max(outcomes_[i].squeeze - kGreatestSqueeze, 0.0F);
      outcomes_[i].slack /= 1 + kSlackRelease * dt_;
    }
  }

  void find_pressure(const NeighborChunk& chunk, Scratch& own) {
    PerChunk<Crowding> sums;
    crowding(chunk, own, sums);
    for (size_t n = 0; n < chunk.own.size(); ++n) {
      const int32_t i = chunk.own[n];
      const glm::vec3 place(places_[i]);
      const float per_size = 1 / places_[i].w;
      Crowding& sum = sums[n];
      own.wall_slopes[n] = glm::vec3(0);
      for (const Wall& wall : own.walls_of(n)) {
        const float nearness =
            std::clamp(kWallReach - wall.distance(place) * per_size, 0.0F, 1.25F);
        const float weight = wall.is_twin ? 0 : kWallDensity * nearness * nearness;
        sum.density += weight * nearness;
        own.wall_slopes[n] -= wall.normal * (3 * weight * per_size);
      }
      // A wall pushes back as a mirrored particle would, with the same pressure.
      const glm::vec3 slope = sum.slope + own.wall_slopes[n];
      const float give = glm::dot(slope, slope) + sum.squares +
                         glm::dot(own.wall_slopes[n], own.wall_slopes[n]) +
                         0.01F * per_size * per_size;
      outcomes_[i].squeeze = sum.density - 1 - outcomes_[i].slack;
      pressed_[i] = {place, kRelaxation * std::max(outcomes_[i].squeeze, 0.0F) / give};
    }
  }

  void move_apart(const NeighborChunk& chunk, const Scratch& own) {
    PerChunk<glm::vec4> moves;
    sum_pressure(chunk, pressed_.data(), own.pair_slopes.data(), moves);
    for (size_t n = 0; n < chunk.own.size(); ++n) {
      const int32_t i = chunk.own[n];
      const glm::vec3 place(places_[i]);
      const float size = places_[i].w;
      glm::vec3 move = glm::vec3(moves[n]) - own.wall_slopes[n] * (2 * pressed_[i].w);
      if (const float most = kLongestMove * size; glm::dot(move, move) > most * most) {
        move *= most / glm::length(move);
      }
      const glm::vec3 held = held_out(place + move, size, own.walls_of(n));
      places_[i] = {held, size};
      velocities_[i] += glm::vec4((move + (held - (place + move))) / dt_, 0);
    }
  }

  const CrowdStep& step_;
  int jobs_;
  float dt_;
  int steps_ = 0;
  int last_search_ = 0;
  Neighbors neighbors_;
  std::vector<Scratch> scratch_;
  std::vector<int32_t> order_;  ///< each one's index in the step
  std::vector<Member> members_;
  std::vector<Outcome>
      outcomes_;  ///< until the end, `stir` is the speed among neighbours, in sizes
  std::vector<glm::vec4> places_;
  std::vector<glm::vec4> velocities_;
  std::vector<glm::vec4> skins_;
  std::vector<glm::vec4> moved_;   ///< the next places, while the present ones are still read
  std::vector<glm::vec4> pushed_;  ///< and the next velocities
  std::vector<glm::vec4> pressed_;
};

}  // namespace

std::vector<Outcome> solve_liquid(const CrowdStep& step, int jobs,
                                  const Cancellation& cancellation) {
  LiquidSolver solver(step, jobs);
  for (const std::vector<Walls>& walls : step.walls) {
    cancellation.check();
    solver.advance(walls);
  }
  return solver.outcomes();
}

}  // namespace pfx
