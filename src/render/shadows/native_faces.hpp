// Shadow maps that native code draws. It takes solids with no holes or glass, and the particles
// that it can draw elsewhere.
#pragma once

#include "render/particle_pass.hpp"

namespace pfx {

struct ShadowScene {
  const Pose& pose;
  const Snapshot* snapshot;  ///< without it there is no translucent layer
  const std::vector<Bulk>& bulks;
  const View& view;  ///< the camera's
};

class NativeFaces {
 public:
  NativeFaces(Resources& resources, ParticlePass& particles)
      : resources_(resources), particles_(particles) {}

  /// Without a snapshot there is no translucent layer.
  [[nodiscard]] bool can_draw(const Pose& pose, const Snapshot* snapshot, const View& view);

  /// Brings a light's map up to date.
  void draw(size_t light, const ShadowScene& scene, ShadowMaps& maps);

  /// The maps no longer have what was stored.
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
  /// Where they differ.
  static Rect changes(const View& view, const std::vector<Caster>& casters,
                      const std::vector<Caster>& before);
  static void draw_solids(const View& view, const std::vector<Caster>& casters, const Rect& area,
                          Raster& raster);
  /// Stores the area, and wherever the translucent layer is or was, as far as it is `known`.
  /// Returns all that, in the face's texels.
  Rect finish_face(const View& view, const ShadowScene& scene, const Rect& known, Rect area,
                   int fineness, Size corner, Face& face, Raster& map);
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
