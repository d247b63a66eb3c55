#include "gas/solver.hpp"

#include <cmath>

#include "base/random.hpp"
#include "gas/advection.hpp"
#include "gas/capture.hpp"
#include "gas/detail.hpp"
#include "gas/forces.hpp"

namespace pfx {
namespace {

/// The cells that the fastest gas may cross in a step, while there are steps to spare.
constexpr float kCellsPerStep = 5;
constexpr float kMostSteps = 8;
/// Of the top speed.
constexpr float kCalmShare = 0.1F;
/// Detail that lives longer is drawn out into streaks, and one that lives less does not seem to
/// move.
constexpr double kMostDetailRate = 2.5;

/// The wisps' noise changes as the gas deforms; but in a loop, evenly.
double wisps_a_loop(const GasSettings& settings) {
  return std::max(std::round(1.3 * settings.period), 2.0);
}

/// The largest component of any velocity.
float top_speed(const GasGrid& grid) {
  glm::vec3 speeds = glm::abs(grid.air.velocity);
  for (const GasGrid::Facts& facts : grid.facts) {
    speeds = glm::max(speeds, glm::max(facts.most, -facts.least));
  }
  return std::max({speeds.x, speeds.y, speeds.z});
}

}  // namespace

GasSolver::GasSolver(const GasSettings& settings, SolverOptions options)
    : settings_(settings),
      options_(std::move(options)),
      follower_(settings, options_.views),
      solids_(settings) {
  now_.grid.reset(TileSet(cut_for(settings)));
  now_.fine.reset(TileSet(cut_for(settings).finer(settings.upres)));
  if (settings.has_fine_grid()) {
    fine_.emplace(settings);
  }
}

void GasSolver::begin_tick(GasInput input, double time, std::optional<GasGoal> goal) {
  finish_tick();
  if (steps_ == 0) {
    now_.grid.air.velocity = input.weather.wind;
  }
  has_same_solids_ = !solids_.update(input);
  follower_.begin_tick(input);
  const float speed = top_speed(now_.grid);
  steps_ = static_cast<int>(
      std::clamp(std::ceil(speed / settings_.tick_rate / kCellsPerStep), 1.0F, kMostSteps));
  steps_done_ = 0;
  input_ = std::move(input);
  goal_ = std::move(goal);
  time_ = time;
}

void GasSolver::finish_tick() {
  while (steps_done_ < steps_) {
    step();
  }
}

float GasSolver::share_after(int steps) const {
  return static_cast<float>(steps) / static_cast<float>(steps_);
}

double GasSolver::time_at(float share) const {
  return time_ + double{share} / settings_.tick_rate;
}

/// Each set starts afresh, at a new place of the noise, as it passes the moment when it has no
/// weight.
void GasSolver::turn_detail(State& state, float turns, double time) const {
  const float before = state.detail_phase;
  const float after = before + turns;
  state.detail_phase = after - std::floor(after);
  state.wisp_time += settings_.period > 0 ? 0 : turns * 0.7;
  if (std::floor(4 * after) == std::floor(4 * before)) {
    return;
  }
  // Far enough for other detail, and so near that the wisps stay.
  constexpr float kApart = 1.3F / GasDetail::kFrequency;
  const auto quarter = static_cast<int>(std::floor(4 * std::max(before, after)));
  const double period = settings_.period;
  const uint64_t key =
      subkey(settings_.seed,
             NoiseTime::at(time, period > 0 ? 1 / period : 1, period).from + 4 * (quarter & 3));
  const glm::vec3 fresh =
      glm::vec3(uniform(key, "x"), uniform(key, "y"), uniform(key, "z")) * kApart;
  const auto set = quarter % 2 == 0 ? &GasShifts::first : &GasShifts::second;
  state.grid.air_shifts.*set = fresh;
  for (GasShifts& cell : std::span(state.grid.shifts).first(state.grid.tiles.cell_count())) {
    cell.*set = fresh;
  }
}

std::vector<CellBox> GasSolver::follow(const std::vector<CellBox>& more, float dt, bool with_air) {
  const GasGrid& from = now_.grid;
  GasGrid& to = next_.grid;
  const auto [wishes, room, roamed] = follower_.needs(from, input_, more, dt, with_air);
  next_.roamed = now_.roamed;
  next_.roamed.add(roamed);
  TileSet tiles = wishes.tiles();
  options_.on_cells(static_cast<double>(tiles.cell_count()));
  to.reset(std::move(tiles));
  to.facts.assign(to.tiles.size(), {});
  to.expansion.reset(to.tiles);
  to.air = from.air;
  to.room = room;
  const glm::vec3 drift = from.air.velocity * dt;
  to.air_shifts = {from.air_shifts.first - drift, 0, from.air_shifts.second - drift};
  GasGrid::make_room(to.shifts, settings_.has_shifts() ? to.tiles.cell_count() : 0);
  GasGrid::make_room(guides_, fine_ ? to.tiles.cell_count() : 0);
  return wishes.near_gas(to.tiles);
}

BurnSums GasSolver::carry(const MatterStep& step, const std::vector<CellBox>& near_gas,
                          double time) {
  GasGrid& to = next_.grid;
  const float dt = step.reaction.dt;
  const Advection advection{.from = now_.grid,
                            .to = to,
                            .near_gas = near_gas,
                            .dt = dt,
                            .calm = kCalmShare * top_speed(now_.grid),
                            .settings = settings_,
                            .guides = step.guides};
  std::vector<AdvectionSums> sums(to.tiles.size());
  const GasSolids::Plan plan = solids_.plan(now_.grid, has_same_solids_, to.tiles);
  std::vector<std::vector<DisplacedGas>> displaced(to.tiles.size());
  GasBalance balance = to.tiles.sum(options_.jobs, [&](int tile) {
    sums[tile] = advect_tile(advection, tile);
    displaced[tile] = solids_.close(plan, now_.grid, to, tile);
    return matter_kernels().weigh(step, tile);
  });
  next_.detail_phase = now_.detail_phase;
  next_.wisp_time =
      settings_.period > 0 ? time / settings_.period * wisps_a_loop(settings_) : now_.wisp_time;
  glm::dvec2 strain(0);
  for (const AdvectionSums& sum : sums) {
    strain += sum.strain;
    balance.missing.y += sum.kindled;
  }
  if (strain.y > 0 && settings_.has_shifts()) {
    turn_detail(next_, static_cast<float>(std::min(strain.x / strain.y, kMostDetailRate) * dt / 2),
                time);
  }
  // The flow has mostly taken it out of an obstacle's way already. Only what the balance cannot
  // give back is put aside, or it would pile up before a piston.
  glm::dvec4 covered(0);
  std::vector<DisplacedGas> all;
  for (const std::vector<DisplacedGas>& list : displaced) {
    all.insert(all.end(), list.begin(), list.end());
  }
  std::ranges::for_each(all, [&](const DisplacedGas& gas) { covered += gas.load; });
  const glm::dvec4 share =
      glm::clamp((balance.missing - balance.blame) / glm::max(covered, 1e-30), 0.0, 1.0);
  balance.missing -= covered * share;
  const BurnSums burnt = to.tiles.sum(
      options_.jobs, [&](int tile) { return matter_kernels().burn(step, tile, balance); });
  for (const DisplacedGas& gas : all) {
    put_aside({gas.cell, gas.load * glm::vec4(share)}, to);
  }
  return burnt;
}

void GasSolver::move_matter(float share, bool is_whole, const std::vector<CellBox>& more) {
  const int jobs = options_.jobs;
  const float from = share_after(steps_done_);
  const Reaction reaction(settings_, (share - from) / settings_.tick_rate);
  const double time = time_at(share);
  GasStamps stamps(input_.stamps, from, share, settings_, room_for(settings_));
  std::vector<CellBox> boxes = stamps.boxes();
  std::ranges::for_each(boxes, [&](const CellBox& box) { options_.on_cells(box.count()); });
  boxes.insert(boxes.end(), more.begin(), more.end());
  const std::vector<CellBox> near_gas = follow(boxes, reaction.dt, is_whole);

  GasGrid& grid = next_.grid;
  std::optional<CellNoise> turbulence;
  if (settings_.turbulence > 0) {
    turbulence.emplace(settings_, subkey(settings_.seed, "turbulence"),
                       NoiseTime::at(time, settings_.turbulence_rate, settings_.period),
                       settings_.turbulence_size);
  }
  const MatterKernels& k = matter_kernels();
  const MatterStep step{now_.grid, grid, reaction, turbulence ? &*turbulence : nullptr,
                        fine_ ? guides_.data() : nullptr};
  const BurnSums burnt = carry(step, near_gas, time);
  next_.swelling = now_.swelling;
  const Swelling::Correction correction = next_.swelling.settle(burnt, reaction);

  stamps.roughen();
  const std::vector<GasStamps::Touches> touches = stamps.touches(grid.tiles, 1);
  std::optional<GasPushes> pushes;
  if (is_whole) {
    pushes.emplace(settings_, input_, grid.tiles, reaction, time);
  }
  next_.swelling.add(grid.tiles.sum(jobs, [&](int tile) {
    k.correct(step, tile, correction);
    const GivenFuel given = stamps.raise(grid, tile, touches[tile], reaction);
    k.survey(grid, tile, step.guides);
    if (pushes) {
      k.lift(step, tile, input_.weather.up);
      pushes->push(grid, tile);
    }
    return given;
  }));
  if (fine_) {
    const auto on_tiles = [&](const TileSet& tiles) {
      options_.on_cells(static_cast<double>(tiles.cell_count()));
    };
    fine_->step({settings_, grid, guides_, reaction, shift_weights(next_.detail_phase), now_.fine,
                 next_.fine},
                stamps, more, on_tiles, jobs);
  }
  if (pushes) {
    grid.air.velocity = pushes->blown(grid.air.velocity);
  }
}

void GasSolver::step() {
  const bool is_steered = goal_ && steps_done_ + 1 == steps_;
  move_matter(share_after(steps_done_ + 1), true,
              is_steered ? goal_->boxes(now_.grid.tiles.cut()) : std::vector<CellBox>());
  ++steps_done_;
  std::swap(now_, next_);
  projector_.run(now_.grid, settings_.vorticity, share_after(1) / settings_.tick_rate,
                 has_same_solids_, options_.jobs);
  has_same_solids_ = true;
  if (is_steered) {
    steer();
  }
}

void GasSolver::steer() {
  const GasNoise patches(subkey(settings_.seed, "patches"));
  const float behind = std::remainder(goal_->coarse->facts.detail_phase - now_.detail_phase, 1.0F);
  if (settings_.has_shifts()) {
    turn_detail(now_, std::clamp(behind * goal_->flow_share(), -0.1F, 0.1F), time_at(1));
  }
  const RichFuel& rich = now_.swelling.rich();
  steer_gas(now_.grid, *goal_, static_cast<float>(rich.y > 0 ? rich.x / rich.y : 0), patches,
            options_.jobs);
  now_.grid.tiles.for_each(options_.jobs,
                           [&](int tile) { matter_kernels().survey(now_.grid, tile, nullptr); });
  if (fine_) {
    steer_gas(now_.fine, *goal_, patches, options_.jobs);
  }
}

GasFrame::Facts GasSolver::facts_of(const State& state) const {
  return {.wisp_time = state.wisp_time,
          .wisp_period = settings_.period > 0 ? wisps_a_loop(settings_) : 0,
          .cells = settings_.cells,
          .closed_sides = solids_.closed_sides(),
          .detail_phase = state.detail_phase,
          .is_endless = settings_.has_box == 0 ? 1U : 0U,
          .wraps = static_cast<uint32_t>(settings_.wraps.x + 2 * settings_.wraps.y),
          .roamed = state.roamed};
}

GasFrame GasSolver::frame_at(float share) {
  constexpr float kSameShare = 1e-4F;
  // A frame holds all of a box round its gas, but takes far less for each cell.
  constexpr double kFrameCellsPerLive = 4;
  while (steps_done_ < steps_ && share_after(steps_done_ + 1) <= share + kSameShare) {
    step();
  }
  const bool is_between = share > share_after(steps_done_) + kSameShare;
  if (is_between) {
    move_matter(share, false, {});
  }
  const State& state = is_between ? next_ : now_;
  const int jobs = options_.jobs;
  const CellBox box = frame_box(state.grid);
  options_.on_cells((fine_ ? frame_box(state.fine) : box).count() / kFrameCellsPerLive);
  GasFrame frame{.facts = facts_of(state), .velocity = capture_velocity(state.grid, box, 2, jobs)};
  if (settings_.has_detail != 0) {
    frame.shifts = capture_shifts(state.grid, box, jobs);
  }
  if (fine_) {
    count_finer(frame, settings_.upres);
    capture_matter(state.fine, settings_.has_dye != 0, frame, jobs);
  } else {
    capture_matter(state.grid, frame, jobs);
  }
  return frame;
}

GasFrame GasSolver::coarse_state() const {
  const CellBox box = flow_box(now_.grid, 2);
  options_.on_cells(box.count() / kTile);
  GasFrame frame{.facts = facts_of(now_),
                 .velocity = capture_velocity(now_.grid, box, 2, options_.jobs)};
  capture_matter(now_.grid, frame, options_.jobs);
  if (settings_.has_shifts()) {
    frame.shifts = capture_shifts(now_.grid, box, options_.jobs);
  }
  return frame;
}

GasFrame GasSolver::flow(int points) const {
  const glm::ivec3& cells = settings_.cells;
  int step = (std::max({cells.x, cells.y, cells.z}) + points - 1) / points;
  const double most = 2 * std::pow(points, settings_.is_flat() ? 2 : 3);
  const auto count_at = [&](double side) {
    return flow_box(now_.grid, 0).count() / (side * side * (settings_.is_flat() ? 1 : side));
  };
  while (count_at(step) > most) {
    step *= 2;
  }
  return {.facts = facts_of(now_),
          .velocity = capture_velocity(now_.grid, flow_box(now_.grid, step), step, options_.jobs)};
}

}  // namespace pfx
