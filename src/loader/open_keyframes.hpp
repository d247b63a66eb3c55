#pragma once

#include "scene/node.hpp"

namespace pfx {

/// Names each keyframed field whose value at the end of a loop is not that at its start.
void warn_of_open_keyframes(const Node& document, double period, Diagnostics& diagnostics);

}  // namespace pfx
