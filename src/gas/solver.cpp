#include "gas/solver.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "gas/capture.hpp"
#include "gas/forces.hpp"
#include "gas/matter.hpp"
#include "gas/projection.hpp"
#include "gas/steering.hpp"

namespace pfx {
namespace {

/// The cells that the fastest gas may cross in a step, while there are steps to spare.
constexpr float kCellsPerStep = 5;
constexpr float kMostSteps = 8;

float largest_component(const glm::vec3& v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

float fraction_of(double x) {
  return static_cast<float>(x - std::floor(x));
}

}  // namespace

GasSolver::GasSolver(const GasSettings& settings, int jobs)
    : settings_(settings),
      jobs_(jobs),
      grid_(settings.cells),
      spare_(settings.cells),
      solids_(grid_.layout, settings.has_floor != 0),
      poisson_(grid_.layout),
      pressure_(poisson_.layout().count),
      turbulence_(subkey(settings.seed, "turbulence")),
      source_noise_(subkey(settings.seed, "sources")),
      patches_(subkey(settings.seed, "patches")) {
  if (settings.detail_rate > 0) {
    shifts_ = spare_shifts_ = ShiftGrid(grid_.layout);
  }
}

void GasSolver::begin_tick(GasInput input, double time) {
  finish_tick();
  const glm::vec3& wind = input.weather.wind;
  if (steps_ == 0) {
    std::ranges::fill(grid_.cells, GasCell{.velocity = wind});
    speed_ = largest_component(wind);
  }
  const bool solids_changed = solids_.update(input.obstacles);
  if (solids_changed || wind != input_.weather.wind) {
    solids_.apply(grid_, wind);
  }
  if (solids_changed) {
    poisson_.set_solids(solids_, grid_.layout);
    std::ranges::transform(
        pressure_, poisson_.diagonal(), pressure_.begin(),
        [](float pressure, float diagonal) { return diagonal > 0 ? pressure : 0; });
  }
  const int steps = static_cast<int>(
      std::clamp(std::ceil(speed_ / settings_.tick_rate / kCellsPerStep), 1.0F, kMostSteps));
  if (steps != steps_) {  // the pressure is an impulse, so it goes with the step's length
    const float gain = static_cast<float>(steps_) / static_cast<float>(steps);
    std::ranges::for_each(pressure_, [&](float& pressure) { pressure *= gain; });
  }
  input_ = std::move(input);
  time_ = time;
  steps_ = steps;
  steps_done_ = 0;
}

void GasSolver::finish_tick() {
  while (steps_done_ < steps_) {
    step();
  }
}

float GasSolver::share_after(int steps) const {
  return static_cast<float>(steps) / static_cast<float>(steps_);
}

double GasSolver::detail_age(float share) const {
  return (time_ + double{share} / settings_.tick_rate) * settings_.detail_rate;
}

void GasSolver::move_matter(float share) {
  const float from = share_after(steps_done_);
  const float dt = (share - from) / settings_.tick_rate;
  advect(grid_, spare_, solids_, dt, speed_, jobs_);
  conserve(grid_, spare_, dt, jobs_);
  turbulence_.set_phase(
      fraction_of((time_ + double{share} / settings_.tick_rate) * settings_.turbulence_rate));
  react(spare_, settings_, turbulence_, dt, jobs_);
  apply_stamps(spare_, input_.stamps, from, share, source_noise_);
  if (settings_.detail_rate > 0) {
    advect_shifts(grid_, shifts_, spare_shifts_, dt, jobs_);
    // Each set starts afresh at the moment when it has no weight.
    if (const double half_lives = std::floor(2 * detail_age(share));
        half_lives != std::floor(2 * detail_age(from))) {
      const auto set = std::fmod(half_lives, 2) == 0 ? &GasShifts::first : &GasShifts::second;
      std::ranges::for_each(spare_shifts_.cells,
                            [&](GasShifts& cell) { cell.*set = glm::vec3(0); });
    }
  }
}

void GasSolver::step() {
  move_matter(share_after(steps_done_ + 1));
  ++steps_done_;
  std::swap(grid_, spare_);
  std::swap(shifts_, spare_shifts_);
  const float dt = share_after(1) / settings_.tick_rate;
  if (settings_.vorticity > 0) {
    confine_vorticity(grid_, spare_, settings_.vorticity, dt, jobs_);
  }
  push_gas(grid_, settings_, input_.weather.up, turbulence_, dt, jobs_);
  push_air(grid_, input_, dt, jobs_);
  speed_ = project(grid_, pressure_, poisson_, spare_, jobs_);
  drag_border(grid_, input_.weather.wind);
}

GasFrame GasSolver::frame_at(float share) {
  constexpr float kSameShare = 1e-4F;
  while (steps_done_ < steps_ && share_after(steps_done_ + 1) <= share + kSameShare) {
    step();
  }
  const bool is_between = share > share_after(steps_done_) + kSameShare;
  if (is_between) {
    move_matter(share);
  }
  GasFrame frame = capture_frame(is_between ? spare_ : grid_, false, jobs_);
  if (settings_.detail_rate > 0) {
    capture_shifts(is_between ? spare_shifts_ : shifts_, frame, jobs_);
    frame.facts.detail_phase = fraction_of(detail_age(share) / 2);
  }
  return frame;
}

void GasSolver::steer(const GasFrame& goal, float from, float to) {
  finish_tick();
  steer_gas(grid_, goal, from, to, patches_, jobs_);
  speed_ = 0;
  grid_.layout.inside().face(0).for_each([&](int x, int y, int z) {
    speed_ = std::max(speed_, fastest_in(&grid_.at(x, y, z), grid_.layout.size.x));
  });
}

}  // namespace pfx
