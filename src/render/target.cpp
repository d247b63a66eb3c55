#include "render/target.hpp"

#include "base/diagnostic.hpp"
#include "gl/buffer.hpp"

namespace pfx {

Target::Target(Size size, std::initializer_list<GLenum> formats, GLenum wrap)
    : touched_(whole_area(size)) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  std::vector<GLenum> attachments;
  for (const GLenum format : formats) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(textures_.size()));
    textures_.emplace_back(gl::TextureSpec{size, format, GL_LINEAR, wrap});
    glFramebufferTexture(GL_FRAMEBUFFER, attachments.back(), textures_.back().name(), 0);
  }
  glDrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(Failure::gl, "the OpenGL driver cannot draw to a float image of this size");
  }
  clear();
}

void Target::bind(const Rect& area, const gl::Texture* depth) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  // Each time, since a texture may have been made anew in the same place.
  if (depth != nullptr || has_depth_) {
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth != nullptr ? depth->name() : 0,
                         0);
    has_depth_ = depth != nullptr;
  }
  glViewport(0, 0, size().x, size().y);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, area.width, area.height);
}

void Target::repeat(const glm::bvec2& axes, GLenum otherwise) {
  textures_[0].set_sampling(GL_LINEAR, GL_LINEAR, axes.x ? GL_REPEAT : otherwise,
                            axes.y ? GL_REPEAT : otherwise);
}

void Target::clear(const glm::vec4& color) {
  if (color == blank_ && touched_.empty()) {
    return;
  }
  // Mesa clears part of an image by drawing, which costs several times more a pixel.
  const bool is_small =
      int64_t{touched_.width} * touched_.height * 4 < int64_t{size().x} * size().y;
  bind(color == blank_ && is_small ? touched_ : whole_area(size()), nullptr);
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT);
  blank_ = color;
  touched_ = {};
}

void Target::draw_to(const Rect& area, const gl::Texture* depth) {
  bind(area, depth);
  touched_ = united(touched_, area);
  (depth != nullptr ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
}

void Target::draw_with_new_depth(const Rect& area, const gl::Texture& depth) {
  draw_to(area, &depth);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void Target::read(const Rect& area, RgbaF* pixels) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_FLOAT, pixels);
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
