// The emitters of a scene, in their order. Objects hide particles, and particles hide nothing.
#pragma once

#include "render/distortion_pass.hpp"
#include "render/particles/mesh_painter.hpp"
#include "render/particles/sprite_painter.hpp"

namespace pfx {

class ParticlePass {
 public:
  ParticlePass(Resources& resources, const World& world);

  /// Draws the emitters that belong in the stage's output: those with `blur: true` in the blur
  /// layer and not in the colour. `backdrop` is the background, if it is kept out of the target.
  /// Returns the number of draw calls.
  int draw(const Snapshot& snapshot, const Stage& stage, Target* backdrop = nullptr);

  [[nodiscard]] bool has_blur() const;
  [[nodiscard]] bool has_lit() const;
  /// Whether any emitter changes what is behind it other than by covering it or adding to it.
  [[nodiscard]] bool acts_on_backdrop() const;

 private:
  /// A visible emitter.
  struct Source {
    const Emitter& emitter;
    size_t index;                   ///< in the snapshot
    std::optional<Material> heads;  ///< of its sprites or meshes
    std::optional<Material> ribbons;
    std::optional<MeshPainter> meshes;
  };

  void draw_source(Source& source, const Snapshot& snapshot, const Stage& stage);
  void draw_interleaved(std::span<Source* const> sources, const Snapshot& snapshot,
                        const Stage& stage);
  void draw_ribbons_of(const Source& source, const Snapshot& snapshot, const Stage& stage);
  void draw_heads(Source& source, std::span<const uint32_t> indices, const Snapshot& snapshot,
                  const Stage& stage);
  const gl::Texture& mesh_depth(Size size);

  std::vector<Source> sources_;
  bool interleaves_;
  SpritePainter sprites_;
  DistortionPass distortion_;
  std::vector<std::unique_ptr<gl::Texture>> mesh_depths_;  ///< one for each size of target
  std::vector<uint32_t> birth_order_;                      ///< 0, 1, 2...
  int draws_ = 0;
};

}  // namespace pfx
