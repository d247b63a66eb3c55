// Turns snapshots into frames. Everything here runs on the thread that owns the GL context.
#pragma once

#include <memory>

#include "image/alpha.hpp"
#include "render/studio.hpp"
#include "sim/snapshot.hpp"
#include "world/world.hpp"

namespace pfx {

struct RenderSettings {
  /// Of the frame. The scene's picture, overlays and bloom too, is scaled evenly about its centre
  /// to fit; spare width or height shows more world.
  Size size{256, 256};
  ExportSettings output;
  /// For measuring where the effect is: leaves out the background and overlays, and draws every
  /// object but the shadow catchers as a holdout. Gas is drawn roughly.
  bool particles_only = false;
  std::vector<PlaneKind> data{};  ///< a plane with a look must be named here
  bool has_color = true;          ///< without, finish() gives no plane
};

/// Draws one scene. For each frame the calls are:
///
///     blur_pass()...  draw()  [blur_pass()...  draw()]...  finish()  [data_plane()]...
///
/// with snapshots in ascending time. Several draws are averaged, for shutter blur.
class Renderer {
 public:
  Renderer(Studio& studio, const World& world, const RenderSettings& settings);
  ~Renderer();

  /// Empties the trail buffer, before passes that do not follow on from the last one.
  void reset_blur();

  /// One stored pass of the accumulation blur. Only the pose and the emitters with `blur: true`
  /// need be in the snapshot.
  void blur_pass(const Snapshot& snapshot);

  /// Adds one picture to the frame. `blur_phase` is the part of a pass that has gone by since the
  /// last blur_pass(); it is exactly 0 if that pass was at this snapshot's time.
  void draw(const Snapshot& snapshot, double blur_phase);

  /// Applies post to the mean of the draws, adds the last one's overlays, and reads it back.
  Frame finish();

  /// `next` is the snapshot one frame later, for a plane that moves. A particle that is not in it
  /// keeps its velocity.
  Plane data_plane(PlaneKind kind, const Snapshot& now, const Snapshot* next = nullptr);

  /// The most draw calls that the particles of one picture have taken.
  [[nodiscard]] int peak_particle_draws() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pfx
