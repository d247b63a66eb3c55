// Reads between the cells of a plain array, for kernels. Highway reads this file again for each
// instruction set; hence the guard that toggles.
#if defined(PFX_GAS_SAMPLING) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_GAS_SAMPLING
#undef PFX_GAS_SAMPLING
#else
#define PFX_GAS_SAMPLING
#endif

#include "base/lanes.hpp"
#include "gas/detail.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

/// Eight floats from each of four rows, interpolated along Y and Z.
template <class Cell>
HWY_INLINE Float across_rows(const Cell* corner, const glm::ivec3& stride, const glm::vec3& t) {
  return mix(mix(load(corner), load(corner + stride.z), t.z),
             mix(load(corner + stride.y), load(corner + stride.y + stride.z), t.z), t.y);
}

template <class Cell>
HWY_INLINE Float linear(const Cell* corner, const glm::ivec3& stride, const glm::vec3& t) {
  return mix(across_rows(corner, stride, t), across_rows(corner + 1, stride, t), t.x);
}

HWY_INLINE glm::vec3 noise_at(const GasNoise& noise, const glm::vec3& point) {
  const auto [corner, t] = noise.locate(point);
  const std::array two = lanes_of(across_rows(corner, GasNoise::kStride, t));
  return glm::mix(glm::vec3(two[0], two[1], two[2]), glm::vec3(two[4], two[5], two[6]), t.x);
}

/// How far from a place, in the frame's cells, the detail reads the gas.
HWY_INLINE glm::vec3 displacement(const GasDetail& detail, const glm::vec3& place) {
  const glm::vec3 point = glm::clamp((place - detail.corner) * detail.per_step, glm::vec3(0),
                                     glm::vec3(detail.layout.size - 1));
  const glm::ivec3 whole(point);
  GasShifts shifts;
  store(linear(&detail.shifts[detail.layout.at(whole)], detail.layout.stride,
               point - glm::vec3(whole)),
        &shifts);
  return noise_at(detail.noise, (place + shifts.first) * GasDetail::kFrequency) * detail.weights.x +
         noise_at(detail.noise, (place + shifts.second) * GasDetail::kFrequency + 7.5F) *
             detail.weights.y;
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
