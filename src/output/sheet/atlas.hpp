// A laid-out sheet without its pixels: all that the metadata writers know.
#pragma once

#include "output/sheet/options.hpp"
#include "output/timing.hpp"

namespace pfx {

struct AtlasFrame {
  std::string name;  ///< NAME_0000
  int number = 0;
  size_t page = 0;
  Rect area;  ///< on the page
  Rect kept;  ///< the same pixels in the whole frame; less than all of it if trimmed
};

struct AtlasAnimation {
  SequenceInfo info;
  Playback playback;
  std::vector<AtlasFrame> frames;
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

  [[nodiscard]] AlphaMode alpha() const { return animations.front().info.alpha; }

  /// A name beside `image`: `fire_add-1.png` for page 1 of the additive plane.
  [[nodiscard]] std::string file_name(const SheetImage& of, size_t page,
                                      std::string_view extension) const;
  [[nodiscard]] std::string image_name(const SheetImage& of, size_t page) const;
  /// The line that is kept inside that image.
  [[nodiscard]] std::string page_record(const SheetImage& of, size_t page) const;
};

}  // namespace pfx
