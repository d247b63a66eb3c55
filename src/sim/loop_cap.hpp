#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

namespace pfx {

struct Candidate {
  uint64_t key;
  double birth;  ///< in [0, period)
  double life;
};

/// The births that a capped emitter keeps in every period of a loop. In an order hashed from their
/// keys, each is kept if its life, wrapped round the loop, never overfills the pool.
std::unordered_set<uint64_t> choose_births(std::vector<Candidate> candidates, double period,
                                           int cap);

}  // namespace pfx
