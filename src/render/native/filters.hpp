// Passes over whole pixels, by the equations of render/shading/. A part is in whole vectors.
#pragma once

#include "render/native/raster.hpp"
#include "scene/scene.hpp"

namespace pfx {

/// Mixes the mean of each square of `from` into a part of `to`, which is some times smaller.
void average(const Raster& from, Raster& to, const Rect& part, float share);

struct Toning {
  bool is_linear;
  float exposure;
  Tonemap tonemap;
  glm::vec4 background;
  const Raster* glow = nullptr;  ///< at half the size
  float glow_intensity = 0;
};

/// The light above the threshold, into a part of `bright`, which is half as large.
void keep_bright(const Raster& picture, const Toning& toning, float threshold, Raster& bright,
                 const Rect& part);

void tone(const Raster& picture, const Toning& toning, Raster& result, const Rect& part);

/// One level of the bloom's pyramid from one that is `scale` times as large: 2, 1 or a half.
void blur_level(const Raster& from, float scale, const glm::bvec2& wraps, float weight, float kept,
                Raster& to, const Rect& part);

/// One step of the accumulation blur, on rasters of six channels.
struct TrailStep {
  const Raster* layer;  ///< null for a step with no new marks
  const Raster* distances;
  float fade;
};

void store_trail(const TrailStep& step, Raster& trail, const Rect& part);
void show_trail(const TrailStep& step, const Raster& trail, Raster& picture, const Rect& part);

}  // namespace pfx
