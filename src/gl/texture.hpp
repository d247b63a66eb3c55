#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "gl/handle.hpp"

namespace pfx::gl {

struct TextureSpec {
  glm::ivec2 size{1};
  GLenum format = GL_RGBA32F;
  GLenum filter = GL_NEAREST;
  GLenum wrap = GL_CLAMP_TO_EDGE;  ///< a border is transparent black
  int levels = 1;                  ///< more than one are filtered trilinearly
};

/// A 2D texture. Its content starts undefined.
class Texture {
 public:
  /// Throws an Error if it is past the driver's limits or its memory.
  explicit Texture(const TextureSpec& spec);

  /// Replaces a rectangle of texels with rows of RGBA floats.
  void write(glm::ivec2 corner, glm::ivec2 size, const void* rgba, int level = 0);
  [[nodiscard]] std::vector<float> read_red() const;
  void set_sampling(GLenum reduced, GLenum enlarged, GLenum wrap_u, GLenum wrap_v);
  void bind(int unit) const;

  [[nodiscard]] GLuint name() const { return handle_.name(); }
  [[nodiscard]] glm::ivec2 size() const { return size_; }

 private:
  Handle<glGenTextures, glDeleteTextures> handle_;
  glm::ivec2 size_;
};

}  // namespace pfx::gl
