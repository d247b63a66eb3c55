// Data planes, such as motion vectors. Each pixel gets the mean of what shows there.
#pragma once

#include "render/particle_pass.hpp"
#include "render/readback.hpp"
#include "render/scene_pass.hpp"
#include "render/volume_pass.hpp"

namespace pfx {

class PlanePass {
 public:
  PlanePass(Resources& resources, const Scene& scene, const FrameScale& framing,
            VolumePass& volumes, ParticlePass& particles, bool shows_objects);

  /// `next` is needed for a plane that moves.
  Plane draw(PlaneKind kind, const Snapshot& now, const Snapshot* next);

 private:
  ImageF resolve(bool is_mean);

  Resources& resources_;
  FrameScale framing_;
  VolumePass& volumes_;
  ParticlePass& particles_;
  bool shows_objects_;
  ScenePass objects_;  ///< its own, as the colour's may be supersampled
  Target sums_;
  PlaneReader reader_;
};

}  // namespace pfx
