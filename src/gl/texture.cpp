#include "gl/texture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.hpp"

namespace pfx::gl {
namespace {

/// Textures are made and filled here, so as not to disturb those bound for a draw.
constexpr int kScratchUnit = 15;

}  // namespace

Texture::Texture(const TextureSpec& spec) : size_(spec.size) {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  if (std::max(size_.x, size_.y) > limit) {
    throw Error(Failure::input,
                fmt::format("an image of {}x{} is needed, but the OpenGL driver allows {} pixels a "
                            "side; try a smaller size, supersample or texture",
                            size_.x, size_.y, limit));
  }
  // Set before there is an image, or Mesa reserves room for mipmaps that never come.
  set_sampling(spec.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : spec.filter, spec.filter, spec.wrap,
               spec.wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, spec.levels - 1);
  const GLenum layout = spec.format == GL_DEPTH_COMPONENT32F ? GL_DEPTH_COMPONENT : GL_RGBA;
  for (int level = 0; level < spec.levels; ++level) {
    glTexImage2D(GL_TEXTURE_2D, level, static_cast<GLint>(spec.format),
                 std::max(size_.x >> level, 1), std::max(size_.y >> level, 1), 0, layout, GL_FLOAT,
                 nullptr);
  }
  check_errors(fmt::format("making an image of {}x{}", size_.x, size_.y));
}

void Texture::write(glm::ivec2 corner, glm::ivec2 size, const void* rgba, int level) {
  bind(kScratchUnit);
  glTexSubImage2D(GL_TEXTURE_2D, level, corner.x, corner.y, size.x, size.y, GL_RGBA, GL_FLOAT,
                  rgba);
}

std::vector<float> Texture::read_red() const {
  std::vector<float> values(static_cast<size_t>(size_.x) * size_.y);
  bind(kScratchUnit);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, values.data());
  return values;
}

void Texture::set_sampling(GLenum reduced, GLenum enlarged, GLenum wrap_u, GLenum wrap_v) {
  bind(kScratchUnit);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(reduced));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, static_cast<GLint>(enlarged));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, static_cast<GLint>(wrap_u));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, static_cast<GLint>(wrap_v));
}

void Texture::bind(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, name());
}

}  // namespace pfx::gl
