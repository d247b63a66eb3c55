// A laid-out sheet without its pixels: all that the metadata writers know.
#pragma once

#include "output/sheet/options.hpp"
#include "output/sheet/outline.hpp"
#include "output/timing.hpp"

namespace pfx {

struct AtlasFrame {
  std::string name;  ///< NAME_0000
  int number = 0;
  size_t page = 0;
  Rect area;             ///< on the page
  Rect kept;             ///< the same pixels in the whole frame; less than all of it if trimmed
  Polygon outline{};     ///< within `kept`; empty unless the options have `corners`
  Rgba8 tint = kNoTint;  ///< of its six-way maps

  /// What an engine has to draw of it.
  [[nodiscard]] Polygon shape() const { return outline.empty() ? corners_of(kept) : outline; }
};

struct AtlasMark {
  std::string name;
  size_t frame;  ///< the first that shows it, counted among the animation's own
  double time;   ///< from the animation's start, in seconds
};

struct AtlasAnimation {
  SequenceInfo info;
  Playback playback;
  std::vector<AtlasFrame> frames;
  std::vector<AtlasMark> marks{};
  Rgba8 tint = kNoTint;

  /// When a frame starts, or with the count of frames when the last ends.
  [[nodiscard]] double seconds(size_t index) const {
    return playback.start(index) / playback.fps();
  }
};

struct PageSize {
  int width = 0;
  int height = 0;
};

/// One of the pictures that a sheet has of each page: a plane, or else a mix.
struct SheetImage {
  PlaneKind plane = nullptr;
  ChannelMix mix{};

  [[nodiscard]] std::string name() const {
    return plane != nullptr ? std::string(plane->name) : mix.name;
  }
  [[nodiscard]] AlphaUse alpha_use(AlphaMode mode) const {
    return plane != nullptr ? plane->alpha_use(mode) : AlphaUse::data;
  }
  [[nodiscard]] bool is_srgb() const { return plane != nullptr && plane->is_srgb(); }
  /// How many it needs, from R on, where the others read as 0 and alpha as 1.
  [[nodiscard]] int channels() const;
  /// How the record in each of its files starts.
  [[nodiscard]] std::string record_start() const {
    return "pfxrender-" + std::string(plane != nullptr ? plane->name : "channels") + " 1";
  }
  [[nodiscard]] std::string suffix() const {
    return plane != nullptr ? plane->suffix() : "_" + mix.name;
  }
};

struct Atlas {
  fs::path image;  ///< as the user named it; every file's name comes from it
  SheetOptions options;
  PixelType pixel_type = PixelType::u8;
  std::vector<SheetImage> images;
  std::vector<PageSize> pages;
  std::vector<AtlasAnimation> animations;
  int columns = 0;  ///< of the whole grid; 0 when packed
  int rows = 0;
  PlaneRanges ranges;
  int mip_levels = 1;  ///< with the full size: those in which no frame runs into another

  [[nodiscard]] bool has(PlaneKind plane) const {
    return std::ranges::count(images, plane, &SheetImage::plane) > 0;
  }
  [[nodiscard]] bool has_tint() const {
    return std::ranges::any_of(options.data_to_draw(), has_lamps, &PlaneType::look);
  }
  [[nodiscard]] bool is_zoomed() const {
    return std::ranges::any_of(animations, &SequenceInfo::zooms, &AtlasAnimation::info);
  }
  [[nodiscard]] AlphaMode alpha() const { return animations.front().info.alpha; }

  /// A name beside `image`: `fire_add-1.png` for page 1 of the additive plane.
  [[nodiscard]] std::string file_name(const SheetImage& of, size_t page,
                                      std::string_view extension) const;
  [[nodiscard]] std::string image_name(const SheetImage& of, size_t page) const;
  /// The line that is kept inside that image.
  [[nodiscard]] std::string page_record(const SheetImage& of, size_t page) const;
};

}  // namespace pfx
