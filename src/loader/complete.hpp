#pragma once

#include "assets/assets.hpp"
#include "scene/scene.hpp"

namespace pfx {

/// Fills in the defaults that depend on other fields, and loads the default assets.
void complete(Scene& scene, Assets& assets);

}  // namespace pfx
