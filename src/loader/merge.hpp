// How a file is laid over one that it includes. docs/libraries.md states the rules.
#pragma once

#include "scene/node.hpp"

namespace pfx {

/// Both are maps.
void merge_scene(Node& included, const Node& own);

}  // namespace pfx
