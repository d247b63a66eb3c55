// Reads between the cells of a plain array, for kernels. Highway reads this file again for each
// instruction set; hence the guard that toggles.
#if defined(PFX_GAS_SAMPLING) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_GAS_SAMPLING
#undef PFX_GAS_SAMPLING
#else
#define PFX_GAS_SAMPLING
#endif

#include "base/lanes.hpp"
#include "gas/cells.hpp"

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

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
