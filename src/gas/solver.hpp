// An incompressible gas on sparse tiles. The method is in docs/volumes.md.
#pragma once

#include "gas/fine.hpp"
#include "gas/following.hpp"
#include "gas/matter.hpp"
#include "gas/projection.hpp"
#include "gas/solids.hpp"
#include "gas/steering.hpp"

namespace pfx {

struct SolverOptions {
  int jobs = 1;
  GasViews views;
  /// Called before so many cells are made. It may throw.
  std::function<void(double)> on_cells = [](double /*count*/) {};
};

/// Time goes in ticks, each with its own input. A tick is split into as many steps as the fastest
/// cell needs, so the steps depend on the state alone. Any number of threads gives the same bits.
class GasSolver {
 public:
  GasSolver(const GasSettings& settings, SolverOptions options);

  /// Starts a tick, after finishing the last. `time` is that of its start, for what evolves. The
  /// air has the first tick's wind from the start.
  void begin_tick(GasInput input, double time, std::optional<GasGoal> goal = {});
  void finish_tick();

  /// The gas at a share of the tick, which must not be less than one that was asked for before.
  /// Asking changes nothing that comes later. With `upres`, it is in the finer cells.
  GasFrame frame_at(float share);

  /// These are for between ticks. The first is for GasGoal::coarse, and the second has only a
  /// velocity, of about so many points along the box's longest side.
  [[nodiscard]] GasFrame coarse_state() const;
  [[nodiscard]] GasFrame flow(int points) const;

  [[nodiscard]] const GasGrid& grid() const { return now_.grid; }

 private:
  /// All that a step changes.
  struct State {
    GasGrid grid;
    FineGrid fine;
    Swelling swelling;
    float detail_phase = 0;  ///< in turns; the first shifts start afresh at each half
    double wisp_time = 0;
    CellBox roamed;
  };

  [[nodiscard]] float share_after(int steps) const;
  [[nodiscard]] double time_at(float share) const;
  /// The part of a step that shows: into the next state, from the last whole step. A whole step
  /// also gets its pushes.
  void move_matter(float share, bool is_whole, const std::vector<CellBox>& more);
  /// Makes the next state's tiles, and returns where gas may come to in each.
  std::vector<CellBox> follow(const std::vector<CellBox>& more, float dt, bool with_air);
  /// Carries the gas into them, round the obstacles, and burns it.
  BurnSums carry(const MatterStep& step, const std::vector<CellBox>& near_gas, double time);
  void turn_detail(State& state, float turns, double time) const;
  void step();
  void steer();
  [[nodiscard]] GasFrame::Facts facts_of(const State& state) const;

  GasSettings settings_;
  SolverOptions options_;
  State now_;
  State next_;
  std::vector<GasGuide> guides_;
  GasFollower follower_;
  GasSolids solids_;
  bool has_same_solids_ = false;  ///< as the present state
  Projector projector_;
  std::optional<FineSolver> fine_;

  GasInput input_;
  std::optional<GasGoal> goal_;
  double time_ = 0;
  int steps_ = 0;  ///< of this tick; 0 before the first
  int steps_done_ = 0;
};

}  // namespace pfx
