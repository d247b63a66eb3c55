// Sets the light for each picture of a moment: the lights, their shadow maps and the deep shadows.
#pragma once

#include "render/shadow_pass.hpp"

namespace pfx {

class LightPass {
 public:
  /// With `has_lamps`, the six-way looks will be drawn.
  LightPass(Resources& resources, const World& world, VolumePass& volumes, ParticlePass& particles,
            bool has_lamps, int jobs);

  /// Takes up a snapshot, which must last for as long as it is lit. So must its gas, if that was
  /// prepared.
  void prepare(const Snapshot& snapshot);

  /// The stage in the light of its look, until the next call. The blur layer is also drawn at
  /// moments that have nothing else, so only its own emitters shade it, besides the objects.
  Stage light(Stage stage);

 private:
  const std::vector<Cloud>& clouds(bool only_blurred);
  [[nodiscard]] std::vector<const void*> receivers(const Stage& stage) const;

  const World& world_;
  VolumePass& volumes_;
  ShadowPass shadows_;
  int jobs_;
  bool has_lit_;
  bool has_shadows_;  ///< of any kind, in the scene's own light
  std::optional<CloudMaker> cloud_maker_;

  const Snapshot* snapshot_ = nullptr;
  std::array<std::optional<std::vector<Cloud>>, 2> clouds_;  ///< all, and the blurred ones
  Lighting lighting_;
  std::optional<Lights> lights_;
  std::optional<DeepShadows> deep_shadows_;
};

}  // namespace pfx
