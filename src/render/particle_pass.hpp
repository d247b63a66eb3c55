// The emitters of a scene, as plan_draws() orders them. Objects hide particles. Of particles, only
// solid meshes hide each other, and a liquid lies before what is drawn later and is farther away.
#pragma once

#include "render/cutoff_pass.hpp"
#include "render/liquid_pass.hpp"
#include "render/particles/mesh_painter.hpp"
#include "render/particles/ribbon_painter.hpp"
#include "render/particles/sprite_painter.hpp"

namespace pfx {

class ParticlePass {
 public:
  ParticlePass(Resources& resources, const World& world);

  /// `backdrop` is the background, if it is kept out of the target. Returns the number of draw
  /// calls.
  int draw(const Snapshot& snapshot, const Stage& stage, Target* backdrop = nullptr);

  /// Whether native code can draw all on that stage that covers what is behind it.
  [[nodiscard]] bool covers_natively(const Snapshot& snapshot, const Stage& stage) const;

 private:
  /// What an emitter is drawn with.
  struct Kit {
    std::optional<Material> heads;
    std::optional<Material> ribbons;
    std::optional<MeshPainter> meshes;
    std::optional<RibbonSegments> segments;  ///< of the picture being drawn
  };

  int draw_one(const ParticleDraw& draw, const DrawPlan& plan, const Snapshot& snapshot,
               const Stage& stage);
  /// `is_shared` picks the one that is kept over a whole picture.
  const gl::Texture& mesh_depth(Size size, bool is_shared);
  SharedDepth& solids(const Snapshot& snapshot, const View& view);

  const World& world_;
  ShaderLibrary& shaders_;
  std::vector<Kit> kits_;
  int piles_ = 0;  ///< the emitters whose meshes hide each other's
  SpritePainter sprites_;
  DistortionPass distortion_;
  CutoffPass cutoff_;
  LiquidPass liquids_;
  std::optional<SharedDepth> solids_;  ///< of the picture being drawn
  std::array<std::vector<std::unique_ptr<gl::Texture>>, 2>
      mesh_depths_;  ///< for each size of target
};

}  // namespace pfx
