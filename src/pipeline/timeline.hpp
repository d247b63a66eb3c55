// A scene's marks and sections, on the frames of a take.
#pragma once

#include "pipeline/take.hpp"

namespace pfx {

/// Throws an input Error for one that is outside the take.
std::vector<SequenceMark> marks_of(const Take& take);

/// Throws an input Error for a section with no frames. Warns of whatever would jump when the
/// looping one starts again.
void check_sections(const Take& take, Diagnostics& warnings);

bool has_section_takes(const Scene& scene, const TakeOptions& options);

/// A take for each section, named NAME_SECTION, or else the take itself.
std::vector<Take> split_sections(Take whole, const TakeOptions& options);

}  // namespace pfx
