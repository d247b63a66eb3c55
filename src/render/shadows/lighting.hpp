// Which lights a picture has, and which of them something may dim. None of this folder needs GL.
#pragma once

#include "render/view.hpp"

namespace pfx {

struct Lighting {
  std::vector<LightPose> lights;
  size_t dimmed = 0;  ///< how many of the first of them particles and gas may dim
  size_t mapped = 0;  ///< and how many of those have a shadow map
};

/// The first `placed` lights are the scene's own. The others come and go with particles and fire,
/// and nothing dims them.
Lighting scene_lighting(std::vector<LightPose> lights, size_t placed);

/// The lamps of any look but the colour.
Lighting lamps_of(Look look, const View& view);

}  // namespace pfx
