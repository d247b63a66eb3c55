// Shadow maps. Each face of one is the depth plane as its light sees it: the solids, and before
// them a translucent layer of glass, gas and particles.
#pragma once

#include <deque>

#include "render/particle_pass.hpp"
#include "render/scene_pass.hpp"
#include "render/shadows/clouds.hpp"
#include "render/shadows/native_faces.hpp"
#include "render/volume_pass.hpp"

namespace pfx {

class ShadowPass {
 public:
  ShadowPass(Resources& resources, const World& world, VolumePass& volumes,
             ParticlePass& particles);

  /// Draws the maps of the lighting's mapped lights; with `has_translucents`, for objects too. The
  /// clouds say where particles and gas are. Null if no shadow can be seen.
  const ShadowMaps* draw(const Snapshot& snapshot, const View& view, const Lighting& lighting,
                         const std::vector<Cloud>& clouds, bool has_translucents);

 private:
  struct Face {
    Face(Resources& resources, const Scene& scene) : solids(resources, scene, true) {}

    ScenePass solids;
    std::optional<int> stored;  ///< which drawing of the solids the atlas has
    Rect translucent_area;      ///< and where it has a translucent layer
  };

  void draw_natively(const ShadowScene& scene);
  void make_room();
  /// Without a snapshot there is no translucent layer.
  void draw_face(size_t light, size_t index, const Pose& casters, const Snapshot* snapshot);
  void store(Face& face, const Stage& stage, const Rect& area, MapHistory& history);

  Resources& resources_;
  const World& world_;
  VolumePass& volumes_;
  ParticlePass& particles_;
  NativeFaces native_;
  std::deque<Face> faces_;                           ///< six for each light
  std::vector<std::optional<Target>> translucents_;  ///< one for each light
  ShadowMaps maps_;
  std::vector<MapPlan> drawn_plans_;
};

}  // namespace pfx
