// All the images of an emitter in one texture: each flipbook cell at each reduced size, in a gutter
// of its own. A particle picks its cell and size once, on the CPU. So no cell bleeds into another,
// a shader needs one bilinear sample, and no driver has a say in the level of detail.
#pragma once

#include <bit>

#include "gl/texture.hpp"
#include "render/area.hpp"
#include "render/native/packed_texels.hpp"
#include "render/round_profile.hpp"
#include "render/texels.hpp"
#include "scene/emitter.hpp"

namespace pfx {

struct AtlasSpec {
  std::vector<std::shared_ptr<const Image16>> images;
  Size grid{1};  ///< columns and rows of cells in each image
  ColorSpace space = ColorSpace::srgb;
  Filter filter = Filter::linear;
  glm::bvec2 wraps{false};
  /// Lets an image whose border is transparent spread half a texel past its edge when reduced,
  /// which keeps a tiny sprite's light steady as it moves.
  bool may_spread = false;

  bool operator==(const AtlasSpec&) const = default;
};

inline const Bounds2 kWholeCell{glm::vec2(0), glm::vec2(1)};

struct AtlasCell {
  glm::vec2 origin{0};  ///< texture coordinates of its top left
  glm::vec2 extent{0};
  Bounds2 box;  ///< all that shows, with the cell from 0 to 1
  /// All that shows is also in the box's inscribed ellipse, enlarged by this.
  float reach = 0;
};

class TextureAtlas {
 public:
  TextureAtlas(const AtlasSpec& spec, bool is_native);

  /// The copy of a cell that suits a sprite of this width and height on screen.
  [[nodiscard]] const AtlasCell& cell(size_t image, int frame, const glm::vec2& pixels) const {
    const Sheet& sheet = sheets_[image];
    const glm::vec2 ratio = glm::vec2(sheet.cell_size) * kSharpness / pixels;
    const int across = std::clamp(floor_log2(ratio.x), 0, sheet.levels.x - 1);
    const int down = std::clamp(floor_log2(ratio.y), 0, sheet.levels.y - 1);
    return cells_[sheet.first_cell[down * sheet.levels.x + across] + frame];
  }

  /// Null if there is a profile instead, whose coordinates go from -1 to 1 over the dot.
  [[nodiscard]] const gl::Texture* texture() const { return texture_ ? &*texture_ : nullptr; }
  /// The same texels, if native code can draw with them: grey and alpha, or four channels.
  [[nodiscard]] const PackedTexels* packed() const { return packed_ ? &*packed_ : nullptr; }
  [[nodiscard]] const std::optional<RoundProfile>& profile() const { return profile_; }
  [[nodiscard]] Channels channels() const { return channels_; }
  /// Whether every cell is transparent all along its box's edge.
  [[nodiscard]] bool fades_out() const { return fades_out_; }

 private:
  /// Gives from 0.8 to 1.6 texels a pixel.
  static constexpr float kSharpness = 1.25F;

  static int floor_log2(float value) {
    return static_cast<int>(std::bit_cast<uint32_t>(value) >> 23 & 0xFF) - 127;
  }

  /// One image. Its width and height are halved separately, so stretched sprites stay sharp.
  struct Sheet {
    Size cell_size;
    Size levels;
    std::vector<size_t> first_cell;  ///< for each pair of levels
  };

  void use_profile();
  void make_texture(const AtlasSpec& spec, bool is_native);

  std::vector<Sheet> sheets_;
  std::vector<AtlasCell> cells_;
  std::optional<gl::Texture> texture_;
  std::optional<PackedTexels> packed_;
  std::optional<RoundProfile> profile_;
  Channels channels_ = Channels::none;
  bool fades_out_ = true;
};

}  // namespace pfx
