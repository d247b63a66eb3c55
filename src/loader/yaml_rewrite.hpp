#pragma once

#include "scene/node.hpp"

namespace pfx {

/// The text, changed in as few bytes as make it say `wanted`. Comments, order, anchors and line
/// ends stay, and an item of a list that moves takes its comments along. A changed value that has
/// an anchor changes wherever it is used. If an anchor is in the way, its uses are written out.
/// Throws an input Error if it cannot be done.
std::string rewritten(const std::string& text, const Node& wanted);

}  // namespace pfx
