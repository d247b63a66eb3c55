// Baking and fitting only what a take's cache does not have. Without a cache these are the plain
// ones.
#pragma once

#include <map>

#include "pipeline/bake.hpp"

namespace pfx {

/// As bake(). The options' `on_frame` hears only of the frames that are drawn.
BakeResult bake_changed(Studio& studio, const Take& take, Sink& sink, const FrameOptions& options);

/// The framings that a job has found so far.
using Framings = std::map<uint64_t, std::vector<Framing>>;

/// As fit_takes(), and then so many times as wide.
void fit_changed(Studio& studio, std::vector<Take>& takes, Framings& known, Diagnostics& warnings,
                 float widen = 1);

/// Gives close-ups to those of the fitted takes that zoom.
void zoom_changed(Studio& studio, std::vector<Take>& takes, Framings& known);

}  // namespace pfx
