#include "render/average_pass.hpp"

namespace pfx {

void copy_area(ShaderLibrary& shaders, const Target& from, Target& to, const Rect& area,
               const Blending& blending) {
  if (!area.empty()) {
    shaders.use_filter("average", Defines().number("FACTOR", from.size().x / to.size().x))
        .set("u_source", from.texture(), 0);
    fill(to, area, blending);
  }
}

Canvas::Canvas(ShaderLibrary& shaders, Size frame_size, int supersample)
    : shaders_(shaders),
      frame_size_(frame_size),
      picture_(frame_size * supersample, {GL_RGBA32F}) {}

Target& Canvas::begin(const glm::vec4& color) {
  if (pictures_ > 0) {
    add_picture();
  }
  ++pictures_;
  picture_.clear(color);
  return picture_;
}

Target& Canvas::finish() {
  const bool is_own_mean = pictures_ <= 1 && picture_.size() == frame_size_;
  if (!is_own_mean) {
    add_picture();
  }
  pictures_ = 0;
  return is_own_mean ? picture_ : *mean_;
}

void Canvas::add_picture() {
  if (!mean_) {
    mean_ = Target(frame_size_, {GL_RGBA32F});
  }
  const Rect area = reduced(picture_.touched(), picture_.size().x / frame_size_.x);
  if (pictures_ <= 1) {
    mean_->clear(picture_.blank());
    copy_area(shaders_, picture_, *mean_, area);
    return;
  }
  // A running mean leaves the blank colour alone, where a sum would have to cover the frame.
  glBlendColor(0, 0, 0, 1 / static_cast<float>(pictures_));
  copy_area(shaders_, picture_, *mean_, united(area, mean_->touched()),
            {GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA});
}

}  // namespace pfx
