// Renders the images by which a scene is judged.
#pragma once

#include "golden/record.hpp"
#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

struct Shot {
  std::string name;  ///< a path below the golden folder: NAME_0012.png, NAME_sheet.png
  StoredImage image;
  Provenance provenance;
  GoldenBlock settings;
};

/// The middles of the duration's thirds, which avoid the empty first and last frames.
std::vector<int> default_golden_frames(int frame_count);

/// Hands over each plane of the golden frames of the scene and its variants, then each page of its
/// sheet, if it has a `sheet:` block. Calls `visit` one at a time, though not always on this
/// thread. Returns the sheet's facts.
SheetFacts take_shots(Studio& studio, const SceneSource& source, TakeOptions options,
                      Diagnostics& warnings, const std::function<void(const Shot&)>& visit);

}  // namespace pfx
