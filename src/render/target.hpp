// Images to draw to, and the state of a draw.
#pragma once

#include <vector>

#include "gl/texture.hpp"
#include "render/native/deferred_raster.hpp"

namespace pfx {

/// Copies an area of four channels, from `first` on. `shift` leads from the texture to the raster.
void send(const Raster& raster, const Rect& area, int first, gl::Texture& texture,
          Size shift = Size(0));

/// Whether it pays to clear only a part of an image. A GPU clears all of one for next to nothing,
/// and Zink 22 can lose the clearing of a part.
bool clears_parts();

/// A framebuffer that knows where it was drawn to. Everywhere else it holds one colour.
///
/// One that has a deferred raster can be drawn to by native code as well. Its pixels are then in
/// that raster, and GL borrows the area that it draws to.
class Target {
 public:
  /// With one texture a format; it starts transparent black.
  Target(Size size, std::initializer_list<GLenum> formats, GLenum wrap = GL_CLAMP_TO_EDGE);
  Target(Size size, std::initializer_list<GLenum> formats, const std::optional<BandSpec>& native);

  /// Makes samples wrap round along these axes; along another, `otherwise` holds.
  void repeat(const glm::bvec2& axes, GLenum otherwise);

  void clear(const glm::vec4& color = glm::vec4(0));
  /// Makes a part of GL's image blank again, if clears_parts().
  void erase(const Rect& area);

  /// Sends draws here, limited to the area. With `depth`, they are tested against it.
  void draw_to(const Rect& area, const gl::Texture* depth = nullptr);
  /// As draw_to, after emptying at least that area of `depth`; draws write to it.
  void draw_with_new_depth(const Rect& area, const gl::Texture& depth);

  /// With a deferred raster, this must come before texture(), and before a draw is set up.
  void hand_to_gl();
  [[nodiscard]] const gl::Texture& texture(size_t index = 0) const;
  /// These copy an area of GL's image: of one texture, or four channels from each.
  void read(const Rect& area, RgbaF* pixels, int index = 0) const;
  void copy_to(const Rect& area, Raster& raster) const;

  /// Hands over each row of the touched area, perhaps from several threads.
  using RowReader = std::function<void(std::span<const RgbaF> row, int x, int y)>;
  void read_rows(const RowReader& use);

  /// Null if only GL can draw here. The next three need one.
  [[nodiscard]] const DeferredRaster* deferred() const { return deferred_.get(); }
  /// All that the call reads must stay as it is until raster() or settle().
  void paint(const Rect& area, DrawCall call);
  const Raster& raster();
  /// For drawing to the area at once.
  Raster& raster_for(const Rect& area);
  void settle();
  [[nodiscard]] bool is_with_gl() const { return is_all_gl_ || !lent_.empty(); }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] const Rect& touched() const { return touched_; }
  [[nodiscard]] const glm::vec4& blank() const { return blank_; }

 private:
  void make_textures();
  void bind(const Rect& area, const gl::Texture* depth);
  void clear_gl();
  void lend(const Rect& area);
  void take_back();

  Size size_;
  std::vector<GLenum> formats_;
  GLenum wrap_ = GL_CLAMP_TO_EDGE;
  Rect touched_;
  glm::vec4 blank_{0};

  gl::Framebuffer framebuffer_;
  std::vector<gl::Texture> textures_;  ///< with a deferred raster, made when GL first needs them
  bool has_depth_ = false;
  Rect gl_touched_;
  glm::vec4 gl_blank_{0};

  std::unique_ptr<DeferredRaster> deferred_;
  bool is_all_gl_ = true;
  Rect lent_;  ///< otherwise, where GL's pixels are the newer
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
