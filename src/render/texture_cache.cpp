#include "render/texture_cache.hpp"

namespace pfx {
namespace {

/// Of each kind, between scenes.
constexpr int64_t kKeptTexels = int64_t{8} << 20;

gl::Texture make_tile(const TileSpec& spec) {
  Size size(spec.image->width, spec.image->height);
  const bool smooth = spec.filter == Filter::linear;
  const int levels =
      smooth ? static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))))
             : 1;
  gl::Texture texture(
      {size, GL_RGBA16F, static_cast<GLenum>(smooth ? GL_LINEAR : GL_NEAREST), GL_REPEAT, levels});
  Texels texels = to_texels(*spec.image, whole_area(size), spec.space, spec.alpha);
  for (int level = 0; level < levels; ++level) {
    texture.write({0, 0}, size, texels.pixels.data(), level);
    size = glm::max(size / 2, 1);
    texels = shrunk(texels, size);
  }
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

template <class Entries, class SizeOf>
void keep_recent(Entries& entries, SizeOf size_of) {
  int64_t texels = 0;
  const auto past_budget = [&](const auto& entry) {
    const Size size = size_of(*entry.second);
    texels += int64_t{size.x} * size.y;
    return texels > kKeptTexels;
  };
  entries.erase(std::ranges::find_if(entries, past_budget), entries.end());
}

}  // namespace

std::shared_ptr<const TextureAtlas> TextureCache::atlas(const AtlasSpec& spec) {
  return find_or_make(atlases_, spec, [&] { return std::make_shared<TextureAtlas>(spec); });
}

std::shared_ptr<const gl::Texture> TextureCache::tile(const TileSpec& spec) {
  return find_or_make(tiles_, spec, [&] { return std::make_shared<gl::Texture>(make_tile(spec)); });
}

void TextureCache::trim() {
  keep_recent(atlases_, [](const TextureAtlas& atlas) {
    return atlas.texture() != nullptr ? atlas.texture()->size() : Size(256);
  });
  keep_recent(tiles_, [](const gl::Texture& texture) { return texture.size(); });
}

}  // namespace pfx
