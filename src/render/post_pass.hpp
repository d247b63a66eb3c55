// Exposure, bloom and tone mapping. They leave the background alone, so it goes in afterwards.
#pragma once

#include "render/bloom_pass.hpp"
#include "render/view.hpp"

namespace pfx {

/// Whether a PostPass would change anything.
bool needs_post(const Post& post);

class PostPass {
 public:
  PostPass(ShaderLibrary& shaders, const Scene& scene, const FrameScale& framing);

  /// The finished picture, over `backdrop` if there is one, or else over the colour.
  Target& draw(const Target& picture, const Target* backdrop, const glm::vec4& background);

 private:
  ShaderLibrary& shaders_;
  const Scene& scene_;
  std::optional<BloomPass> bloom_;
  Target result_;
};

}  // namespace pfx
