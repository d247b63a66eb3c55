// Gas volumes. Their rays are marched by native vector code, in volumes/, so that every driver
// gives the same picture and none needs 3D textures; GL only blends the result.
#pragma once

#include "render/cutoff_pass.hpp"
#include "render/renderer.hpp"
#include "render/resources.hpp"
#include "render/volumes/media.hpp"

namespace pfx {

class VolumePass {
 public:
  VolumePass(ShaderLibrary& shaders, const World& world, const RenderSettings& settings, int jobs);

  [[nodiscard]] bool is_used() const;

  /// Takes up a snapshot, which must last until release(). What was found for the last one is kept
  /// if the gas is the same.
  void prepare(const Snapshot& snapshot);
  void release();
  [[nodiscard]] std::span<const Medium> media() const {
    return snapshot_ != nullptr ? now_.all() : std::span<const Medium>();
  }

  /// Blends the gas over the stage's target, up to the solids, if there are any. Returns what
  /// particles need to lie within it; null if nothing was drawn, or there are no particles.
  const GasLayer* draw(const Stage& stage, const Target* solids);

 private:
  void shade(const Stage& stage);
  void light(const Stage& stage, std::span<Medium* const> seen);
  GasTrace trace_for(std::span<const Medium* const> media, const Stage& stage, const Target* solids,
                     bool keeps) const;
  /// They share their cutoff. With `holds_particles`, fills the layer.
  void draw_together(std::span<const Medium* const> media, const Stage& stage, const Target* solids,
                     bool holds_particles);
  void track(const Stage& stage, std::vector<GasBand>& motion);
  void upload(const std::vector<GasBand>& bands, Size size, bool with_layer);

  ShaderLibrary& shaders_;
  const World& world_;
  FrameScale frame_;
  bool has_planes_;  ///< so that a view is drawn more than once
  bool is_rough_;
  int jobs_;
  bool has_particles_;
  const Snapshot* snapshot_ = nullptr;
  GasMedia now_;
  GasMedia next_;                          ///< which a motion pass has looked at
  std::optional<CloudMaker> cloud_maker_;  ///< if there are several volumes
  std::vector<gl::Texture> textures_;      ///< the picture's pixels and reach
  std::optional<GasLayer> layer_;
  CutoffPass cutoff_;
};

}  // namespace pfx
