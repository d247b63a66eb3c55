#include "pipeline/studio_pool.hpp"

#include <algorithm>

namespace pfx {
namespace {

/// Each has its own shaders and textures, so more would take the memory of several scenes.
constexpr int kLargestPool = 4;
constexpr size_t kTakesWorthPool = 16;
constexpr int kSmallTakePixels = 128 * 128;
constexpr double kFewParticles = 20'000;
constexpr size_t kFewTexels = size_t{512} * 512;

}  // namespace

bool StudioPool::suits(const Studio& studio, std::span<const SequenceInfo> takes) {
  return studio.jobs() > 1 && takes.size() >= kTakesWorthPool &&
         std::ranges::all_of(takes, [](const SequenceInfo& info) {
           return info.width * info.height <= kSmallTakePixels;
         });
}

bool StudioPool::may_take(const Take& take) {
  const auto has_large_texture = [](const Emitter& emitter) {
    return std::ranges::any_of(emitter.textures, [](const Texture& texture) {
      return texture.image->pixels.size() > kFewTexels;
    });
  };
  return !take.has_solves() && take.simulation->most_particles() <= kFewParticles &&
         !any_emitter(*take.world, has_large_texture);
}

StudioPool::StudioPool(const Studio& model) {
  try {
    for (int i = 0; i < std::min(model.jobs(), kLargestPool); ++i) {
      threads_.emplace_back([this, device = model.device()] { serve(device); });
    }
  } catch (...) {
    tasks_.close();  // or those that have started would never end
    throw;
  }
}

void StudioPool::serve(DeviceChoice device) {
  Studio studio(device, 1);
  while (std::optional<Task> task = tasks_.pop()) {
    (*task)(studio);
  }
}

}  // namespace pfx
