// Which cells a shape touches, and how much of each.
#pragma once

#include "gas/grid.hpp"
#include "gas/input.hpp"

namespace pfx {

/// The cells that it may touch anywhere on the way from `travel` before its place, within a limit.
CellBox cells_around(const GasShape& shape, const glm::vec3& travel, const CellBox& limit);
CellBox cells_around(const GasWall& wall, const CellBox& limit);

/// The share that it covers of the cell at this offset from its centre.
float coverage(const GasShape& shape, const glm::vec3& offset);

/// Whether that cell counts as solid. However thin the shape is, its cells have no gap between
/// them, not even at a corner.
bool blocks(const GasShape& shape, const glm::vec3& offset);
bool blocks(const GasWall& wall, const glm::vec3& cell);

}  // namespace pfx
