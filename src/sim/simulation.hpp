// Advances all emitters together at a fixed timestep. No GL.
#pragma once

#include "sim/crowds/crowd.hpp"
#include "sim/loop_cap.hpp"
#include "sim/program.hpp"
#include "sim/snapshot.hpp"
#include "sim/volumes/binding.hpp"

namespace pfx {

/// Births so far, by what became of them.
struct BirthCount {
  uint64_t born = 0;
  uint64_t dropped = 0;  ///< by `max_particles`
};

/// A copy goes on independently, so a fresh simulation serves as the start of several runs. Copies
/// share their gas, so only one thread may use them at a time.
class Simulation {
 public:
  /// The world must outlive it. Throws an input Error if the scene passes a limit, now or in a
  /// later call. Notes what a loop has nudged.
  Simulation(const World& world, const SimSettings& settings, Diagnostics& notes);

  enum class Part { everything, all_but_gas, blurred_emitters };

  /// The scene at a time. Sampling changes nothing that a later sample shows. Times should
  /// ascend: going back past a tick starts again from the beginning.
  Snapshot sample(double time, Part part = Part::everything);

  /// Nothing is born before this time.
  [[nodiscard]] double begin() const { return programs_->begin; }
  /// The time by which every particle is surely gone; kNever if an emitter never stops.
  [[nodiscard]] double latest_end() const;

  /// An estimate of how many may live at once.
  [[nodiscard]] double most_particles() const;

  /// Runs until nothing is left, or past `give_up`. Returns for each emitter the time at which its
  /// last particle or trail was gone: -kNever if it had none, kNever if it is not yet known.
  std::vector<double> run_out(double give_up);

  [[nodiscard]] const GasRuns& gas() const { return gas_; }

  [[nodiscard]] BirthCount births(size_t emitter) const;
  /// The sum, over the ticks so far, of the particles that were alive or not yet removed.
  [[nodiscard]] uint64_t particle_steps() const { return particle_steps_; }

 private:
  struct EmitterState {
    Pool pool;
    std::vector<int64_t> cursors;
    uint64_t next_id = 0;
    uint64_t born = 0;
    double last_death = -kNever;
    bool active = true;
    Firmness firmness;  ///< of the crowd that it is the first of
  };
  using State = std::vector<EmitterState>;

  /// Listens to one emitter's births, which then do not happen.
  struct Census {
    size_t emitter;
    LoopedSpan span;
    std::vector<Candidate> births;
  };

  /// With `is_feeder` it has no volumes, and runs only the emitters that feed them.
  Simulation(const World& world, SimSettings settings, Diagnostics& notes, bool is_feeder);

  void restart();
  void choose_loop_births(Programs& programs);
  void tick(Census* census = nullptr);
  [[nodiscard]] Step step_to(double until) const;
  void run_step(State& state, double until, Census* census) const;
  /// Calls work(crowd, parts) for each that runs, with each part's triggers from the list.
  template <class Work>
  void for_crowds(State& state, std::vector<std::vector<Trigger>>& triggers, Work work) const;
  /// Runs up to the time, which it moves onto a tick that it is at. `between` may hold the result.
  const State& run_to(double& time, State& between);
  /// In a loop: the pools of the chaotic emitters. See crowds/laps.hpp.
  std::vector<Pool> sample_laps(double phase, int64_t number);
  [[nodiscard]] double time_of(int64_t tick) const;
  [[nodiscard]] bool is_spent(size_t emitter) const;

  const World* world_;
  SimSettings settings_;
  bool is_feeder_;
  std::shared_ptr<const Programs> programs_;
  GasRuns gas_;
  std::vector<bool> running_;  ///< for each emitter
  State state_;
  int64_t tick_ = 0;  ///< the state is that of this tick's time
  int64_t first_tick_ = 0;
  uint64_t particle_steps_ = 0;
  /// In a loop, these run the chaotic emitters instead, each a period after the last.
  std::vector<Simulation> laps_;
};

}  // namespace pfx
