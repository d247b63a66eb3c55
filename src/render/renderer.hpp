// Turns snapshots into frames. Everything here runs on the thread that owns the GL context.
#pragma once

#include <memory>

#include "gl/context.hpp"
#include "image/alpha.hpp"
#include "sim/snapshot.hpp"
#include "world/world.hpp"

namespace pfx {

/// What the scenes of a batch share: shaders and buffers. The context must outlive it.
class RenderCache {
 public:
  explicit RenderCache(const gl::Context& context);
  ~RenderCache();

  struct Contents;
  Contents& contents() { return *contents_; }

 private:
  std::unique_ptr<Contents> contents_;
};

struct RenderSettings {
  /// Of the frame. The scene's picture, overlays and bloom too, is scaled evenly about its centre
  /// to fit; spare width or height shows more world.
  Size size{256, 256};
  ExportSettings output;
  /// For measuring where the effect is: leaves out the background and overlays, and draws every
  /// object as a holdout.
  bool particles_only = false;
};

/// Draws one scene. For each frame the calls are:
///
///     blur_pass()...  draw()  [blur_pass()...  draw()]...  finish()  [motion()]  [normals()]
///
/// with snapshots in ascending time. Several draws are averaged, for shutter blur.
class Renderer {
 public:
  Renderer(RenderCache& cache, const World& world, const RenderSettings& settings);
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

  /// `next` is the snapshot one frame later. A particle that is not in it keeps its velocity.
  Plane motion(const Snapshot& now, const Snapshot& next);
  Plane normals(const Snapshot& snapshot);

  /// The most draw calls that the particles of one picture have taken.
  [[nodiscard]] int peak_particle_draws() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pfx
