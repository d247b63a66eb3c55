// Shadow maps that native code draws. It takes solids with no holes or glass, and the particles
// that it can draw elsewhere.
#pragma once

#include "render/particle_pass.hpp"

namespace pfx {

class NativeFaces {
 public:
  NativeFaces(Resources& resources, ParticlePass& particles)
      : resources_(resources), particles_(particles) {}

  /// Without a snapshot there is no translucent layer.
  [[nodiscard]] bool can_draw(const Pose& pose, const Snapshot* snapshot, const View& view);

  /// Brings a light's map up to date. Returns where it has changed, in the atlas.
  Rect draw(size_t light, const ShadowMaps& maps, const Pose& pose, const Snapshot* snapshot,
            Raster& atlas);

  /// The atlas no longer has what was stored.
  void forget() { lights_.clear(); }

 private:
  struct Caster {
    std::shared_ptr<const Meshes> meshes;
    glm::mat4 to_world;
    Bounds3 bounds;

    bool operator==(const Caster& other) const {
      return meshes == other.meshes && to_world == other.to_world;
    }
  };

  struct Face {
    std::shared_ptr<Raster> solids;
    Rect translucent_area;
  };

  struct LightsMap {
    MapPlan plan;
    int top = 0;
    std::vector<Caster> casters;
    std::array<Face, 6> faces;
  };

  std::vector<Caster> casters_of(const Pose& pose);
  /// Returns the area that it drew anew. `before` is null if the raster holds nothing yet.
  static Rect draw_solids(const View& view, const std::vector<Caster>& casters,
                          const std::vector<Caster>* before, Raster& raster);
  Target& layer_for(Size size);

  Resources& resources_;
  ParticlePass& particles_;
  std::vector<LightsMap> lights_;
  std::vector<Caster> objects_;  ///< also those that cast no shadow
  /// What a light that moves draws is of no use later, so all such share these.
  std::map<std::array<int, 3>, std::shared_ptr<Raster>> shared_;
  std::map<std::array<int, 2>, Target> layers_;
};

}  // namespace pfx
