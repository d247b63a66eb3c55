// Runs a take through simulation, drawing and a sink, with the three stages overlapped.
#pragma once

#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

struct BakeOptions {
  std::vector<PlaneKind> data;  ///< the planes to add to each frame
  bool has_color = true;        ///< without, the frames have only those
  bool particles_only = false;  ///< as in RenderSettings, and without the pixel-art look
  /// Called on the caller's thread as each frame is drawn, with the snapshot of the frame's time.
  std::function<void(int frame, const Snapshot&)> on_frame;
  /// Changes each snapshot before it is drawn.
  std::function<void(Snapshot&)> edit;
};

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
BakeResult bake(Studio& studio, const Take& take, Sink& sink, const BakeOptions& options = {});

/// Keeps the frames, in order.
struct MemorySink : Sink {
  std::vector<Frame> frames;

  void write(Frame frame) override { frames.push_back(std::move(frame)); }
  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }
};

}  // namespace pfx
