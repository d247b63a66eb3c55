// The part of a step that needs each cell's neighbours: vorticity confinement, and the pressure. It
// works on a copy of the velocities that has one array for each axis.
#pragma once

#include "gas/poisson.hpp"

namespace pfx {

/// What the kernels work on.
struct FlowArrays {
  std::array<CellNumbers, 3> velocity;
  CellNumbers pressure;
  CellNumbers divergence;
};

class Projector {
 public:
  /// Adds vorticity confinement of this strength (Fedkiw, Stam and Jensen 2001) where there is gas.
  /// Then takes the pressure's gradient from each velocity, so that the flow's divergence is the
  /// grid's `expansion`. Velocities are at cell centres, and a face has the mean of its two cells'.
  /// Sets each tile's speeds.
  void run(GasGrid& grid, float vorticity, float dt, bool has_same_solids, int jobs);

 private:
  /// The last pressure is the first guess.
  void move_pressure(const TileSet& tiles, float dt, int jobs);

  Poisson poisson_;
  FlowArrays flow_;
  TileSet last_tiles_;
  CellBox last_room_;
  float last_dt_ = 1;
};

/// The loops over one tile.
struct FlowKernels {
  /// Fills the velocities and the level's weights.
  void (*spread)(const GasGrid&, int tile, FlowArrays&, PoissonLevel&);
  /// Leaves the curl, doubled, in the level's b, x and spare, and its length in the divergence.
  void (*find_curl)(int tile, FlowArrays&, PoissonLevel&);
  void (*confine)(const GasGrid&, int tile, float gain, FlowArrays&, const PoissonLevel&);
  void (*find_divergence)(const GasGrid&, int tile, FlowArrays&, const PoissonLevel&);
  void (*subtract_gradient)(GasGrid&, int tile, const FlowArrays&, const PoissonLevel&);
};

const FlowKernels& flow_kernels();

}  // namespace pfx
