#include "render/lights.hpp"

namespace pfx {

Lights::Lights(const std::vector<LightPose>& lights, size_t dimmed, const View& view) {
  std::vector<ShaderLight> block;
  for (const LightPose& light : lights) {
    if (light.type == LightType::ambient) {
      ambient_ += light.radiance;
    } else if (light.type == LightType::directional) {
      block.push_back({{-view.vector(light.direction), 0}, light.radiance, 0});
    } else if (light.radiance != glm::vec3(0) || block.size() < dimmed) {
      const float falloff = light.range > 0 ? 1 / std::max(light.range * light.range, 1e-12F) : 0;
      block.push_back({{view.point(light.position), 1}, light.radiance, falloff});
    }
  }
  if (block.size() > kMaxLights) {
    std::ranges::stable_sort(std::span(block).subspan(dimmed), {}, [](const ShaderLight& light) {
      return -(light.radiance.r + light.radiance.g + light.radiance.b);
    });
  }
  block.resize(std::min(block.size(), kMaxLights));
  lights_ = block;
  block.resize(kMaxLights, {{0, 0, 1, 0}, glm::vec3(0), 0});
  block_.upload<ShaderLight>(block);
}

void Lights::apply(const gl::Program& program) const {
  program.set_block(block_);
  program.set("u_light_count", count());
  program.set("u_ambient", ambient_);
}

}  // namespace pfx
