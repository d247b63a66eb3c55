// TexturePacker's JSON atlases, whose frames PixiJS effects name.
#pragma once

#include <map>

#include "assets/assets.hpp"
#include "scene/values.hpp"

namespace pfx::importers {

struct AtlasFrame {
  fs::path page;
  Rect area;             ///< its width and height are those before any rotation
  bool rotated = false;  ///< stored a quarter turn clockwise
  Size offset{0};        ///< of the trimmed area in the whole frame
  Size size{0};          ///< of the whole frame
};

/// By name, in lower case.
using AtlasFrames = std::map<std::string, AtlasFrame>;

/// Reads the hash and the array layout. Throws an input Error.
AtlasFrames read_atlas(std::string_view json, const fs::path& path);

/// The frame as it was before packing. Throws an input Error if it lies outside the page.
Image8 cut_frame(const AtlasFrame& frame, const Image8& page);

}  // namespace pfx::importers
