#include "render/post_pass.hpp"

namespace pfx {
namespace {

bool has_bloom(const Post& post) {
  return post.bloom && post.bloom->intensity > 0;
}

}  // namespace

bool needs_post(const Post& post) {
  return post.exposure != 1 || post.tonemap != Tonemap::none || has_bloom(post);
}

PostPass::PostPass(ShaderLibrary& shaders, const Scene& scene, const FrameScale& framing)
    : shaders_(shaders), scene_(scene), result_(framing.size, {GL_RGBA32F}) {
  if (has_bloom(scene.post)) {
    bloom_.emplace(shaders, scene, framing.size, scene.post.bloom->radius * framing.scale);
  }
}

Target& PostPass::draw(const Target& picture, const Target* backdrop, const glm::vec4& background) {
  const Post& post = scene_.post;
  const Target* glow = bloom_ ? &bloom_->draw(picture) : nullptr;
  result_.clear(background);
  const gl::Program& program =
      shaders_.use_filter("post", Defines()
                                      .flag("LINEAR", scene_.color_space == ColorSpace::linear)
                                      .flag("BLOOM", glow != nullptr)
                                      .flag("BACKDROP", backdrop != nullptr)
                                      .flag("REINHARD", post.tonemap == Tonemap::reinhard)
                                      .flag("ACES", post.tonemap == Tonemap::aces));
  program.set("u_source", picture.texture(), 0);
  program.set("u_exposure", static_cast<float>(post.exposure));
  program.set("u_background", background);
  Rect area = picture.touched();
  if (glow != nullptr) {
    program.set("u_bloom", glow->texture(), 1);
    program.set("u_bloom_intensity", static_cast<float>(std::min(post.bloom->intensity, 1e12)));
    area = united(area, grown(doubled(glow->touched()), 1, picture.size()));
  }
  if (backdrop != nullptr) {
    program.set("u_backdrop", backdrop->texture(), 2);
    area = united(area, backdrop->touched());
  }
  fill(result_, area);
  return result_;
}

}  // namespace pfx
