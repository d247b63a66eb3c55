// Gas volumes. Their rays are marched by native vector code, in volumes/, so that every driver
// gives the same picture and none needs 3D textures; GL only blends the result.
#pragma once

#include "render/resources.hpp"
#include "render/stage.hpp"

namespace pfx {

struct Medium;
struct GasPicture;

class VolumePass {
 public:
  VolumePass(ShaderLibrary& shaders, const World& world, int jobs);
  ~VolumePass();

  /// Takes up a snapshot, which must outlive the next draw(). Adds its fire to `lights`, if given.
  void prepare(const Snapshot& snapshot, std::vector<LightPose>* lights = nullptr);

  /// Blends the gas over the stage's target, up to the solids, if there are any. Returns what
  /// particles need to lie within it; null if nothing was drawn, or there are no particles.
  const GasLayer* draw(const Stage& stage, const Target* solids);

 private:
  void shade(const Stage& stage);
  void upload(const GasPicture& picture, Size size);

  ShaderLibrary& shaders_;
  const World& world_;
  int jobs_;
  bool has_particles_;
  const Snapshot* snapshot_ = nullptr;
  std::vector<Medium> media_;
  std::vector<gl::Texture> textures_;  ///< the picture's pixels and reach
  std::optional<GasLayer> layer_;
};

}  // namespace pfx
