#include "render/shadows/lighting.hpp"

namespace pfx {

Lighting scene_lighting(std::vector<LightPose> lights, size_t placed) {
  const auto own = std::span(lights).first(placed);
  const auto ambient = std::ranges::stable_partition(
      own, [](const LightPose& light) { return light.type != LightType::ambient; });
  const auto shadowless = std::ranges::stable_partition(own, &LightPose::shadows);
  return {std::move(lights), std::min(placed - ambient.size(), kMaxShadowLights),
          std::min(placed - shadowless.size(), kMaxShadowLights)};
}

Lighting lamps_of(Look look, const View& view) {
  Lighting lighting;
  if (look == Look::albedo) {
    return {{{.type = LightType::ambient}}};
  }
  for (int channel = 0; channel < 3 && has_lamps(look); ++channel) {
    glm::vec3 radiance(0);
    radiance[channel] = 1;
    const glm::vec3 towards = radiance * glm::vec3(1, 1, -1) * (look == Look::positive ? 1.0F : -1);
    lighting.lights.push_back({.type = LightType::directional,
                               .direction = -towards * glm::mat3(view.from_world),
                               .radiance = radiance,
                               .shadows = true});
  }
  lighting.dimmed = lighting.lights.size();
  return lighting;
}

}  // namespace pfx
