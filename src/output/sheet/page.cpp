#include <set>

#include "base/threads.hpp"
#include "image/pixels.hpp"
#include "image/spread.hpp"
#include "output/format.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/layout.hpp"

namespace pfx {
namespace {

struct PageTile {
  const Cell* cell;
  const AtlasFrame* frame;
  const SequenceInfo* info;
};

DataConvention convention_of(const Atlas& atlas) {
  const Engine* engine = atlas.options.engine;
  DataConvention convention = engine != nullptr ? engine->convention : DataConvention();
  if (!atlas.has(kPositivePlane) && convention.fire == FireLayout::all_carried) {
    convention.fire = FireLayout::carried;  // there is no alpha to carry the emissive image
  }
  return convention;
}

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
                   const Atlas& atlas, Rgba<T> empty) {
  Image<T> picture(frame.kept.width, frame.kept.height, empty);
  paste(picture, stored, cell.kept.x - frame.kept.x, cell.kept.y - frame.kept.y);
  const int extrude = atlas.options.extrude;
  if (extrude > 0) {
    picture = crop_clamped(
        picture, {-extrude, -extrude, picture.width + 2 * extrude, picture.height + 2 * extrude});
  }
  const int margin = padding_of(atlas) / 2;
  Image<T> tile(picture.width + 2 * margin, picture.height + 2 * margin, empty);
  paste(tile, picture, margin, margin);
  return tile;
}

template <class T>
Image<T> plane_tile(const Atlas& atlas, const PageTile& place, PlaneKind plane) {
  const Cell& cell = *place.cell;
  const auto tile_of = [&]<class U>(PlaneKind kind, Rgba<U> empty) {
    return make_tile(std::get<Image<U>>(cell.plane(kind).image), cell, *place.frame, atlas, empty);
  };
  if (plane->is_data()) {
    return store_data<T>(
        plane, [&](PlaneKind kind) { return tile_of(kind, RgbaF{}); }, cell.reach, atlas.ranges,
        convention_of(atlas));
  }
  Image<T> tile = tile_of(plane, to_levels<T>(plane->neutral));
  const int distance = spread_distance(plane, cell.reach);
  if (distance > 0 && std::is_integral_v<T> && atlas.alpha() != AlphaMode::premultiplied) {
    if (place.info->palette) {
      std::ranges::replace_if(
          tile.pixels, [](const Rgba<T>& pixel) { return pixel.a == 0; },
          hidden_color<T>(*place.info, plane));
    }
    spread_color(tile, distance, place.info->palette ? Spread::copy : Spread::mean);
  }
  return tile;
}

/// Fills a picture from those that picture_of(plane) gives, which have its size.
template <class T, class PictureOf>
void mix_channels(Image<T>& picture, const ChannelMix& mix, PictureOf picture_of) {
  constexpr std::array kMembers{&Rgba<T>::r, &Rgba<T>::g, &Rgba<T>::b, &Rgba<T>::a};
  std::map<PlaneKind, Image<T>> planes;
  for (size_t channel = 0; channel < kMembers.size(); ++channel) {
    const ChannelSource& source = mix.sources[channel];
    Image<T>& from = planes[source.plane];
    if (source.plane != nullptr && from.pixels.empty()) {
      from = picture_of(source.plane);
    }
    for (size_t i = 0; i < picture.pixels.size(); ++i) {
      const T value = source.plane != nullptr ? from.pixels[i].*kMembers[source.channel]
                                              : to_level<T>(source.constant);
      picture.pixels[i].*kMembers[channel] = source.is_inverted ? kFullLevel<T> - value : value;
    }
  }
}

/// The image's picture of a size, given that of each plane.
template <class T, class PictureOf>
Image<T> picture_for(const SheetImage& image, int width, int height, PictureOf picture_of) {
  if (image.plane != nullptr) {
    return picture_of(image.plane);
  }
  Image<T> picture(width, height);
  mix_channels(picture, image.mix, picture_of);
  return picture;
}

template <class T>
Image<T> compose_page(const Atlas& atlas, std::span<const Cell> cells, const SheetImage& of,
                      size_t page, int jobs) {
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
  const Image<T> hidden = picture_for<T>(of, 1, 1, [&](PlaneKind plane) {
    return Image<T>(1, 1, hidden_color<T>(atlas.animations.front().info, plane));
  });
  Image<T> image(atlas.pages[page].width, atlas.pages[page].height, hidden.at(0, 0));
  const int margin = atlas.options.extrude + padding_of(atlas) / 2;
  parallel_for(tiles.size(), jobs, [&](size_t i) {
    const AtlasFrame& frame = *tiles[i].frame;
    const Image<T> tile =
        picture_for<T>(of, frame.area.width + 2 * margin, frame.area.height + 2 * margin,
                       [&](PlaneKind plane) { return plane_tile<T>(atlas, tiles[i], plane); });
    paste(image, tile, frame.area.x - margin, frame.area.y - margin);
  });
  return image;
}

}  // namespace

std::string encode_page(const Atlas& atlas, std::span<const Cell> cells, const SheetImage& image,
                        size_t page, int jobs) {
  EncodeOptions options{.compression = atlas.options.compression, .is_color = image.is_srgb()};
  options.texture = {
      &choose_texture_format(atlas.options.texture_formats, image.name(), image.channels()),
      image.alpha_use(atlas.alpha()), atlas.mip_levels, jobs};
  if (atlas.options.indexed && image.plane == kColorPlane) {
    options.palette = atlas.animations.front().info.palette_order;
  }
  options.record = atlas.page_record(image, page);
  return with_channel_type(atlas.pixel_type, [&]<class T>(T /*channel*/) {
    return format_of(atlas.image)
        .encode({.image = compose_page<T>(atlas, cells, image, page, jobs)}, options);
  });
}

}  // namespace pfx
