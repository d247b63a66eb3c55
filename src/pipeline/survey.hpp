// Frames that are written one by one cannot wait for each other to know their passes' ranges.
#pragma once

#include "pipeline/bake.hpp"

namespace pfx {

/// Sets the ranges and the tint of these planes in `info`, from all of a take's frames, selected or
/// not, so that a subset stores the same numbers. If the scene leaves any open, that takes a bake.
void survey_planes(Studio& studio, Take take, const std::vector<PlaneKind>& planes, PixelType type,
                   SequenceInfo& info);

}  // namespace pfx
