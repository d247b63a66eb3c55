// What is worked out once for each emitter, before the first tick, and never changes.
#pragma once

#include <unordered_set>

#include "base/cancellation.hpp"
#include "base/progress.hpp"
#include "sim/forces/force.hpp"
#include "sim/limits.hpp"
#include "sim/schedule.hpp"
#include "sim/shape.hpp"
#include "sim/shell.hpp"
#include "sim/solve_options.hpp"

namespace pfx {

struct SimSettings {
  /// How long before time 0 the first sample may be. Loops and warm-up are steady from then on.
  double lead_in = 0;
  /// The time of the last sample, for limits; nothing if it is to run until the effect ends.
  std::optional<double> end;
  int jobs = 1;
  Limits limits;
  Cancellation cancellation;
  OnProgress on_progress = ignore_progress;
  SolveOptions solving;
  /// For estimates: particles of liquids and piles pass through each other, which takes no solve.
  bool has_loose_crowds = false;
};

struct ChildLink {
  const SubEmitter* spec;
  size_t emitter;
  uint64_t stream;
};

struct BoundObject {
  const Instance<Object>* instance;
  std::shared_ptr<const Shell> shell;  ///< of a model, at rest
};

struct Program {
  const World* world;
  const Instance<Emitter>* instance;
  const Emitter* spec;
  bool two_dimensional;
  ShapeSampler shape;

  std::vector<Schedule> schedules;
  std::vector<BoundForce> forces;
  std::vector<BoundObject> colliders;
  std::vector<ChildLink> children;
  const BeamInstance* beam = nullptr;  ///< that it stands for, or is born along

  /// From a birth until the last of its descendants and their trails is gone, at most.
  double reach = 0;
  double frame_time = 0;    ///< of the flipbook, after a loop's nudge
  double repeat = 0;        ///< likewise
  double head_start = 0;    ///< the largest `start_age`
  int path_points = 0;      ///< kept for each particle's trail
  double path_step = 0;     ///< the seconds between them
  int path_stride = 1;      ///< where the path is straight, only every so many points are drawn
  bool ballistic = true;    ///< only gravity and one drag for all act on it
  bool kinematic = false;   ///< needs Pool::motion
  bool tinted = false;      ///< needs Pool::tint
  bool rolls = false;       ///< needs Pool::roll
  bool oriented = false;    ///< needs Pool::orientation
  bool brakes = false;      ///< needs Pool::spin
  bool is_crowded = false;  ///< its particles push each other
  /// They do, or those of an emitter that it descends from. Such motion never repeats by itself.
  bool is_chaotic = false;
  /// Its scale changes, and each particle's lengths, speeds and forces keep that of its birth.
  bool scaled_by_birth = false;

  std::vector<glm::vec3> pool_sites;  ///< of a liquid's pool, in the emitter's frame

  /// In a loop, the keys of the births that `max_particles` lets through.
  std::optional<std::unordered_set<uint64_t>> kept;
  /// With a looping section, those of its births that it does not. Others come as there is room.
  std::unordered_set<uint64_t> left_out;

  [[nodiscard]] double local_time(double time) const {
    return world->local_time(instance->scope, time);
  }
  /// The time at which keyframes are read for a birth.
  [[nodiscard]] double birth_time(double time) const;
  /// From the space in which its particles are stored to the world.
  [[nodiscard]] Transform to_world(double time) const {
    return spec->space == Space::local ? world->transform(instance->node, time) : Transform();
  }
  [[nodiscard]] MovingFrame moving_space(double time) const {
    return spec->space == Space::local ? world->moving_frame(instance->node, time) : MovingFrame();
  }
  /// How long a dead particle stays, for its trail.
  [[nodiscard]] double linger() const {
    return spec->has_trail(TrailType::path) ? spec->trail->duration : 0;
  }
  /// What a particle counts as, against the limit.
  [[nodiscard]] double weight() const {
    return (spec->liquid || spec->piles() ? 8 : 1) + path_points / 2.0;
  }
};

/// Emitters whose particles push each other: all the liquids, or all that pile.
struct Crowd {
  bool is_liquid;
  bool is_flat;
  double pace;  ///< of its solver's clock
  std::vector<size_t> emitters;
};

class SolveMemo;

struct Programs {
  std::vector<Program> all;   ///< one for each of World::emitters()
  std::vector<size_t> order;  ///< parents before their sub-emitters
  std::vector<Crowd> crowds;
  std::shared_ptr<SolveMemo> memo;
  double tick_rate = 120;
  double begin = 0;  ///< nothing is born earlier

  /// Some emitters, and all that their particles depend on: ancestors, and the rest of a crowd.
  [[nodiscard]] std::vector<bool> with_causes(std::vector<bool> emitters) const;
};

/// Throws an input Error if the scene passes a limit. Notes what a loop has nudged.
Programs compile(const World& world, const SimSettings& settings, Diagnostics& notes);

}  // namespace pfx
