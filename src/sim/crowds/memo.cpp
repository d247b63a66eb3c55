#include "sim/crowds/memo.hpp"

#include <cstring>

#include "base/hash.hpp"
#include "gas/store.hpp"

namespace pfx {
namespace {

constexpr size_t kRecentTicks = 24;
constexpr size_t kRecentBytes = size_t{128} << 20;

uint64_t key_of(const CrowdStep& step, bool is_liquid) {
  const std::array<float, 4> kind{step.seconds, step.substep(), step.is_flat ? 1.0F : 0,
                                  is_liquid ? 1.0F : 0};
  uint64_t key = hash_values<Member>(step.members,
                                     hash_values<Matter>(step.matters, hash_values<float>(kind)));
  for (const std::vector<Walls>& of_matters : step.walls) {
    for (const Walls& walls : of_matters) {
      key = hash_bytes("walls", walls.hash(key));
    }
  }
  return key;
}

}  // namespace

SolveMemo::SolveMemo(const SolveOptions& options, bool repeats)
    : store_(options.store),
      adds_to_store_(repeats || options.keeps_frames || (store_ && store_->lasts())) {
  if (adds_to_store_ && !store_) {
    store_ = std::make_shared<GasStore>();
  }
}

SolveMemo::Outcomes SolveMemo::recent(uint64_t key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(recent_, key, &std::pair<uint64_t, Outcomes>::first);
  return found != recent_.end() ? found->second : nullptr;
}

void SolveMemo::remember(uint64_t key, const Outcomes& outcomes) {
  const std::scoped_lock lock(mutex_);
  recent_.emplace_front(key, outcomes);
  const size_t fitting = kRecentBytes / (sizeof(Outcome) * (outcomes->size() + 1)) + 1;
  recent_.resize(std::min({recent_.size(), kRecentTicks, fitting}));
}

SolveMemo::Outcomes SolveMemo::solved(const CrowdStep& step, bool is_liquid,
                                      const std::function<std::vector<Outcome>()>& solve) {
  const uint64_t key = key_of(step, is_liquid);
  if (Outcomes known = recent(key)) {
    return known;
  }
  const auto outcomes = std::make_shared<std::vector<Outcome>>();
  const size_t size = step.members.size() * sizeof(Outcome);
  const auto take = [&](std::string_view entry) {
    const std::optional<std::string_view> bytes = unseal_entry(entry, key);
    if (!bytes || bytes->size() != size) {
      return false;
    }
    outcomes->resize(step.members.size());
    std::memcpy(static_cast<void*>(outcomes->data()), bytes->data(), size);
    return true;
  };
  if (!store_ || !store_->find(key, kCrowdEntry, take)) {
    *outcomes = solve();
    if (adds_to_store_) {
      store_->add(key, kCrowdEntry,
                  seal_entry({reinterpret_cast<const char*>(outcomes->data()), size}, key));
    }
  }
  remember(key, outcomes);
  return outcomes;
}

}  // namespace pfx
