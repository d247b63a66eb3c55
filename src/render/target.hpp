// Images to draw to, and the state of a draw.
#pragma once

#include <vector>

#include "gl/texture.hpp"
#include "render/area.hpp"

namespace pfx {

/// A framebuffer that knows where it was drawn to. Everywhere else it holds one colour.
class Target {
 public:
  /// With one texture a format; it starts transparent black.
  Target(Size size, std::initializer_list<GLenum> formats, GLenum wrap = GL_CLAMP_TO_EDGE);

  /// Makes samples wrap round along these axes; along another, `otherwise` holds.
  void repeat(const glm::bvec2& axes, GLenum otherwise);

  void clear(const glm::vec4& color = glm::vec4(0));

  /// Sends draws here, limited to the area. With `depth`, they are tested against it.
  void draw_to(const Rect& area, const gl::Texture* depth = nullptr);
  /// As draw_to, after emptying that area of `depth`; draws write to it.
  void draw_with_new_depth(const Rect& area, const gl::Texture& depth);

  /// Copies an area of the first texture, row by row.
  void read(const Rect& area, RgbaF* pixels) const;

  [[nodiscard]] const gl::Texture& texture(size_t index = 0) const { return textures_[index]; }
  [[nodiscard]] Size size() const { return textures_[0].size(); }
  [[nodiscard]] const Rect& touched() const { return touched_; }
  [[nodiscard]] const glm::vec4& blank() const { return blank_; }

 private:
  void bind(const Rect& area, const gl::Texture* depth);

  gl::Framebuffer framebuffer_;
  std::vector<gl::Texture> textures_;
  bool has_depth_ = false;
  Rect touched_;
  glm::vec4 blank_{0};
};

struct Blending {
  GLenum source = GL_ONE;
  GLenum destination = GL_ZERO;
  bool keeps_alpha = false;
  GLenum equation = GL_FUNC_ADD;

  bool operator==(const Blending&) const = default;
};

constexpr Blending kReplace{};
constexpr Blending kOver{GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
constexpr Blending kAdd{GL_ONE, GL_ONE};

void set_blending(const Blending& blending);

/// Runs the program in use, from ShaderLibrary::use_filter, on each pixel of the area.
void fill(Target& target, const Rect& area, const Blending& blending = kReplace);

}  // namespace pfx
