// Gas volumes. Their rays are marched by native vector code, in volumes/, so that every driver
// gives the same picture and none needs 3D textures; GL only blends the result.
#pragma once

#include "render/cutoff_pass.hpp"
#include "render/resources.hpp"

namespace pfx {

struct GasPicture;

class VolumePass {
 public:
  VolumePass(ShaderLibrary& shaders, const World& world, int jobs);

  [[nodiscard]] bool is_used() const;

  /// Takes up a snapshot, which must last until release().
  void prepare(const Snapshot& snapshot);
  void release() { media_.clear(); }
  [[nodiscard]] const std::vector<Medium>& media() const { return media_; }

  /// Blends the gas over the stage's target, up to the solids, if there are any. Returns what
  /// particles need to lie within it; null if nothing was drawn, or there are no particles.
  const GasLayer* draw(const Stage& stage, const Target* solids);

 private:
  void shade(const Stage& stage);
  /// They share their cutoff. With `holds_particles`, fills the layer.
  void draw_together(std::span<const Medium* const> media, const Stage& stage, const Target* solids,
                     bool holds_particles);
  void upload(const GasPicture& picture, Size size, bool with_profiles);

  ShaderLibrary& shaders_;
  const World& world_;
  int jobs_;
  bool has_particles_;
  const Snapshot* snapshot_ = nullptr;
  std::vector<Medium> media_;
  std::vector<gl::Texture> textures_;  ///< the picture's pixels and reach
  std::optional<GasLayer> layer_;
  CutoffPass cutoff_;
};

}  // namespace pfx
