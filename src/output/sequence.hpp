// One file a frame. Reached through OutputPattern.
#pragma once

#include "output/pattern.hpp"

namespace pfx {

std::unique_ptr<Sink> make_sequence_sink(const OutputPattern& pattern, const SequenceInfo& info);

/// Whether the frame's files are whole, and hold the record that the sink would write.
bool frame_is_done(const OutputPattern& pattern, const SequenceInfo& info, int frame);

}  // namespace pfx
