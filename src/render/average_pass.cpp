#include "render/average_pass.hpp"

#include "render/native/filters.hpp"

namespace pfx {

void copy_area(ShaderLibrary& shaders, const Target& from, Target& to, const Rect& area,
               const Blending& blending) {
  if (!area.empty()) {
    shaders.use_filter("average", Defines().number("FACTOR", from.size().x / to.size().x))
        .set("u_source", from.texture(), 0);
    fill(to, area, blending);
  }
}

Canvas::Canvas(ShaderLibrary& shaders, Size frame_size, int supersample,
               const std::optional<BandSpec>& native)
    : shaders_(shaders),
      frame_size_(frame_size),
      native_(native),
      picture_(frame_size * supersample, {GL_RGBA32F}, native) {}

Target& Canvas::begin(const glm::vec4& color) {
  add_picture();
  ++pictures_;
  picture_.clear(color);
  return picture_;
}

void Canvas::end() {
  if (picture_.size() != frame_size_) {
    add_picture();
  }
  picture_.settle();
}

Target& Canvas::finish() {
  const bool is_own_mean = pictures_ <= 1 && picture_.size() == frame_size_;
  if (!is_own_mean) {
    add_picture();
  }
  pictures_ = averaged_ = 0;
  return is_own_mean ? picture_ : *mean_;
}

void Canvas::add_picture() {
  if (std::exchange(averaged_, pictures_) == pictures_) {
    return;
  }
  if (!mean_) {
    mean_ = Target(frame_size_, {GL_RGBA32F}, native_);
  }
  if (pictures_ == 1) {
    mean_->clear(picture_.blank());
  }
  // A running mean leaves the blank colour alone, where a sum would have to cover the frame.
  const float share = 1 / static_cast<float>(pictures_);
  const int factor = picture_.size().x / frame_size_.x;
  const Rect area = united(reduced(picture_.touched(), factor), mean_->touched());
  if (!native_) {
    glBlendColor(0, 0, 0, share);
    copy_area(shaders_, picture_, *mean_, area,
              share == 1 ? kReplace : Blending{GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA});
    return;
  }
  // As the picture's last draw, while each band of it is still in the cache.
  Raster& mean = mean_->raster_for(area);
  picture_.paint(
      {area.x * factor, area.y * factor, area.width * factor, area.height * factor},
      [&](const Raster& picture, const Rect& part) {
        average(picture, mean, {area.x, part.y / factor, area.width, part.height / factor}, share);
      });
  picture_.settle();
}

}  // namespace pfx
