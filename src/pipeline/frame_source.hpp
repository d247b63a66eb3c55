// The one way from a loaded scene to the planes of its frames, for bakes and for random access.
#pragma once

#include "image/palette.hpp"
#include "pipeline/take.hpp"
#include "render/renderer.hpp"

namespace pfx {

struct FrameOptions {
  std::vector<PlaneKind> data;  ///< the planes to add to each frame
  bool has_color = true;        ///< without, the frames have only those
  bool particles_only = false;  ///< as in RenderSettings, and without the pixel-art look
  /// Called on the drawing thread as each frame is drawn, with the snapshot of the frame's time.
  std::function<void(int frame, const Snapshot&)> on_frame;
  /// Changes each snapshot before it is drawn.
  std::function<void(Snapshot&)> edit;
};

/// What the simulation hands to the renderer.
struct SampledScene {
  Sample sample;
  Snapshot snapshot;
  std::optional<Snapshot> at_frame;  ///< if the shutter's last sample is at another time
  std::optional<Snapshot> next;      ///< one frame later, for a plane that moves
};

/// Gives any frame of a take, in any order, with the bytes that a whole bake has. It keeps its
/// simulation and its renderer, so going on from the last frame costs only the frames between.
class FrameSource {
 public:
  /// The take must be fitted, and outlive it.
  FrameSource(Studio& studio, const Take& take, FrameOptions options = {},
              PixelType pixel_type = PixelType::u8);

  Frame frame(int number);

  // The three stages of that. Each touches only its own members, so each can have its own thread.

  /// Frames ascend. `deliver` returns false to stop.
  void simulate(const std::vector<int>& frames, const std::function<bool(SampledScene)>& deliver);
  /// Gives a frame at the last of its samples. Only the studio's own thread may call these two.
  std::optional<Frame> draw(const SampledScene& sampled);
  Renderer& renderer();
  void apply_look(Frame& frame) const;

  [[nodiscard]] const Simulation& simulation() const { return main_; }

 private:
  Snapshot snapshot(Simulation& simulation, double time, Simulation::Part part, int frame) const;

  Studio& studio_;
  const Take& take_;
  FrameOptions options_;
  PixelType pixel_type_;
  PixelArt look_;
  // Within one call each of the three only goes forward.
  Simulation main_;
  Simulation exact_ = main_;
  Simulation ahead_ = main_;
  std::optional<Renderer> renderer_;
};

}  // namespace pfx
