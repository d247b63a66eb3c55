// A line round the silhouette, and then the background behind both. The nearest pixel of the
// silhouette is found along each row and then down each column, so the cost is linear in the width.
#include "render/post/post_pass.hpp"
#include "render/view.hpp"

namespace pfx {
namespace {

/// `hard_alpha` is applied to an alpha that has been rounded up to a level.
float threshold_of(const Post& post) {
  return post.hard_alpha ? static_cast<float>((std::ceil(*post.hard_alpha * 255) - 31 / 32.0) / 255)
                         : 0.5F;
}

class OutlinePass : public PostPass {
 public:
  explicit OutlinePass(const PostSetup& setup)
      : setup_(setup),
        inside_(setup.settings.size, {GL_R32F}),
        rows_(setup.settings.size, {GL_RG32F}),
        result_(setup.settings.size, {GL_RGBA32F}) {}

  Target& draw(Target& picture, const PostInput& input) override {
    picture.hand_to_gl();
    const Scene& scene = setup_.scene;
    const Size size = picture.size();
    const bool is_hard = scene.post.hard_alpha.has_value();
    const float scaled = static_cast<float>(scene.post.outline->width) * input.scene_pixel;
    const float width = is_hard ? std::max(scaled, 1.0F) : scaled;
    const auto reach = static_cast<int>(std::ceil(width));
    const auto use = [&](const char* step) -> const gl::Program& {
      const gl::Program& program = setup_.resources.shaders.use_filter(
          "outline",
          Defines()
              .flag(step)
              .number("REACH", reach)
              .tiles(scene.tiled_axes())
              .flag("HARD", is_hard)
              .flag("LINEAR", scene.color_space == ColorSpace::linear)
              .flag("SRGB_TARGET", setup_.settings.output.target_space == ColorSpace::srgb)
              .flag("BACKDROP", input.backdrop != nullptr));
      program.set("u_source", picture.texture(), 0);
      return program;
    };
    Rect area = spanning(grown(picture.touched(), reach + 1, size), scene.tiled_axes(), size);

    inside_.clear();
    use("INSIDE").set("u_threshold", threshold_of(scene.post));
    fill(inside_, area);
    rows_.clear();
    use("ROWS").set("u_inside", inside_.texture(), 1);
    fill(rows_, area);

    result_.clear(input.background);
    const gl::Program& program = use("COLUMNS");
    program.set("u_inside", inside_.texture(), 1);
    program.set("u_rows", rows_.texture(), 2);
    program.set("u_width", width);
    program.set("u_color", premultiplied(scene.post.outline->color, scene.color_space));
    program.set("u_background", input.background);
    if (input.backdrop != nullptr) {
      program.set("u_backdrop", input.backdrop->texture(), 3);
      area = united(area, input.backdrop->touched());
    }
    fill(result_, area);
    return result_;
  }

 private:
  PostSetup setup_;
  Target inside_;
  Target rows_;
  Target result_;
};

}  // namespace

std::unique_ptr<PostPass> make_outline_pass(const PostSetup& setup) {
  return setup.scene.post.outline ? std::make_unique<OutlinePass>(setup) : nullptr;
}

}  // namespace pfx
