#pragma once

#include "render/atlas.hpp"

namespace pfx {

/// An image that repeats over a surface.
struct TileSpec {
  std::shared_ptr<const Image16> image;
  ColorSpace space = ColorSpace::linear;
  TexelAlpha alpha = TexelAlpha::ignore;
  Filter filter = Filter::linear;

  bool operator==(const TileSpec&) const = default;
};

/// Uploads each image once, for all the emitters and scenes that use it in the same way.
class TextureCache {
 public:
  std::shared_ptr<const TextureAtlas> atlas(const AtlasSpec& spec);
  std::shared_ptr<const gl::Texture> tile(const TileSpec& spec);

  /// Bounds the memory of a long batch, by dropping all but the most recently used textures.
  void trim();

 private:
  template <class Spec, class Made>
  using Entries = std::vector<std::pair<Spec, std::shared_ptr<const Made>>>;

  Entries<AtlasSpec, TextureAtlas> atlases_;
  Entries<TileSpec, gl::Texture> tiles_;
};

}  // namespace pfx
