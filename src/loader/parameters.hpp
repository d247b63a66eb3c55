#pragma once

#include "scene/node.hpp"

namespace pfx {

/// Takes `params` out of a scene's document, and puts each one's value where `$NAME` stands. A
/// message about such a value also shows the use. Variants and the matrix are left for their turn.
void apply_parameters(Node& document, Diagnostics& diagnostics);

}  // namespace pfx
