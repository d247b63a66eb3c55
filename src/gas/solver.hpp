// An incompressible gas on a grid. The method is in docs/volumes.md.
#pragma once

#include "gas/advection.hpp"
#include "gas/frame.hpp"
#include "gas/noise.hpp"
#include "gas/poisson.hpp"

namespace pfx {

/// What a solver takes for each cell, with the frames on their way to being drawn.
constexpr double kBytesPerCell = 115;

/// Time goes in ticks, each with its own input. A tick is split into as many steps as the fastest
/// cell needs, so the steps depend on the state alone. Any number of threads gives the same bits.
class GasSolver {
 public:
  GasSolver(const GasSettings& settings, int jobs);

  /// Starts a tick, after finishing the last. `time` is that of its start, for what evolves. The
  /// air has the first tick's wind from the start.
  void begin_tick(GasInput input, double time);
  void finish_tick();

  /// The gas at a share of the tick, which must not be less than one that was asked for before.
  /// Asking changes nothing that comes later.
  GasFrame frame_at(float share);

  /// Between ticks: see steering.hpp.
  void steer(const GasFrame& goal, float from, float to);

  [[nodiscard]] const GasGrid& grid() const { return grid_; }

 private:
  [[nodiscard]] float share_after(int steps) const;
  /// The part of a step that shows: into the spare grids, from the last whole step.
  void move_matter(float share);
  void step();
  [[nodiscard]] double detail_age(float share) const;

  GasSettings settings_;
  int jobs_;
  GasGrid grid_;
  GasGrid spare_;
  ShiftGrid shifts_;
  ShiftGrid spare_shifts_;
  GasSolids solids_;
  Poisson poisson_;
  std::vector<float> pressure_;
  GasNoise turbulence_;
  GasNoise source_noise_;
  GasNoise patches_;

  GasInput input_;
  double time_ = 0;
  int steps_ = 0;  ///< of this tick; 0 before the first
  int steps_done_ = 0;
  float speed_ = 0;
};

}  // namespace pfx
