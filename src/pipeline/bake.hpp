// Runs a take through simulation, drawing and a sink, with the three stages overlapped.
#pragma once

#include "pipeline/frame_source.hpp"

namespace pfx {

/// What a bake tells of a frame besides its pixels.
struct FrameFacts {
  uint32_t particles = 0;
  std::string symptoms;  ///< of its things
};

FrameFacts facts_of(const Take& take, const Snapshot& snapshot);

struct BakeResult {
  size_t peak_particles = 0;
  int peak_particle_draws = 0;
  // Seconds spent in each stage. They overlap, so together they may exceed the whole.
  double start_seconds = 0;
  double simulate_seconds = 0;
  double draw_seconds = 0;
  double write_seconds = 0;
  uint64_t particle_steps = 0;
  size_t cached_frames = 0;  ///< that were not drawn
  SymptomWatch symptoms;

  void note(const Take& take, int frame, const FrameFacts& facts);
};

/// Writes the take's `info.frames` to the sink. The caller finishes the sink.
BakeResult bake(Studio& studio, const Take& take, Sink& sink, const FrameOptions& options = {});

}  // namespace pfx
