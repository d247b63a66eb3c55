#include "pipeline/shard.hpp"

#include "base/text.hpp"

namespace pfx {

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, '/');
  const int64_t index = parse_integer(parts.front()).value_or(0);
  const int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > INT32_MAX) {
    throw Error(Failure::input,
                "--shard takes I/N with I from 1 to N, such as 2/8; not '" + text + "'");
  }
  return {static_cast<int>(index), static_cast<int>(count)};
}

void keep_shard(const Shard& shard, const std::vector<SequenceInfo*>& sequences) {
  size_t total = 0;
  for (const SequenceInfo* sequence : sequences) {
    total += sequence->frames.size();
  }
  const size_t begin = total * (shard.index - 1) / shard.count;
  const size_t end = total * shard.index / shard.count;
  size_t place = 0;
  for (SequenceInfo* sequence : sequences) {
    std::vector<int> kept;
    for (const int frame : sequence->frames) {
      if (place >= begin && place < end) {
        kept.push_back(frame);
      }
      ++place;
    }
    sequence->frames = std::move(kept);
  }
}

}  // namespace pfx
