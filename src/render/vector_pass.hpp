// Motion vectors and normals. Each pixel gets the mean of what shows there, by how much it shows.
#pragma once

#include "render/particle_pass.hpp"
#include "render/scene_pass.hpp"

namespace pfx {

class VectorPass {
 public:
  VectorPass(Resources& resources, const Scene& scene, const FrameScale& framing,
             ParticlePass& particles, bool shows_objects);

  /// The motion to `next`, or with null, the normals.
  Plane draw(const Snapshot& now, const Snapshot* next);

 private:
  Resources& resources_;
  FrameScale framing_;
  ParticlePass& particles_;
  bool shows_objects_;
  ScenePass objects_;  ///< its own, as the colour's may be supersampled
  Target sums_;
  Target plane_;
};

}  // namespace pfx
