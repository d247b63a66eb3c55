#include "render/liquids/pillow.hpp"

namespace pfx {
namespace {

/// Along rows, and transposed. The box need not be a whole number of samples wide. Liquid that
/// reaches the frame's edge goes on past it.
std::vector<float> box_blurred(const std::vector<float>& image, Size size, float radius) {
  std::vector<float> out(image.size());
  std::vector<double> running(size.x + 1);
  for (size_t y = 0; y < static_cast<size_t>(size.y); ++y) {
    for (size_t x = 0; x < running.size() - 1; ++x) {
      running[x + 1] = running[x] + image[y * size.x + x];
    }
    const auto up_to = [&](double x) {
      const auto whole = static_cast<size_t>(std::clamp(x, 0.0, size.x - 1.0));
      return glm::mix(running[whole], running[whole + 1], x - static_cast<double>(whole));
    };
    for (int x = 0; x < size.x; ++x) {
      out[static_cast<size_t>(x) * size.y + y] =
          static_cast<float>(up_to(x + 0.5 + radius) - up_to(x + 0.5 - radius)) / (2 * radius);
    }
  }
  return out;
}

}  // namespace

void inflate(LiquidSurface& surface, float particle) {
  const Size size = surface.samples();
  std::vector<glm::vec4>& shape = surface.images[0];
  std::vector<glm::vec4>& amount = surface.images[3];
  std::vector<float> height(amount.size());
  for (size_t i = 0; i < amount.size(); ++i) {
    height[i] = amount[i].x;
    shape[i] = {0, 0, 0, shape[i].w};
    amount[i].y = 0;
  }
  // The narrow blur rounds the drops, and the wide one the body.
  for (const float width : kPillowWidths) {
    const float radius = std::max(width * particle, 0.5F);
    for (int round = 0; round < 2; ++round) {
      height = box_blurred(box_blurred(height, size, radius), {size.y, size.x}, radius);
    }
    const auto at = [&](int x, int y) {
      return height[static_cast<size_t>(std::clamp(y, 0, size.y - 1)) * size.x +
                    std::clamp(x, 0, size.x - 1)];
    };
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const size_t i = static_cast<size_t>(y) * size.x + x;
        shape[i] += glm::vec4(at(x - 1, y) - at(x + 1, y), at(x, y - 1) - at(x, y + 1), 0, 0) *
                    (0.55F * radius);
        amount[i].y += height[i] * height[i] * 2 * width * surface.size;
      }
    }
  }
  for (glm::vec4& sample : shape) {
    const glm::vec2 lean(sample);
    sample = {glm::vec3(lean, -std::sqrt(std::max(1 - glm::dot(lean, lean), 0.01F))) / surface.size,
              sample.w};
  }
}

}  // namespace pfx
