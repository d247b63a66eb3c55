#include "render/image_pass.hpp"
#include "render/post/post_pass.hpp"

namespace pfx {
namespace {

class OverlayPass : public PostPass {
 public:
  explicit OverlayPass(const PostSetup& setup) : setup_(setup) {}

  Target& draw(Target& picture, const PostInput& input) override {
    const View view = View::of_scene_pixels({setup_.scene.size, picture.size()});
    for (const OverlayPose& overlay : input.overlays) {
      const Bounds2 place{overlay.position, overlay.position + overlay.size};
      // Light past white is first cut off under each, or it would shine through.
      if (setup_.settings.output.pixel_type != PixelType::f32) {
        const Bounds2 pixels{view.axis + place.low * view.zoom, view.axis + place.high * view.zoom};
        setup_.resources.shaders.use_filter("white");
        fill(picture, grown(covered_area(pixels, view.size), 1, view.size),
             {GL_ONE, GL_ONE, false, GL_MIN});
      }
      images_.draw(overlay.overlay->image, place, overlay.opacity, picture);
    }
    return picture;
  }

 private:
  PostSetup setup_;
  ImagePass images_{setup_.resources, setup_.scene};
};

}  // namespace

std::unique_ptr<PostPass> make_overlay_pass(const PostSetup& setup) {
  return setup.scene.overlays.empty() ? nullptr : std::make_unique<OverlayPass>(setup);
}

}  // namespace pfx
