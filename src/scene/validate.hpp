#pragma once

#include "scene/scene.hpp"

namespace pfx {

/// Reports what is wrong between the fields of one file: names, references, cycles and conflicts.
/// The scene may hold fields that failed to read.
void validate(const Scene& scene, Diagnostics& diagnostics);

/// The index of a model's node, or -1.
int find_joint(const Model& model, const std::string& name);

/// The index of the clip that an object plays; -1 for none; nothing if there is no such clip.
std::optional<int> find_clip(const Object& object);

}  // namespace pfx
