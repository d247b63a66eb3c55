// Exposure, bloom and tone mapping, and then the background behind the result.
#include "render/native/filters.hpp"
#include "render/post/bloom_plan.hpp"
#include "render/post/post_pass.hpp"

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
        jobs_(setup.resources.jobs),
        native_(setup.native),
        result_(setup.settings.size, {GL_RGBA32F}, native_) {}

  Target& draw(Target& picture, const PostInput& given) override {
    const Post& post = scene_.post;
    const PostInput input =
        post.outline ? PostInput{} : given;  // which then puts in the background
    const Defines variant = Defines()
                                .tiles(tiled_)
                                .flag("LINEAR", scene_.color_space == ColorSpace::linear)
                                .flag("BLOOM", has_bloom(post))
                                .flag("BACKDROP", input.backdrop != nullptr)
                                .number("TONEMAP", static_cast<int>(post.tonemap));
    const bool is_native = native_ && variant.are_among("LINEAR BLOOM TONEMAP");
    Toning toning{scene_.color_space == ColorSpace::linear, static_cast<float>(post.exposure),
                  post.tonemap, input.background};
    if (!is_native) {
      picture.hand_to_gl();
    }
    Rect area = picture.touched();
    Target* glow = has_bloom(post) ? &draw_bloom(picture, toning, given.scene_pixel,
                                                 is_native ? nullptr : &variant)
                                   : nullptr;
    if (glow != nullptr) {
      toning.glow_intensity = static_cast<float>(std::min(post.bloom->intensity, 1e12));
      area = spanning(united(area, grown(doubled(glow->touched()), 1, picture.size())), tiled_,
                      picture.size());
    }
    result_.clear(input.background);
    if (is_native) {
      toning.glow = glow != nullptr ? &glow->raster() : nullptr;
      result_.paint(area, [&source = picture.raster(), toning](Raster& result, const Rect& part) {
        tone(source, toning, result, part);
      });
      return result_;
    }
    if (glow != nullptr) {
      glow->repeat(tiled_, GL_CLAMP_TO_BORDER);
    }
    const gl::Program& program = shaders_.use_filter("tone", variant);
    program.set("u_source", picture.texture(), 0);
    program.set("u_exposure", toning.exposure);
    program.set("u_background", toning.background);
    if (glow != nullptr) {
      program.set("u_bloom", glow->texture(), 1);
      program.set("u_bloom_intensity", toning.glow_intensity);
    }
    if (input.backdrop != nullptr) {
      program.set("u_backdrop", input.backdrop->texture(), 2);
      area = united(area, input.backdrop->touched());
    }
    fill(result_, area);
    return result_;
  }

 private:
  /// The glow of a picture, in linear light, at half its size, before `intensity`. With a variant,
  /// GL finds the bright light. The pyramid is native code's alone, as its best filters are not a
  /// shader's.
  Target& draw_bloom(Target& picture, const Toning& toning, float scale, const Defines* variant) {
    const Bloom& bloom = *scene_.post.bloom;
    const auto threshold = static_cast<float>(bloom.threshold);
    const Rect bright = reduced(picture.touched(), 2);
    const BloomPlan plan = plan_bloom(picture.size(), bloom.radius * scale, bright);
    for (size_t i = pyramid_.size(); i < plan.images.size(); ++i) {
      pyramid_.push_back(Target(plan.images[i], {GL_RGBA32F}, BandSpec{jobs_}));
    }
    for (Target& image : pyramid_) {
      image.clear();
    }
    if (variant == nullptr) {
      pyramid_[0].paint(bright, [&, &source = picture.raster()](Raster& to, const Rect& part) {
        keep_bright(source, toning, threshold, to, part);
      });
    } else {
      pyramid_[0].hand_to_gl();
      const gl::Program& program = shaders_.use_filter("bloom_bright", *variant);
      program.set("u_source", picture.texture(), 0);
      program.set("u_exposure", toning.exposure);
      program.set("u_threshold", threshold);
      fill(pyramid_[0], spanning(bright, tiled_, plan.images[0]));
    }
    for (const BloomStep& step : plan.steps) {
      const Raster& from = pyramid_[step.from].raster();
      pyramid_[step.to].paint(
          spanning(step.area, tiled_, plan.images[step.to]), [&](Raster& to, const Rect& part) {
            blur_level(from, step.scale, tiled_, step.weight, step.kept, to, part);
          });
      pyramid_[step.to].settle();
    }
    return pyramid_[1];
  }

  ShaderLibrary& shaders_;
  const Scene& scene_;
  glm::bvec2 tiled_;
  int jobs_;
  std::optional<BandSpec> native_;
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
