// What is done to a frame's finished light. Each pass is a file here, and an entry in
// post_pass.cpp.
#pragma once

#include "render/renderer.hpp"
#include "render/resources.hpp"
#include "render/target.hpp"

namespace pfx {

struct PostSetup {
  Resources& resources;
  const Scene& scene;
  const RenderSettings& settings;
  std::optional<BandSpec> native;  ///< as the picture has
};

struct PostInput {
  const Target* backdrop;  ///< the background, if it is kept out and is more than one colour
  glm::vec4 background;
  std::span<const OverlayPose> overlays;
  float scene_pixel;  ///< in the picture's pixels
};

class PostPass {
 public:
  virtual ~PostPass() = default;
  /// Returns the result: the picture itself, drawn on, or a target of the pass's own.
  virtual Target& draw(Target& picture, const PostInput& input) = 0;
};

/// Those that the scene asks for, in the order in which they run.
std::vector<std::unique_ptr<PostPass>> make_post_passes(const PostSetup& setup);

/// Exposure, bloom, tone mapping and the outline leave the background alone, so the picture then
/// comes without it, and the last of their passes puts it in.
bool keeps_background_out(const Post& post);

}  // namespace pfx
