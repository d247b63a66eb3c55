#include "pipeline/frame_entry.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "image/deflate.hpp"
#include "image/png_chunks.hpp"

namespace pfx {
namespace {

/// A plane starts with its place in the table, its PixelType and the size of its zlib stream.
constexpr size_t kPlaneHeaderSize = 6;

template <class T>
auto bytes_of(T& image) {
  using Byte = std::conditional_t<std::is_const_v<T>, const uint8_t, uint8_t>;
  return std::span(reinterpret_cast<Byte*>(image.pixels.data()),
                   std::span(image.pixels).size_bytes());
}

}  // namespace

std::string pack_planes(const std::vector<Plane>& planes) {
  std::string packed;
  for (const Plane& plane : planes) {
    const auto pixels = std::visit([](const auto& image) { return bytes_of(image); }, plane.image);
    std::vector<uint8_t> stream(deflate_bound(pixels.size()));
    stream.resize(deflate_into(pixels, stream, Compression::fast));
    packed += big_endian(static_cast<uint32_t>(plane.kind - kColorPlane), 1) +
              big_endian(static_cast<uint32_t>(plane.image.index()), 1) +
              big_endian(static_cast<uint32_t>(stream.size()));
    packed.append(stream.begin(), stream.end());
  }
  return packed;
}

std::optional<std::vector<Plane>> unpack_planes(std::string_view bytes, int width, int height) {
  const std::vector<PlaneKind> kinds = all_planes();
  std::vector<Plane> planes;
  while (bytes.size() >= kPlaneHeaderSize) {
    const size_t kind = from_big_endian(bytes.substr(0, 1));
    const auto type = static_cast<PixelType>(from_big_endian(bytes.substr(1, 1)));
    const std::string_view stream =
        bytes.substr(kPlaneHeaderSize, from_big_endian(bytes.substr(2, 4)));
    bytes.remove_prefix(kPlaneHeaderSize + stream.size());
    const bool is_whole =
        kind < kinds.size() && with_channel_type(type, [&]<class T>(T /*channel*/) {
          Image<T> image(width, height);
          const bool inflated = inflate_into(stream, bytes_of(image));
          planes.push_back({kinds[kind], std::move(image)});
          return inflated;
        });
    if (!is_whole) {
      return std::nullopt;
    }
  }
  return planes;
}

}  // namespace pfx
