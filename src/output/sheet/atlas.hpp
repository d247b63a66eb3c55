// A laid-out sheet without its pixels: all that the metadata writers know.
#pragma once

#include <map>

#include "output/sheet/options.hpp"
#include "output/sink.hpp"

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
  double fps = 0;  ///< at which `frames` play
  std::vector<AtlasFrame> frames;
};

struct PageSize {
  int width = 0;
  int height = 0;
};

struct Atlas {
  fs::path image;  ///< as the user named it; every file's name comes from it
  SheetOptions options;
  std::vector<PlaneKind> planes;  ///< each has an image for each page
  std::vector<PageSize> pages;
  std::vector<AtlasAnimation> animations;
  int columns = 0;  ///< of the whole grid; 0 when packed
  int rows = 0;
  /// What a full channel stands for, in the planes that have a magnitude.
  std::map<PlaneKind, double> scales;

  [[nodiscard]] AlphaMode alpha() const { return animations.front().info.alpha; }

  /// A name beside `image`: `fire_add-1.png` for page 1 of the additive plane.
  [[nodiscard]] std::string file_name(PlaneKind plane, size_t page,
                                      std::string_view extension) const;
  [[nodiscard]] std::string image_name(PlaneKind plane, size_t page) const;
};

}  // namespace pfx
