#include "render/target.hpp"

#include "base/diagnostic.hpp"
#include "gl/buffer.hpp"

namespace pfx {
namespace {

/// A strip of 256 KB is still in the cache when it is converted.
constexpr int kStripPixels = 16384;

int channel_count(GLenum format) {
  return format == GL_R32F ? 1 : format == GL_RG32F ? 2 : 4;
}

/// Calls use(strip, pixels) for strips that make up the area, with room for each.
template <class Use>
void for_each_strip(const Rect& area, Use use) {
  if (area.empty()) {
    return;
  }
  const int rows = std::clamp(kStripPixels / area.width, 1, area.height);
  ImageF pixels(area.width, rows);
  for (int top = area.y; top < area.y + area.height; top += rows) {
    use(Rect{area.x, top, area.width, std::min(rows, area.y + area.height - top)}, pixels);
  }
}

}  // namespace

void send(const Raster& raster, const Rect& area, int first, gl::Texture& texture, Size shift) {
  for_each_strip(area, [&](const Rect& strip, ImageF& pixels) {
    for (int y = 0; y < strip.height; ++y) {
      raster.read(strip.x + shift.x, strip.y + shift.y + y, first, pixels.row(y));
    }
    texture.write({strip.x, strip.y}, {strip.width, strip.height}, pixels.pixels.data());
  });
}

bool clears_parts() {
  const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return renderer != nullptr && std::string_view(renderer).starts_with("llvmpipe");
}

Target::Target(Size size, std::initializer_list<GLenum> formats, GLenum wrap)
    : size_(size), formats_(formats), wrap_(wrap) {
  make_textures();
}

Target::Target(Size size, std::initializer_list<GLenum> formats,
               const std::optional<BandSpec>& native)
    : size_(size), formats_(formats) {
  if (!native) {
    make_textures();
    return;
  }
  const int channels = 4 * (static_cast<int>(formats_.size()) - 1) + channel_count(formats_.back());
  deferred_ = std::make_unique<DeferredRaster>(size, channels, *native);
  is_all_gl_ = false;
}

void Target::make_textures() {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  std::vector<GLenum> attachments;
  for (const GLenum format : formats_) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(textures_.size()));
    textures_.emplace_back(gl::TextureSpec{size_, format, GL_LINEAR, wrap_});
    glFramebufferTexture(GL_FRAMEBUFFER, attachments.back(), textures_.back().name(), 0);
  }
  glDrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(Failure::gl, "the OpenGL driver cannot draw to a float image of this size");
  }
  gl_touched_ = whole_area(size_);
  clear_gl();
}

void Target::bind(const Rect& area, const gl::Texture* depth) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  // Each time, since a texture may have been made anew in the same place.
  if (depth != nullptr || has_depth_) {
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth != nullptr ? depth->name() : 0,
                         0);
    has_depth_ = depth != nullptr;
  }
  glViewport(0, 0, size_.x, size_.y);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, area.width, area.height);
}

void Target::repeat(const glm::bvec2& axes, GLenum otherwise) {
  hand_to_gl();
  textures_[0].set_sampling(GL_LINEAR, GL_LINEAR, axes.x ? GL_REPEAT : otherwise,
                            axes.y ? GL_REPEAT : otherwise);
}

void Target::clear(const glm::vec4& color) {
  blank_ = color;
  touched_ = lent_ = {};
  if (deferred_) {
    deferred_->clear(color);
    is_all_gl_ = false;
  } else {
    clear_gl();
  }
}

void Target::clear_gl() {
  if (blank_ != gl_blank_ || !gl_touched_.empty()) {
    // Mesa clears part of an image by drawing, which costs several times more a pixel.
    const bool is_small =
        int64_t{gl_touched_.width} * gl_touched_.height * 4 < int64_t{size_.x} * size_.y;
    erase(blank_ == gl_blank_ && is_small && clears_parts() ? gl_touched_ : whole_area(size_));
    gl_blank_ = blank_;
    gl_touched_ = {};
  }
}

void Target::erase(const Rect& area) {
  bind(area, nullptr);
  glClearColor(blank_.r, blank_.g, blank_.b, blank_.a);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Target::draw_to(const Rect& area, const gl::Texture* depth) {
  if (touched_.empty()) {
    hand_to_gl();
  }
  lend(area);
  bind(area, depth);
  touched_ = united(touched_, area);
  gl_touched_ = united(gl_touched_, area);
  (depth != nullptr ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
}

void Target::draw_with_new_depth(const Rect& area, const gl::Texture& depth) {
  draw_to(area, &depth);
  glDepthMask(GL_TRUE);
  (clears_parts() ? glEnable : glDisable)(GL_SCISSOR_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
}

void Target::lend(const Rect& area) {
  if (textures_.empty()) {
    make_textures();  // even a draw that covers nothing needs them
  }
  if (is_all_gl_ || area.empty()) {
    return;
  }
  const Raster& raster = deferred_->finish();
  const Rect wider = united(lent_, area);
  for (const Rect& added : surround(std::exchange(lent_, wider), wider)) {
    for (size_t index = 0; index < textures_.size(); ++index) {
      send(raster, added, 4 * static_cast<int>(index), textures_[index]);
    }
  }
  gl_touched_ = united(gl_touched_, lent_);
}

void Target::hand_to_gl() {
  if (is_all_gl_) {
    return;
  }
  take_back();
  if (textures_.empty()) {
    make_textures();
  }
  clear_gl();
  lend(touched_);
  is_all_gl_ = true;
}

void Target::take_back() {
  const Rect area = is_all_gl_ ? touched_ : lent_;
  if (!area.empty()) {
    copy_to(area, deferred_->open(area));
  }
  lent_ = {};
  is_all_gl_ = false;
}

void Target::paint(const Rect& area, DrawCall call) {
  if (!area.empty()) {
    take_back();
    deferred_->add(area, std::move(call));
    touched_ = united(touched_, area);
  }
}

Raster& Target::raster_for(const Rect& area) {
  take_back();
  touched_ = united(touched_, area);
  return deferred_->open(area);
}

const Raster& Target::raster() {
  take_back();
  return deferred_->finish();
}

void Target::settle() {
  if (deferred_) {
    deferred_->finish();
  }
}

const gl::Texture& Target::texture(size_t index) const {
  if (!is_all_gl_) {
    throw std::logic_error("a target is read by GL before it is handed to it");
  }
  return textures_[index];
}

void Target::read(const Rect& area, RgbaF* pixels, int index) const {
  // Mesa 22 may not wait for a draw to this image while an earlier one still samples it.
  glFinish();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glReadBuffer(GL_COLOR_ATTACHMENT0 + index);
  glReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_FLOAT, pixels);
}

void Target::copy_to(const Rect& area, Raster& raster) const {
  for_each_strip(area, [&](const Rect& strip, ImageF& pixels) {
    for (int index = 0; index < std::ssize(textures_); ++index) {
      read(strip, pixels.pixels.data(), index);
      for (int y = 0; y < strip.height; ++y) {
        raster.write(strip.x, strip.y + y, 4 * index, pixels.row(y));
      }
    }
  });
}

void Target::read_rows(const RowReader& use) {
  if (is_all_gl_) {
    for_each_strip(touched_, [&](const Rect& strip, ImageF& pixels) {
      read(strip, pixels.pixels.data());
      for (int y = 0; y < strip.height; ++y) {
        use(pixels.row(y), strip.x, strip.y + y);
      }
    });
    return;
  }
  paint(touched_, [&](const Raster& raster, const Rect& part) {
    std::vector<RgbaF> row(touched_.width);
    for (int y = part.y; y < part.y + part.height; ++y) {
      raster.read(touched_.x, y, 0, row);
      use(row, touched_.x, y);
    }
  });
  settle();
}

void set_blending(const Blending& blending) {
  (blending == kReplace ? glDisable : glEnable)(GL_BLEND);
  glBlendEquation(blending.equation);
  glBlendFuncSeparate(blending.source, blending.destination,
                      blending.keeps_alpha ? GL_ZERO : blending.source,
                      blending.keeps_alpha ? GL_ONE : blending.destination);
}

void fill(Target& target, const Rect& area, const Blending& blending) {
  if (area.empty()) {
    return;
  }
  target.draw_to(area);
  set_blending(blending);
  const gl::VertexArray no_attributes;
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace pfx
