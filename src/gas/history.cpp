#include "gas/history.hpp"

#include <cmath>

#include "base/diagnostic.hpp"
#include "base/hash.hpp"
#include "base/scratch.hpp"
#include "gas/detail.hpp"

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
  seed = hash_values<GasWall>(input.walls, hash_values<GasObstacle>(input.obstacles, seed));
  return hash_values<glm::vec3>(input.forces.probes,
                                hash_values<GasWhirl>(input.forces.whirls, seed));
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

/// Gas that has stayed within a view is the same for any such view, so it is kept under a key
/// without them.
void GasHistory::keep(const Moment& moment, std::string_view kind, const GasFrame& frame) {
  const uint64_t key = key_of(moment, kind);
  const GasViews& views = options_.solving.views;
  options_.store->add(
      views.hold(frame.facts.roamed) ? key : hash_values<GasViews::Sides>(views.all, key), frame);
}

std::shared_ptr<const GasFrame> GasHistory::find(const Moment& moment, std::string_view kind) {
  const uint64_t key = key_of(moment, kind);
  const GasViews& views = options_.solving.views;
  auto frame = options_.store->find(key);
  return frame && views.hold(frame->facts.roamed)
             ? frame
             : options_.store->find(hash_values<GasViews::Sides>(views.all, key));
}

void GasHistory::expect(const std::vector<double>& times) {
  expected_.clear();
  for (const double time : times) {
    expected_.insert(moment_of(time));
  }
}

std::optional<GasGoal> GasHistory::goal_before(int64_t tick) {
  const int64_t steered = tick - (loop_start_ + script_.loop_ticks - steered_ticks_);
  if (steered <= 0 || steered >= steered_ticks_) {
    return std::nullopt;
  }
  const auto share = [&](int64_t ticks) {
    return static_cast<float>(ticks) / static_cast<float>(std::max<int64_t>(steered_ticks_ - 1, 1));
  };
  const auto key = 2 * static_cast<uint64_t>(tick - script_.loop_ticks);
  GasGoal goal{goals_->find(key), goals_->find(key + 1), share(steered - 1), share(steered)};
  if (!goal.coarse || (!goal.fine && script_.settings.has_fine_grid())) {
    throw Error(Failure::output,
                "a temporary file of a looping volume has gone" + see_scratch_setting());
  }
  return goal;
}

void GasHistory::begin_next_tick() {
  const int64_t tick = reached_.first + 1;
  const int64_t last = std::max(tick, expected_.empty() ? tick : expected_.rbegin()->first);
  options_.on_tick(static_cast<double>(tick - script_.first_tick) /
                   static_cast<double>(last + 1 - script_.first_tick));
  solver_->begin_tick(inputs_(tick), static_cast<double>(tick) / script_.tick_rate,
                      goal_before(tick + 1));
  reached_ = {tick, 0};
}

void GasHistory::end_tick() {
  solver_->finish_tick();
  reached_.second = 1;
  const int64_t next = reached_.first + 1;
  if (next < loop_start_ && next > loop_start_ - steered_ticks_) {
    goals_->add(2 * static_cast<uint64_t>(next), solver_->coarse_state());
    if (script_.settings.has_fine_grid()) {
      goals_->add(2 * static_cast<uint64_t>(next) + 1, solver_->frame_at(1));
    }
  }
  if (script_.has_riders && next % kTicksPerFlow == 0) {
    flows_[next] = std::make_shared<GasFrame>(
        solver_->flow(script_.settings.is_flat() ? 3 * kFlowPoints : kFlowPoints));
    if (options_.store->lasts() || options_.keeps_frames) {
      keep(reached_, "flow", *flows_[next]);
    }
  }
}

/// Leaves the solver within the moment's tick, or at its end if the moment is.
void GasHistory::run_to(const Moment& moment) {
  if (!solver_ || moment < reached_) {
    solver_.reset();
    solver_ = std::make_unique<GasSolver>(script_.settings, options_.solving);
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
      keep(stop, "frame", solver_->frame_at(stop.second));
    }
  }
}

std::shared_ptr<const GasFrame> GasHistory::solve(const Moment& moment, bool keeps) {
  run_to(moment);
  auto frame = std::make_shared<const GasFrame>(solver_->frame_at(moment.second));
  if (keeps) {
    keep(moment, "frame", *frame);
  }
  return frame;
}

std::shared_ptr<const GasFrame> GasHistory::frame(double time) {
  const Moment moment = moment_of(time);
  if (moment.first < script_.first_tick) {
    const GasSettings& settings = script_.settings;
    GasFrame empty{{.cells = settings.cells, .is_endless = settings.has_box == 0 ? 1U : 0U}};
    count_finer(empty, settings.upres);
    return std::make_shared<const GasFrame>(std::move(empty));
  }
  if (last_.second && last_.first == moment) {
    return last_.second;
  }
  last_ = {moment, find(moment, "frame")};
  if (!last_.second) {
    // A motion pass looks a frame ahead: past the samples of a shutter, or at a loop's start.
    const auto next = expected_.upper_bound(reached_);
    const bool comes_again =
        (solver_ && next != expected_.end() && *next < moment) ||
        (script_.loop_ticks > 0 && !expected_.empty() && moment == *expected_.begin());
    last_.second = solve(moment, comes_again || options_.keeps_frames || options_.store->lasts());
  }
  return last_.second;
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
    if (auto stored = find(moment, "flow")) {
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
  last_ = {};
  goals_.reset();
  flows_.clear();
  chain_ = {};
  hashed_inputs_ = inputs_ = nullptr;
}

}  // namespace pfx
