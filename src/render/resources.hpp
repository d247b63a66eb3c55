#pragma once

#include "gl/context.hpp"
#include "render/native/deferred_raster.hpp"
#include "render/shader_library.hpp"
#include "render/texture_cache.hpp"
#include "scene/scene.hpp"

namespace pfx {

/// The least difference in rounding may then flip a pixel, so stored goldens need GL alone to draw.
inline bool is_quantized(const Post& post) {
  return !post.palette.colors().empty() || post.hard_alpha;
}

/// What a Studio holds.
struct Resources {
  Resources(gl::DeviceChoice device, int threads) : context(device, threads), jobs(threads) {}

  /// For a picture of this size, if native code is to draw what it can of it. A very large one is
  /// left to GL, as it would be in memory twice.
  [[nodiscard]] std::optional<BandSpec> native(Size size, int rows_together = 1) const {
    constexpr int64_t kMostPixels = int64_t{4096} * 4096;
    return driver.native && int64_t{size.x} * size.y <= kMostPixels &&
                   std::max(size.x, size.y) <= driver.max_target_size
               ? std::optional(BandSpec{jobs, rows_together})
               : std::nullopt;
  }

  gl::Context context;
  const gl::DriverInfo& driver = context.info();
  int jobs;
  ShaderLibrary shaders;
  TextureCache textures{driver.native};
};

}  // namespace pfx
