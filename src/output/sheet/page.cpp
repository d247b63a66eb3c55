#include "output/sheet/page.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/threads.hpp"
#include "image/pixels.hpp"
#include "image/spread.hpp"
#include "output/sheet/layout.hpp"

namespace pfx {
namespace {

/// In pixels. Enough for bilinear filtering of the first three mip levels.
constexpr int kSpreadDistance = 8;

/// A frame as it stands on the page: its kept area, extruded, within its half of the padding.
template <class T>
Image<T> make_tile(const Image<T>& stored, const Cell& cell, const AtlasFrame& frame,
                   const SheetOptions& options, Rgba<T> empty) {
  Image<T> picture(frame.kept.width, frame.kept.height, empty);
  paste(picture, stored, cell.kept.x - frame.kept.x, cell.kept.y - frame.kept.y);
  const int extrude = options.extrude;
  if (extrude > 0) {
    picture = crop_clamped(
        picture, {-extrude, -extrude, picture.width + 2 * extrude, picture.height + 2 * extrude});
  }
  const int margin = padding_of(options) / 2;
  Image<T> tile(picture.width + 2 * margin, picture.height + 2 * margin, empty);
  paste(tile, picture, margin, margin);
  return tile;
}

/// Data is stored opaque, so that no loader premultiplies it.
template <class T>
Rgba<T> store_data(const RgbaF& value, PlaneKind plane, double motion_scale) {
  const auto level = [](float component, float full) {
    return to_level<T>(full > 0 ? 0.5F + 0.5F * component / full : 0.5F);
  };
  if (plane == PlaneKind::motion) {
    const auto full = static_cast<float>(motion_scale);
    return {level(value.r, full), level(value.g, full), 0, kFullLevel<T>};
  }
  const float length = std::sqrt(value.r * value.r + value.g * value.g + value.b * value.b);
  return {level(value.r, length), level(value.g, length),
          length > 0 ? level(value.b, length) : kFullLevel<T>, kFullLevel<T>};
}

bool is_data(PlaneKind plane) {
  return plane == PlaneKind::motion || plane == PlaneKind::normal;
}

template <class T>
Rgba<T> empty_texel(PlaneKind plane) {
  if (is_data(plane)) {
    return store_data<T>({}, plane, 0);
  }
  return {0, 0, 0, plane == PlaneKind::split_add ? kFullLevel<T> : T{0}};
}

template <class T>
Image<T> finished_tile(const Atlas& atlas, const Cell& cell, const AtlasFrame& frame,
                       PlaneKind plane) {
  const auto& stored = cell.plane(plane).image;
  if (!is_data(plane)) {
    Image<T> tile =
        make_tile(std::get<Image<T>>(stored), cell, frame, atlas.options, empty_texel<T>(plane));
    if (atlas.alpha() != AlphaMode::premultiplied && plane != PlaneKind::split_add) {
      spread_color(tile, kSpreadDistance);
    }
    return tile;
  }
  ImageF values = make_tile(std::get<ImageF>(stored), cell, frame, atlas.options, {});
  // A shader looks a vector up where the picture is going, which is outside the silhouette.
  spread_color(values, plane == PlaneKind::motion ? cell.reach + 2 : kSpreadDistance);
  Image<T> tile(values.width, values.height);
  std::ranges::transform(values.pixels, tile.pixels.begin(), [&](const RgbaF& value) {
    return store_data<T>(value, plane, atlas.motion_scale);
  });
  return tile;
}

template <class T>
Image<T> compose_page(const Atlas& atlas, std::span<const Cell> cells, PlaneKind plane, size_t page,
                      int jobs) {
  std::vector<std::pair<const Cell*, const AtlasFrame*>> tiles;
  std::set<std::pair<int, int>> taken;
  const Cell* cell = cells.data();
  for (const AtlasAnimation& animation : atlas.animations) {
    for (const AtlasFrame& frame : animation.frames) {
      if (frame.page == page && taken.emplace(frame.area.x, frame.area.y).second) {
        tiles.emplace_back(cell, &frame);
      }
      ++cell;
    }
  }
  Image<T> image(atlas.pages[page].width, atlas.pages[page].height, empty_texel<T>(plane));
  parallel_for(tiles.size(), jobs, [&](size_t i) {
    const AtlasFrame& frame = *tiles[i].second;
    const Image<T> tile = finished_tile<T>(atlas, *tiles[i].first, frame, plane);
    const int margin = (tile.width - frame.area.width) / 2;
    paste(image, tile, frame.area.x - margin, frame.area.y - margin);
  });
  return image;
}

}  // namespace

std::string encode_page(const Atlas& atlas, std::span<const Cell> cells, PlaneKind plane,
                        size_t page, int jobs) {
  EncodeOptions options{.compression = atlas.options.compression, .is_color = !is_data(plane)};
  if (plane == PlaneKind::motion) {
    options.record = fmt::format("pfxrender-motion 1 scale={}", atlas.motion_scale);
  }
  return atlas.options.bit_depth == 16
             ? encode_png(compose_page<uint16_t>(atlas, cells, plane, page, jobs), options)
             : encode_png(compose_page<uint8_t>(atlas, cells, plane, page, jobs), options);
}

}  // namespace pfx
