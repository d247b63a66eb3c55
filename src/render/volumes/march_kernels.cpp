#include "render/volumes/march.hpp"

#include <glm/geometric.hpp>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/volumes/march_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// In cells.
constexpr float kStep = 1.2F;
/// The optical depth that lets through less than half a level of white, even against black.
constexpr float kOpaque = 9;
/// Behind these optical depths, a ray takes only one sample a step, and then one for two.
constexpr float kObscured = 2.5F;
constexpr float kBarelySeen = 4.5F;

/// The Mitchell-Netravali filter: for each power of t, highest first, the weights of four cells. It
/// hides the grid, blurs less than a B-spline, and keeps the integral.
constexpr std::array<std::array<float, 4>, 4> kMitchell{
    {{-7 / 18.0F, 21 / 18.0F, -21 / 18.0F, 7 / 18.0F},
     {15 / 18.0F, -2, 1.5F, -6 / 18.0F},
     {-0.5F, 0, 0.5F, 0},
     {1 / 18.0F, 16 / 18.0F, 1 / 18.0F, 0}}};

/// Each weight twice, for cells of two numbers.
constexpr auto kPairedMitchell = [] {
  std::array<std::array<float, 8>, 4> paired{};
  for (size_t i = 0; i < 32; ++i) {
    paired[i / 8][i % 8] = kMitchell[i / 8][i % 8 / 2];
  }
  return paired;
}();

HWY_INLINE Float weights_at(float t) {
  const auto power = [](int i) HWY_ATTR { return load(kPairedMitchell[i].data()); };
  return ((power(0) * t + power(1)) * t + power(2)) * t + power(3);
}

HWY_INLINE glm::vec2 matter_at(const Medium& medium, const glm::vec3& place) {
  const glm::ivec3 whole(place);
  const glm::vec3 t = place - glm::vec3(whole);
  const ptrdiff_t up = medium.layout.stride.y;
  const ptrdiff_t ahead = medium.layout.stride.z;
  const glm::vec2* first = &medium.matter[medium.layout.at(whole - 1)];
  const std::array wy = lanes_of(weights_at(t.y));
  const std::array wz = lanes_of(weights_at(t.z));
  const auto layer = [&](const glm::vec2* row) HWY_ATTR {
    return (load(row) * wz[0] + load(row + ahead) * wz[2]) +
           (load(row + 2 * ahead) * wz[4] + load(row + 3 * ahead) * wz[6]);
  };
  const std::array sums =
      lanes_of(((layer(first) * wy[0] + layer(first + up) * wy[2]) +
                (layer(first + 2 * up) * wy[4] + layer(first + 3 * up) * wy[6])) *
               weights_at(t.x));
  return {(sums[0] + sums[2]) + (sums[4] + sums[6]), (sums[1] + sums[3]) + (sums[5] + sums[7])};
}

HWY_INLINE glm::vec3 shade_at(const Medium& medium, const glm::vec3& place) {
  const glm::ivec3 whole(place);
  const glm::vec3 t = place - glm::vec3(whole);
  const std::array two =
      lanes_of(across_rows(&medium.shade[medium.layout.at(whole)], medium.layout.stride, t));
  return glm::mix(glm::vec3(two[0], two[1], two[2]), glm::vec3(two[3], two[4], two[5]), t.x);
}

/// Adds the segment around a place, if anything is there. Returns its cover, and its depth to fire.
HWY_INLINE glm::vec2 add_segment(const Medium& medium, const glm::vec3& place, const glm::vec3& low,
                                 const glm::vec3& high, float length, const glm::vec2& span,
                                 std::vector<GasSegment>& segments) {
  const glm::vec2 matter = matter_at(
      medium, medium.detail ? glm::clamp(place + displacement(*medium.detail,
                                                              place + glm::vec3(medium.corner)),
                                         low, high)
                            : place);
  const float smoke = std::max(matter.x, 0.0F) * length;
  const bool glows = matter.y > medium.ramp.darkest();
  if (smoke < 1e-6F && !glows) {
    return glm::vec2(0);
  }
  // The light is that of the point itself, so what the detail pushes outward is lit, and a dent is
  // not.
  GasSegment segment{span.x, span.y, smoke, 0, smoke, shade_at(medium, place), glm::vec3(0)};
  if (glows) {
    const glm::vec4 flame = medium.ramp.at(matter.y);
    segment.flame = flame.a * medium.flame_depth * length;
    // A flame hides no more than it gives, or its dim tips would show as grey.
    segment.cover += segment.flame * static_cast<float>(medium.state->spec->fire.opacity) *
                     std::min(std::max({flame.r, flame.g, flame.b}), 1.0F);
    segment.fire =
        glm::vec3(flame) * ((smoke * flame.a + segment.flame) / (smoke + segment.flame + 1e-20F));
  }
  segments.push_back(segment);
  return {segment.cover, segment.smoke + segment.flame};
}

void march_ray(const Medium& medium, const GasRay& ray, std::vector<GasSegment>& segments) {
  const glm::vec3 inset(1, 1, medium.is_flat() ? 0 : 1);
  const glm::vec3 low = inset;
  const glm::vec3 high = glm::vec3(medium.layout.size - 1) - 1.01F * inset;
  const glm::vec3 own_low = glm::max(low, glm::vec3(medium.own.low) - 0.5F);
  const glm::vec3 own_high = glm::min(high, glm::vec3(medium.own.high) - 0.5F);
  const float speed = glm::length(ray.direction);
  if (medium.is_flat()) {
    const float distance = -ray.origin.z / ray.direction.z;
    const glm::vec3 place = (ray.origin + ray.direction * distance) * inset;
    if (distance >= ray.near && distance <= ray.far &&
        place == glm::clamp(place, own_low, own_high)) {
      add_segment(medium, place, low, high, speed / std::abs(ray.direction.z), glm::vec2(distance),
                  segments);
    }
    return;
  }
  float near = ray.near;
  float far = ray.far;
  for (int axis = 0; axis < 3; ++axis) {
    const float pace = ray.direction[axis] != 0 ? ray.direction[axis] : 1e-20F;
    const float a = (own_low[axis] - ray.origin[axis]) / pace;
    const float b = (own_high[axis] - ray.origin[axis]) / pace;
    near = std::max(near, std::min(a, b));
    far = std::min(far, std::max(a, b));
  }
  if (!(near < far)) {
    return;
  }
  // Steps are counted from the camera, so that they stay put while the medium's box changes.
  const float step = kStep / speed;
  const float first = std::floor(near / step) * step;
  const auto count = static_cast<int>(std::min((far - first) / step + 1, 1e6F));
  glm::vec2 depth(0);
  for (int i = 0, taken = 1; i < count && depth.x < kOpaque; i += taken) {
    taken = depth.x > kBarelySeen ? 2 : 1;
    const float start = std::max(first + static_cast<float>(i) * step, near);
    const float end = std::min(first + static_cast<float>(i + taken) * step, far);
    const glm::vec3 place = glm::clamp(ray.origin + ray.direction * ((start + end) / 2), low, high);
    const glm::ivec3 block(glm::uvec3(glm::ivec3(place)) / unsigned{Medium::kBlock});
    const int samples =
        std::min<int>(medium.samples[medium.blocks.at(block)], depth.y > kObscured ? 1 : 3);
    for (int k = 0; k < samples; ++k) {
      const float span = std::max(end - start, 0.0F) / static_cast<float>(samples);
      const float from = start + span * static_cast<float>(k);
      depth +=
          add_segment(medium, glm::clamp(ray.origin + ray.direction * (from + span / 2), low, high),
                      low, high, span * speed, {from, from + span}, segments);
    }
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void march(const Medium& medium, const GasRay& ray, std::vector<GasSegment>& segments) {
  PFX_DISPATCH(march_ray)(medium, ray, segments);
}

}  // namespace pfx
#endif
