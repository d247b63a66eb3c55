// All frames in one file. Reached through OutputPattern.
#pragma once

#include <memory>

#include "output/format.hpp"
#include "output/sink.hpp"

namespace pfx {

/// `files` has one name for each colour plane.
std::unique_ptr<Sink> make_animation_sink(std::vector<fs::path> files, FileFormat format,
                                          const SequenceInfo& info, const OutputOptions& options);

}  // namespace pfx
