#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "sim/crowds/solver.hpp"
#include "sim/solve_options.hpp"

namespace pfx {

/// Solved ticks, each known by a hash of all that went into it. So a change of look finds them
/// again, and nothing stale is ever found. Any thread may use it.
class SolveMemo {
 public:
  using Outcomes = std::shared_ptr<const std::vector<Outcome>>;

  /// `repeats` says that ticks from long ago will be asked for again.
  SolveMemo(const SolveOptions& options, bool repeats);

  Outcomes solved(const CrowdStep& step, bool is_liquid,
                  const std::function<std::vector<Outcome>()>& solve);

 private:
  Outcomes recent(uint64_t key);
  void remember(uint64_t key, const Outcomes& outcomes);

  std::shared_ptr<GasStore> store_;  ///< may be null
  bool adds_to_store_;
  std::mutex mutex_;
  std::deque<std::pair<uint64_t, Outcomes>> recent_;  ///< for the copies that run a frame behind
};

}  // namespace pfx
