// Exposure, bloom and tone mapping, and then the background behind the result.
#include "render/native/filters.hpp"
#include "render/post/bloom_plan.hpp"
#include "render/post/post_pass.hpp"
#include "render/view.hpp"

namespace pfx {
namespace {

bool has_bloom(const Post& post) {
  return post.bloom && post.bloom->intensity > 0;
}

class TonePass : public PostPass {
 public:
  explicit TonePass(const PostSetup& setup)
      : shaders_(setup.resources.shaders),
        scene_(setup.scene),
        tiled_(scene_.tiled_axes()),
        native_(setup.native),
        result_(setup.settings.size, {GL_RGBA32F}, native_) {}

  Target& draw(Target& picture, const PostInput& given) override {
    const Post& post = scene_.post;
    const PostInput input =
        post.outline ? PostInput() : given;  // which then puts in the background
    if (native_ && input.backdrop == nullptr && scene_.tile == Tiling::none) {
      return paint(picture, input.background);
    }
    picture.hand_to_gl();
    const Target* glow = has_bloom(post) ? &draw_bloom(picture) : nullptr;
    result_.clear(input.background);
    const gl::Program& program =
        shaders_.use_filter("tone", Defines()
                                        .tiles(tiled_)
                                        .flag("LINEAR", scene_.color_space == ColorSpace::linear)
                                        .flag("BLOOM", glow != nullptr)
                                        .flag("BACKDROP", input.backdrop != nullptr)
                                        .flag("REINHARD", post.tonemap == Tonemap::reinhard)
                                        .flag("ACES", post.tonemap == Tonemap::aces));
    program.set("u_source", picture.texture(), 0);
    program.set("u_exposure", static_cast<float>(post.exposure));
    program.set("u_background", input.background);
    Rect area = picture.touched();
    if (glow != nullptr) {
      program.set("u_bloom", glow->texture(), 1);
      program.set("u_bloom_intensity", glow_intensity());
      area = spanning(united(area, grown(doubled(glow->touched()), 1, picture.size())), tiled_,
                      picture.size());
    }
    if (input.backdrop != nullptr) {
      program.set("u_backdrop", input.backdrop->texture(), 2);
      area = united(area, input.backdrop->touched());
    }
    fill(result_, area);
    return result_;
  }

 private:
  [[nodiscard]] float glow_intensity() const {
    return static_cast<float>(std::min(scene_.post.bloom->intensity, 1e12));
  }

  /// Also empties the pyramid.
  BloomPlan begin_bloom(const Target& picture, bool is_native) {
    const float scale = FrameScale(scene_.size, picture.size()).scale;
    BloomPlan plan = plan_bloom(picture.size(), scene_.post.bloom->radius * scale,
                                reduced(picture.touched(), 2));
    for (size_t i = pyramid_.size(); i < plan.images.size(); ++i) {
      pyramid_.push_back(Target(plan.images[i], {GL_RGBA32F}, is_native ? native_ : std::nullopt));
      if (!is_native) {
        pyramid_.back().repeat(tiled_, GL_CLAMP_TO_BORDER);
      }
    }
    for (Target& image : pyramid_) {
      image.clear();
    }
    return plan;
  }

  /// The whole pass in native code.
  Target& paint(Target& picture, const glm::vec4& background) {
    const Post& post = scene_.post;
    const Raster& source = picture.raster();
    Toning toning{scene_.color_space, static_cast<float>(post.exposure), post.tonemap, background};
    Rect area = picture.touched();
    if (has_bloom(post)) {
      const BloomPlan plan = begin_bloom(picture, true);
      pyramid_[0].paint(reduced(area, 2), [&](Raster& bright, const Rect& part) {
        keep_bright(source, toning, static_cast<float>(post.bloom->threshold), bright, part);
      });
      for (const BloomStep& step : plan.steps) {
        const Raster& from = pyramid_[step.from].raster();
        pyramid_[step.to].paint(step.area, [&](Raster& to, const Rect& part) {
          blur_level(from, step.scale, step.weight, step.kept.value_or(0), to, part);
        });
        pyramid_[step.to].settle();
      }
      toning.glow = &pyramid_[1].raster();
      toning.glow_intensity = glow_intensity();
      area = united(area, grown(doubled(pyramid_[1].touched()), 1, picture.size()));
    }
    result_.clear(background);
    result_.paint(area, [&source, toning](Raster& result, const Rect& part) {
      tone(source, toning, result, part);
    });
    return result_;
  }

  /// The glow of a picture, in linear light, at half its size, before `intensity`.
  const Target& draw_bloom(const Target& picture) {
    const Bloom& bloom = *scene_.post.bloom;
    const Rect area = reduced(picture.touched(), 2);
    const BloomPlan plan = begin_bloom(picture, false);
    const gl::Program& bright = shaders_.use_filter(
        "bloom_bright",
        Defines().tiles(tiled_).flag("LINEAR", scene_.color_space == ColorSpace::linear));
    bright.set("u_source", picture.texture(), 0);
    bright.set("u_exposure", static_cast<float>(scene_.post.exposure));
    bright.set("u_threshold", static_cast<float>(bloom.threshold));
    fill(pyramid_[0], spanning(area, tiled_, plan.images[0]));

    const gl::Program& blur = shaders_.use_filter("bloom_step");
    for (const BloomStep& step : plan.steps) {
      blur.set("u_source", pyramid_[step.from].texture(), 0);
      // Images that wrap round must lie on each other exactly, though halving rounds their sizes
      // up.
      const glm::vec2 ratio = glm::vec2(plan.images[step.from]) / glm::vec2(plan.images[step.to]);
      blur.set("u_scale", glm::mix(glm::vec2(step.scale), ratio, tiled_));
      blur.set("u_offset", step.scale > 1 ? 0.75F : 0.5F);
      blur.set("u_weight", step.weight);
      blur.set("u_kept", step.kept.value_or(0));
      fill(pyramid_[step.to], spanning(step.area, tiled_, plan.images[step.to]),
           step.kept ? Blending{GL_ONE, GL_SRC_ALPHA, true} : kReplace);
    }
    return pyramid_[1];
  }

  ShaderLibrary& shaders_;
  const Scene& scene_;
  glm::bvec2 tiled_;
  std::optional<EaselSpec> native_;
  std::vector<Target> pyramid_;
  Target result_;
};

bool needs_toning(const Post& post) {
  return post.exposure != 1 || post.tonemap != Tonemap::none || has_bloom(post);
}

}  // namespace

bool keeps_background_out(const Post& post) {
  return needs_toning(post) || post.outline;
}

std::unique_ptr<PostPass> make_tone_pass(const PostSetup& setup) {
  return needs_toning(setup.scene.post) ? std::make_unique<TonePass>(setup) : nullptr;
}

}  // namespace pfx
