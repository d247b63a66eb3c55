// What changes the velocity of a cell, besides the flow and the pressure.
#pragma once

#include "gas/grid.hpp"
#include "gas/input.hpp"
#include "gas/noise.hpp"

namespace pfx {

/// Buoyancy, weight and the turbulence of hot gas.
void push_gas(GasGrid& grid, const GasSettings& settings, const glm::vec3& up,
              const GasNoise& noise, float dt, int jobs);

/// Vorticity confinement (Fedkiw, Stam and Jensen 2001), where there is gas. The spare grid's
/// memory serves as scratch.
void confine_vorticity(GasGrid& grid, GasGrid& spare, float strength, float dt, int jobs);

/// The wind and the scene's other forces, which act on clear air too.
void push_air(GasGrid& grid, const GasInput& input, float dt, int jobs);

/// The air just outside takes most of the velocity of that just inside. Were it still, a swirl that
/// is half way out would turn back, as at a wall; were it all taken, a draught would never die
/// down.
void drag_border(GasGrid& grid, const glm::vec3& wind);

}  // namespace pfx
