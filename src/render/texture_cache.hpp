#pragma once

#include <set>

#include "assets/mesh.hpp"
#include "render/atlas.hpp"

namespace pfx {

/// An image that repeats over a surface.
struct TileSpec {
  std::shared_ptr<const Image16> image;
  ColorSpace space = ColorSpace::linear;
  TexelAlpha alpha = TexelAlpha::ignore;
  Filter filter = Filter::linear;  ///< `nearest` overrides the sampler's filters
  Sampler sampler{};

  bool operator==(const TileSpec&) const = default;
};

/// For the texture of a mesh that has one.
TileSpec tile_of(const Mesh& mesh, ColorSpace space, Filter filter);

/// Uploads each image once, for all the emitters and scenes that use it in the same way.
class TextureCache {
 public:
  /// With `is_native`, atlases also keep their texels for native code.
  explicit TextureCache(bool is_native) : is_native_(is_native) {}

  std::shared_ptr<const TextureAtlas> atlas(const AtlasSpec& spec);
  std::shared_ptr<const gl::Texture> tile(const TileSpec& spec);

  /// Bounds the memory of a long batch, by dropping all but the most recently used textures and
  /// those of these images.
  void trim(const std::set<const Image16*>& wanted);

 private:
  template <class Spec, class Made>
  using Entries = std::vector<std::pair<Spec, std::shared_ptr<const Made>>>;

  bool is_native_;
  Entries<AtlasSpec, TextureAtlas> atlases_;
  Entries<TileSpec, gl::Texture> tiles_;
};

}  // namespace pfx
