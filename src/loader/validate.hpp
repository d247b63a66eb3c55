#pragma once

#include "scene/scene.hpp"

namespace pfx {

/// Reports what is wrong between the fields of one file: names, references, cycles and conflicts.
/// The scene may hold fields that failed to read.
void validate(const Scene& scene, Diagnostics& diagnostics);

}  // namespace pfx
