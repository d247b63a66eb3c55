#pragma once

#include "gl/program.hpp"
#include "render/mirror.hpp"
#include "render/shadows/map_plan.hpp"
#include "render/target.hpp"

namespace pfx {

/// The maps of one moment, one below the other, for shaders/shadows.glsl.
struct ShadowMaps {
  std::vector<MapPlan> plans;
  std::optional<Target> atlas;
  std::vector<int> versions;  ///< of each light's map, which count up as it changes
  mutable Mirror mirror;

  [[nodiscard]] const Raster& native_atlas() const { return mirror.of(*atlas, 4); }

  /// The first row of a light's map.
  [[nodiscard]] int top_of(size_t light) const;

  void apply(const gl::Program& program, const View& view) const;

  [[nodiscard]] std::vector<SolidMap> read() const;
};

}  // namespace pfx
