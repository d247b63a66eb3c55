#include "render/texture_cache.hpp"

namespace pfx {
namespace {

/// Of each kind, between scenes, besides what the next one uses.
constexpr int64_t kKeptTexels = int64_t{1} << 20;

GLenum wrap_mode(Sampler::Wrap wrap) {
  return wrap == Sampler::Wrap::clamp    ? GL_CLAMP_TO_EDGE
         : wrap == Sampler::Wrap::mirror ? GL_MIRRORED_REPEAT
                                         : GL_REPEAT;
}

GLenum reducing_filter(const Sampler& sampler) {
  if (sampler.levels == Sampler::Levels::none) {
    return sampler.smooth_reduced ? GL_LINEAR : GL_NEAREST;
  }
  if (sampler.levels == Sampler::Levels::nearest) {
    return sampler.smooth_reduced ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
  }
  return sampler.smooth_reduced ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
}

gl::Texture make_tile(const TileSpec& spec) {
  const Size size(spec.image->width, spec.image->height);
  Sampler sampler = spec.sampler;
  if (spec.filter == Filter::nearest) {
    sampler = {sampler.wrap_u, sampler.wrap_v, false, false, Sampler::Levels::none};
  }
  const int levels =
      sampler.levels == Sampler::Levels::none
          ? 1
          : static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
  gl::Texture texture({.size = size, .format = GL_RGBA16F, .levels = levels});
  texture.set_sampling(reducing_filter(sampler), sampler.smooth_enlarged ? GL_LINEAR : GL_NEAREST,
                       wrap_mode(sampler.wrap_u), wrap_mode(sampler.wrap_v));
  std::vector<TexelCopy> copies(levels);
  for (int level = 0; level < levels; ++level) {
    copies[level] = {glm::max(size >> level, 1), level - 1};
  }
  for_each_texel_row(
      *spec.image, whole_area(size), spec.space, spec.alpha, copies,
      [&](size_t level, int y, std::span<const RgbaF> row) {
        texture.write({0, y}, {copies[level].size.x, 1}, row.data(), static_cast<int>(level));
      });
  return texture;
}

/// The list is kept with the most recently used entry first.
template <class Entries, class Spec, class Make>
auto find_or_make(Entries& entries, const Spec& spec, Make make) {
  auto found = std::ranges::find(entries, spec, &Entries::value_type::first);
  if (found == entries.end()) {
    found = entries.emplace(entries.end(), spec, make());
  }
  std::rotate(entries.begin(), found, found + 1);
  return entries.front().second;
}

/// `size_of` is 0 for an entry that is needed again.
template <class Entries, class SizeOf>
void keep_recent(Entries& entries, SizeOf size_of) {
  int64_t texels = 0;
  const auto past_budget = [&](const auto& entry) {
    const Size size = size_of(entry.first, *entry.second);
    texels += int64_t{size.x} * size.y;
    return size.x > 0 && texels > kKeptTexels;
  };
  std::erase_if(entries, past_budget);
}

}  // namespace

TileSpec tile_of(const Mesh& mesh, ColorSpace space, Filter filter) {
  const bool is_solid =
      mesh.opacity == Opacity::opaque || (mesh.opacity == Opacity::mask && mesh.cutoff <= 0);
  return {mesh.texture, space, is_solid ? TexelAlpha::ignore : TexelAlpha::premultiply, filter,
          mesh.sampler};
}

std::shared_ptr<const TextureAtlas> TextureCache::atlas(const AtlasSpec& spec) {
  return find_or_make(atlases_, spec,
                      [&] { return std::make_shared<TextureAtlas>(spec, is_native_); });
}

std::shared_ptr<const gl::Texture> TextureCache::tile(const TileSpec& spec) {
  return find_or_make(tiles_, spec, [&] { return std::make_shared<gl::Texture>(make_tile(spec)); });
}

void TextureCache::trim(const std::set<const Image16*>& wanted) {
  keep_recent(atlases_, [&](const AtlasSpec& spec, const TextureAtlas& atlas) {
    const Size size = atlas.texture() != nullptr
                          ? atlas.texture()->size()
                          : Size(spec.images[0]->width, spec.images[0]->height);
    return wanted.contains(spec.images[0].get()) ? Size(0) : size;
  });
  keep_recent(tiles_, [&](const TileSpec& spec, const gl::Texture& texture) {
    return wanted.contains(spec.image.get()) ? Size(0) : texture.size();
  });
}

}  // namespace pfx
