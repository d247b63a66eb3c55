// The atlases whose frames effects name: TexturePacker's JSON, and libGDX's text.
#pragma once

#include <map>

#include "assets/assets.hpp"
#include "scene/values.hpp"

namespace pfx::importers {

struct AtlasFrame {
  fs::path page;
  Rect area;       ///< its width and height are those before any rotation
  int turns = 0;   ///< stored this many quarter turns clockwise: 0, 1 or 3
  Size offset{0};  ///< of the trimmed area in the whole frame
  Size size{0};    ///< of the whole frame
};

/// By name, in lower case.
using AtlasFrames = std::map<std::string, AtlasFrame>;

/// Reads the hash and the array layout. Throws an input Error.
AtlasFrames read_atlas(std::string_view json, const fs::path& path);

/// Reads the layouts from before and after libGDX 1.9.13. Of regions with one name, the first is
/// kept, as libGDX finds it. Throws an input Error.
AtlasFrames read_libgdx_atlas(std::string_view text, const fs::path& path);

/// The frame as it was before packing. Throws an input Error if it lies outside the page.
Image8 cut_frame(const AtlasFrame& frame, const Image8& page);

}  // namespace pfx::importers
