#pragma once

#include <string>

#include "output/sink.hpp"

namespace pfx {

struct Shard {
  int index = 1;  ///< from 1
  int count = 1;
};

/// "I/N". Throws an input Error.
Shard parse_shard(const std::string& text);

/// Lays the sequences' selected frames end to end, cuts them into runs whose lengths differ by at
/// most one, and keeps this shard's. Runs, not strides, so that each replays the blur only once.
void keep_shard(const Shard& shard, const std::vector<SequenceInfo*>& sequences);

}  // namespace pfx
