#include <fmt/core.h>

#include <set>

#include "base/threads.hpp"
#include "image/pixels.hpp"
#include "image/spread.hpp"
#include "output/sheet/layout.hpp"

namespace pfx {
namespace {

/// In pixels. Enough for bilinear filtering of the first three mip levels.
constexpr int kSpreadDistance = 8;

struct PageTile {
  const Cell* cell;
  const AtlasFrame* frame;
  const SequenceInfo* info;
};

/// What a plane holds where nothing shows. With a palette, even that is one of its colours.
template <class T>
Rgba<T> hidden_color(const SequenceInfo& info, PlaneKind plane) {
  if (!info.palette || plane->is_data() || plane->padding == PlaneType::Padding::neutral ||
      info.alpha == AlphaMode::premultiplied) {
    return to_levels<T>(plane->neutral);
  }
  const auto channel = [&](int shift) {
    return from_level(static_cast<uint8_t>(*info.palette >> shift));
  };
  return to_levels<T>(RgbaF{channel(16), channel(8), channel(0), 0});
}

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

template <class T>
Image<T> finished_tile(const Atlas& atlas, const PageTile& place, PlaneKind plane) {
  const Cell& cell = *place.cell;
  const AtlasFrame& frame = *place.frame;
  const auto& stored = cell.plane(plane).image;
  // A shader looks a vector up where the picture is going, which is outside the silhouette.
  const int distance = plane->padding == PlaneType::Padding::neutral ? 0
                       : plane->moves                                ? cell.reach + 2
                                                                     : kSpreadDistance;
  if (!plane->is_data()) {
    Image<T> tile = make_tile(std::get<Image<T>>(stored), cell, frame, atlas.options,
                              to_levels<T>(plane->neutral));
    if (distance > 0 && atlas.alpha() != AlphaMode::premultiplied) {
      if (place.info->palette) {
        std::ranges::replace_if(
            tile.pixels, [](const Rgba<T>& pixel) { return pixel.a == 0; },
            hidden_color<T>(*place.info, plane));
      }
      spread_color(tile, distance, place.info->palette ? Spread::copy : Spread::mean);
    }
    return tile;
  }
  ImageF values = make_tile(std::get<ImageF>(stored), cell, frame, atlas.options, {});
  spread_color(values, distance);
  const auto scale = static_cast<float>(plane->magnitude != nullptr ? atlas.scales.at(plane) : 1);
  Image<T> tile(values.width, values.height);
  std::ranges::transform(values.pixels, tile.pixels.begin(), [&](const RgbaF& value) {
    return to_levels<T>(value == RgbaF{} ? plane->neutral : plane->store(value, scale));
  });
  return tile;
}

template <class T>
Image<T> compose_page(const Atlas& atlas, std::span<const Cell> cells, PlaneKind plane, size_t page,
                      int jobs) {
  std::vector<PageTile> tiles;
  std::set<std::pair<int, int>> taken;
  const Cell* cell = cells.data();
  for (const AtlasAnimation& animation : atlas.animations) {
    for (const AtlasFrame& frame : animation.frames) {
      if (frame.page == page && taken.emplace(frame.area.x, frame.area.y).second) {
        tiles.push_back({cell, &frame, &animation.info});
      }
      ++cell;
    }
  }
  Image<T> image(atlas.pages[page].width, atlas.pages[page].height,
                 hidden_color<T>(atlas.animations.front().info, plane));
  parallel_for(tiles.size(), jobs, [&](size_t i) {
    const AtlasFrame& frame = *tiles[i].frame;
    const Image<T> tile = finished_tile<T>(atlas, tiles[i], plane);
    const int margin = (tile.width - frame.area.width) / 2;
    paste(image, tile, frame.area.x - margin, frame.area.y - margin);
  });
  return image;
}

}  // namespace

std::string encode_page(const Atlas& atlas, std::span<const Cell> cells, PlaneKind plane,
                        size_t page, int jobs) {
  EncodeOptions options{.compression = atlas.options.compression, .is_color = !plane->is_data()};
  if (plane->magnitude != nullptr) {
    options.record = fmt::format("pfxrender-{} 1 scale={}", plane->name, atlas.scales.at(plane));
  }
  return atlas.options.bit_depth == 16
             ? encode_png(compose_page<uint16_t>(atlas, cells, plane, page, jobs), options)
             : encode_png(compose_page<uint8_t>(atlas, cells, plane, page, jobs), options);
}

}  // namespace pfx
