// What is done to a scene before and after its fields are read, in this order.
#pragma once

#include "assets/assets.hpp"
#include "scene/scene.hpp"

namespace pfx {

/// Finds `[1, 0,5]` and `{life: 0,5}`, which YAML reads as one value more than was meant.
void warn_of_decimal_commas(const Node& node, Diagnostics& diagnostics);

/// Fills in the defaults that depend on other fields, and loads the default assets.
void complete(Scene& scene, Assets& assets);

/// Reports what is wrong between the fields of one file: names, references, cycles and conflicts.
/// The scene may hold fields that failed to read.
void validate(const Scene& scene, Diagnostics& diagnostics);

/// The part of validate() that needs nothing outside the emitter.
void validate_emitter(const Emitter& emitter, Diagnostics& out);
void validate_forces(const std::vector<Force>& forces, Diagnostics& out);

/// Names each keyframed field whose value at the end of a loop is not that at its start.
void warn_of_open_keyframes(const Node& document, double period, Diagnostics& diagnostics);

}  // namespace pfx
