// The whole history of one gas. It is solved as far as is asked, and only if no store has the
// answer.
#pragma once

#include <map>
#include <set>

#include "gas/solver.hpp"
#include "gas/store.hpp"

namespace pfx {

/// Gives each tick's input. Ticks must follow each other, from the first.
using GasInputs = std::function<GasInput(int64_t tick)>;

struct GasScript {
  GasSettings settings;
  double tick_rate = 60;   ///< tick k starts at k / tick_rate
  int64_t first_tick = 0;  ///< before it the box is empty; a loop starts earlier still
  int64_t loop_ticks = 0;
  /// With it, the gas goes once through a loop that starts at this tick, and then on.
  std::optional<int64_t> looped_from;
  std::function<GasInputs()> make_inputs;
  bool has_riders = false;  ///< whether flow() is to be used
};

struct HistoryOptions {
  SolverOptions solving;
  std::shared_ptr<GasStore> store;
  bool keeps_frames = false;  ///< stores all that it solves, since it will be asked again
  /// Called before each tick that is solved, with the share of the work that is done. It may throw.
  std::function<void(double)> on_tick;
};

class GasHistory {
 public:
  GasHistory(GasScript script, HistoryOptions options);
  ~GasHistory();

  /// The times that frame() will be asked for. One that the solver passes on its way to something
  /// else is stored, so that it need not start again.
  void expect(const std::vector<double>& times);

  std::shared_ptr<const GasFrame> frame(double time);

  /// A coarse velocity round the gas, from just before the time; null before the first tick.
  std::shared_ptr<const GasFrame> flow(double time);

  /// Frees the solver. With a lasting store, it first solves what is still expected.
  void rest();

 private:
  /// A tick, and a share of it in (0, 1].
  using Moment = std::pair<int64_t, float>;

  [[nodiscard]] Moment moment_of(double time) const;
  uint64_t key_of(const Moment& moment, std::string_view kind);
  std::shared_ptr<const GasFrame> solve(const Moment& moment, bool keeps);
  void run_to(const Moment& moment);
  void keep(const Moment& moment, std::string_view kind, const GasFrame& frame);
  std::shared_ptr<const GasFrame> find(const Moment& moment, std::string_view kind);
  /// What the state before a tick is steered to, if anything.
  std::optional<GasGoal> goal_before(int64_t tick);
  void begin_next_tick();
  void end_tick();

  GasScript script_;
  HistoryOptions options_;
  int64_t loop_start_;
  int64_t steered_ticks_;  ///< the last of a loop
  std::set<Moment> expected_;

  GasInputs hashed_inputs_;
  std::vector<uint64_t> chain_;  ///< for each tick, a hash of all the input up to its end

  std::unique_ptr<GasSolver> solver_;
  GasInputs inputs_;
  Moment reached_;
  std::pair<Moment, std::shared_ptr<const GasFrame>> last_;  ///< that was asked for
  std::optional<GasStore> goals_;
  std::map<int64_t, std::shared_ptr<const GasFrame>> flows_;
};

}  // namespace pfx
