#include "render/image_pass.hpp"

namespace pfx {

ImagePass::ImagePass(Resources& resources, const Scene& scene)
    : resources_(resources), scene_(scene), painter_(resources.driver) {}

void ImagePass::draw_background(Target& target) {
  const Texture& texture = *scene_.background.image;
  const FrameScale framing(scene_.size, target.size());
  const glm::vec2 image(texture.image->width, texture.image->height);
  const glm::vec2 ratio = glm::vec2(target.size()) / framing.scale / image;
  const glm::vec2 half = image * std::max(ratio.x, ratio.y) / 2.0F;
  const glm::vec2 center = glm::vec2(scene_.size) / 2.0F;
  draw(texture, {center - half, center + half}, 1, target);
}

void ImagePass::draw(const Texture& image, const Bounds2& place, float opacity, Target& target) {
  Picture& picture = pictures_[image.image.get()];
  if (!picture.material) {
    picture.emitter.textures = {image};
    picture.emitter.filter = scene_.filter;
    picture.emitter.pivot = Vec2(0);
    picture.material.emplace(resources_, picture.emitter, Primitive::sprite, scene_.color_space);
  }
  const Particles sprite{.id = {0},
                         .position = {{place.low.x, -place.low.y, 0}},
                         .size = {place.high - place.low},
                         .rotation = {0},
                         .color = {{1, 1, 1, opacity}},
                         .intensity = {1}};
  const uint32_t index = 0;
  const View view = View::of_scene_pixels({scene_.size, target.size()});
  painter_.draw({*picture.material, sprite, nullptr, {&index, 1}}, {&target, Output::color, &view});
}

}  // namespace pfx
