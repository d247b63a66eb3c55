#include "gas/history.hpp"

#include <cmath>

#include "base/diagnostic.hpp"
#include "base/hash.hpp"
#include "base/scratch.hpp"
#include "gas/capture.hpp"
#include "gas/solver.hpp"

namespace pfx {
namespace {

/// The most of a loop's end in which it is steered.
constexpr double kSteeredSeconds = 2.5;

/// Flows are all kept in memory, so they are few and coarse. Drag smooths them again.
constexpr int64_t kTicksPerFlow = 2;
constexpr int kFlowPoints = 32;  ///< along the longest side; a plane has three times as many

template <class T>
uint64_t hash_one(const T& value, uint64_t seed) {
  return hash_values(std::span(&value, 1), seed);
}

uint64_t hash_input(const GasInput& input, uint64_t seed) {
  seed = hash_one(input.forces.spacing, hash_one(input.weather, seed));
  seed = hash_values<GasStamp>(input.stamps, seed);
  seed = hash_values<GasObstacle>(input.obstacles, seed);
  return hash_values<glm::vec3>(input.forces.values, seed);
}

GasFrame coarse_flow(const GasGrid& grid, int jobs) {
  const glm::ivec3& size = grid.layout.size;
  const int points = size.z == 1 ? 3 * kFlowPoints : kFlowPoints;
  const int step = (std::max({size.x, size.y, size.z}) + points - 1) / points;
  return {.facts = {.cells = size},
          .velocity = capture_velocity(grid, grid.layout.inside(), step, jobs)};
}

}  // namespace

GasHistory::GasHistory(GasScript script, HistoryOptions options)
    : script_(std::move(script)),
      options_(std::move(options)),
      loop_start_(script_.looped_from.value_or(0)),
      steered_ticks_(std::min<int64_t>(script_.loop_ticks,
                                       std::llround(kSteeredSeconds * script_.tick_rate))) {
  // The states that it is steered to must be warm already.
  if (script_.looped_from) {
    steered_ticks_ = std::clamp<int64_t>((loop_start_ - script_.first_tick) / 2, 0, steered_ticks_);
  } else {
    script_.first_tick -= steered_ticks_;
  }
}

GasHistory::~GasHistory() = default;

GasHistory::Moment GasHistory::moment_of(double time) const {
  constexpr double kShares = 4096;  // so that a time's rounding does not make it another moment
  const double ticks = std::round(time * script_.tick_rate * kShares) / kShares;
  const double tick = std::ceil(ticks) - 1;
  Moment moment(static_cast<int64_t>(tick), static_cast<float>(ticks - tick));
  if (script_.loop_ticks > 0 && !script_.looped_from && ticks > 0) {
    moment.first -= static_cast<int64_t>(ticks) / script_.loop_ticks * script_.loop_ticks;
  }
  return moment;
}

uint64_t GasHistory::key_of(const Moment& moment, std::string_view kind) {
  if (chain_.empty()) {
    hashed_inputs_ = script_.make_inputs();
    const std::array span{script_.first_tick, script_.loop_ticks, loop_start_, steered_ticks_};
    chain_ = {hash_one(span, hash_one(script_.settings, 0))};
  }
  const auto count = static_cast<size_t>(moment.first + 1 - script_.first_tick);
  while (chain_.size() <= count) {
    chain_.push_back(
        hash_input(hashed_inputs_(script_.first_tick + std::ssize(chain_) - 1), chain_.back()));
  }
  return hash_bytes(kind, hash_one(moment.second, chain_[count]));
}

void GasHistory::expect(const std::vector<double>& times) {
  expected_.clear();
  for (const double time : times) {
    expected_.insert(moment_of(time));
  }
}

void GasHistory::begin_next_tick() {
  const int64_t tick = reached_.first + 1;
  const int64_t last = std::max(tick, expected_.empty() ? tick : expected_.rbegin()->first);
  options_.on_tick(static_cast<double>(tick - script_.first_tick) /
                   static_cast<double>(last + 1 - script_.first_tick));
  if (const int64_t steered = tick - (loop_start_ + script_.loop_ticks - steered_ticks_);
      steered > 0 && steered < steered_ticks_) {
    const auto goal = goals_->find(static_cast<uint64_t>(tick - script_.loop_ticks));
    if (!goal) {
      throw Error(Failure::output,
                  "a temporary file of a looping volume has gone" + see_scratch_setting());
    }
    const auto share = [&](int64_t ticks) {
      return static_cast<float>(ticks) /
             static_cast<float>(std::max<int64_t>(steered_ticks_ - 1, 1));
    };
    solver_->steer(*goal, share(steered - 1), share(steered));
  }
  solver_->begin_tick(inputs_(tick), static_cast<double>(tick) / script_.tick_rate);
  reached_ = {tick, 0};
}

void GasHistory::end_tick() {
  solver_->finish_tick();
  reached_.second = 1;
  const int64_t next = reached_.first + 1;
  if (next < loop_start_ && next > loop_start_ - steered_ticks_) {
    goals_->add(static_cast<uint64_t>(next), capture_frame(solver_->grid(), true, options_.jobs));
  }
  if (script_.has_riders && next % kTicksPerFlow == 0) {
    flows_[next] = std::make_shared<GasFrame>(coarse_flow(solver_->grid(), options_.jobs));
    if (options_.store->lasts() || options_.keeps_frames) {
      options_.store->add(key_of(reached_, "flow"), *flows_[next]);
    }
  }
}

/// Leaves the solver within the moment's tick, or at its end if the moment is.
void GasHistory::run_to(const Moment& moment) {
  if (!solver_ || moment < reached_) {
    solver_.reset();
    solver_ = std::make_unique<GasSolver>(script_.settings, options_.jobs);
    inputs_ = script_.make_inputs();
    reached_ = {script_.first_tick - 1, 1};
    goals_.emplace();
  }
  while (reached_ < moment) {
    if (reached_.second == 1) {
      begin_next_tick();
    }
    const auto next = expected_.upper_bound(reached_);
    const Moment stop =
        std::min({moment, Moment(reached_.first, 1), next == expected_.end() ? moment : *next});
    reached_ = stop;
    if (stop.second == 1) {
      end_tick();
    }
    if (stop != moment && expected_.contains(stop)) {
      options_.store->add(key_of(stop, "frame"), solver_->frame_at(stop.second));
    }
  }
}

std::shared_ptr<const GasFrame> GasHistory::solve(const Moment& moment, bool keeps) {
  run_to(moment);
  auto frame = std::make_shared<const GasFrame>(solver_->frame_at(moment.second));
  if (keeps) {
    options_.store->add(key_of(moment, "frame"), *frame);
  }
  return frame;
}

std::shared_ptr<const GasFrame> GasHistory::frame(double time) {
  const Moment moment = moment_of(time);
  if (moment.first < script_.first_tick) {
    return std::make_shared<const GasFrame>(GasFrame{{.cells = script_.settings.cells}});
  }
  if (auto stored = options_.store->find(key_of(moment, "frame"))) {
    return stored;
  }
  return solve(moment, options_.keeps_frames || options_.store->lasts());
}

std::shared_ptr<const GasFrame> GasHistory::flow(double time) {
  auto tick = static_cast<int64_t>(std::floor(time * script_.tick_rate + 1e-6));
  // What rides before a loop must have had the flow that it has in the loop, or it would not join.
  if (const int64_t ticks = script_.loop_ticks;
      ticks > 0 && (!script_.looped_from || tick < loop_start_)) {
    tick = loop_start_ + ((tick - loop_start_) % ticks + ticks) % ticks;
  }
  tick -= (tick % kTicksPerFlow + kTicksPerFlow) % kTicksPerFlow;
  if (tick <= script_.first_tick) {
    return nullptr;
  }
  const Moment moment(tick - 1, 1);
  if (!flows_.contains(tick)) {
    if (auto stored = options_.store->find(key_of(moment, "flow"))) {
      flows_[tick] = std::move(stored);
    } else if (expected_.contains(moment)) {
      solve(moment, true);
    } else {
      run_to(moment);
    }
  }
  return flows_.at(tick);
}

void GasHistory::rest() {
  if (solver_ && options_.store->lasts() && !expected_.empty() && reached_ < *expected_.rbegin()) {
    solve(*expected_.rbegin(), true);
  }
  solver_.reset();
  goals_.reset();
  flows_.clear();
}

}  // namespace pfx
