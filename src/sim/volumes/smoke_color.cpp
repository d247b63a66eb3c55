#include "sim/volumes/smoke_color.hpp"

#include "scene/track.hpp"
#include "world/pose.hpp"

namespace pfx {
namespace {

/// Linear colours with their alpha, up to the oldest smoke's age.
class AgeColors {
 public:
  AgeColors(const Volume& spec, double oldest, const glm::vec3& tint) {
    const double last = spec.color_over_age ? spec.color_over_age->keys.back().time : 0;
    const double span = std::max(std::min(oldest, last), 1e-6);
    per_second_ = static_cast<float>(kSteps / span);
    for (size_t i = 0; i < entries_.size(); ++i) {
      const double age = span * static_cast<double>(i) / kSteps;
      const Color color = spec.color_over_age ? sample(*spec.color_over_age, age) : Color(1);
      entries_[i] = {to_linear(color) * tint, std::clamp(color.a, 0.0, 1.0)};
    }
  }

  [[nodiscard]] glm::vec4 at(float age) const {
    const float place = std::min(age * per_second_, float{kSteps});
    const auto below = static_cast<size_t>(place);
    return glm::mix(entries_[below], entries_[below + 1], place - static_cast<float>(below));
  }

 private:
  static constexpr int kSteps = 256;

  std::array<glm::vec4, kSteps + 2> entries_{};
  float per_second_;
};

}  // namespace

GasFrame with_final_colors(GasFrame frame, const Volume& spec, double time, int jobs) {
  const AgeColors by_age(
      spec, frame.age.unit.x * GasField::kLargestStored,
      spec.has_colored_source() ? glm::vec3(1) : to_linear(sample(spec.color, time)));
  const CellLayout layout(frame.matter.size, 0, false);
  const auto dye_of = [&](int x, int y, int z) {
    return glm::vec4(frame.dye.point(x, y, z), frame.age.point(x, y, z).x);
  };
  // The few cells whose colour is not known take the mean.
  glm::dvec4 sum(0);
  double smoke = 0;
  layout.inside().for_each([&](int x, int y, int z) {
    if (frame.age.values[layout.at(x, y, z)][1] != 0) {
      sum += dye_of(x, y, z) * frame.matter.point(x, y, z).x;
      smoke += frame.matter.point(x, y, z).x;
    }
  });
  const glm::vec4 mean = sum / std::max(smoke, 1e-30);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).for_each([&](int x, int y, int z) {
      const int i = layout.at(x, y, z);
      if (int16_t& stored = frame.matter.values[i][0]; stored != 0) {
        const glm::vec4 dye = frame.age.values[i][1] != 0 ? dye_of(x, y, z) : mean;
        const glm::vec4 color = glm::vec4(glm::vec3(dye), 1) * by_age.at(dye.w);
        const glm::vec<4, int16_t> levels(
            color * glm::vec4(glm::vec3(GasField::kLargestStored), stored) + 0.5F);
        frame.dye.values[i] = {levels.r, levels.g, levels.b};
        stored = levels.a;
      } else {
        frame.dye.values[i] = {};
      }
    });
  });
  frame.dye.unit = glm::vec3(1 / GasField::kLargestStored);
  frame.age = {};
  return frame;
}

}  // namespace pfx
