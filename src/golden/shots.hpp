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

struct ShotRequest {
  TakeOptions takes;
  Timelines recorded;   ///< which say what frames the goldens are of
  bool update = false;  ///< frames are chosen anew, unless the recorded timeline still holds
};

struct ShotFacts {
  Timelines timelines;
  SheetFacts sheet;
};

/// Hands over each plane of the golden frames of the scene and its variants, then each page of its
/// sheet, if it has a `sheet:` block. Calls `visit` one at a time, though not always on this
/// thread.
ShotFacts take_shots(Studio& studio, const SceneSource& source, ShotRequest request,
                     Diagnostics& warnings, const std::function<void(const Shot&)>& visit);

}  // namespace pfx
