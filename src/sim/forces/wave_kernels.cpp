#include "base/math.hpp"
#include "sim/forces/force.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "sim/forces/wave_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// The bits of portable::sin_cos_turns(turns).sin.
HWY_INLINE Float sine_of_turns(const Float& turns) {
  const auto nearest = [](const Float& x) HWY_ATTR { return (x + 0x1.8p23F) - 0x1.8p23F; };
  const Float quarters = (turns - nearest(turns)) * 4;
  const Float whole = nearest(max(min(quarters, 2), -2));
  const Float x = (quarters - whole) * (portable::kPi / 2);
  const auto series = [&](float a, float b, float c, float d) HWY_ATTR {
    return 1 + x * x * (a + x * x * (b + x * x * (c + x * x * d)));
  };
  const Float sine =
      select(equal(abs(whole), 1), series(-0.5F, 1 / 24.0F, -1 / 720.0F, 1 / 40320.0F),
             x * series(-1 / 6.0F, 1 / 120.0F, -1 / 5040.0F, 1 / 362880.0F));
  return select((whole < 0) || (whole > 1), -sine, sine);
}

void sum_wave(const Wave wave, float phase, const Planar& at, size_t count, Planar& sum) {
  for (size_t i = 0; i < count; i += kLanes) {
    const Float3 place{load(&at[0][i]), load(&at[1][i]), load(&at[2][i])};
    const Float sine = sine_of_turns(dot(wave.number, place) + phase);
    for (int axis = 0; axis < 3; ++axis) {
      store(load(&sum[axis][i]) + wave.push[axis] * sine, &sum[axis][i]);
    }
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void add_wave(const Wave& wave, float phase, const Planar& at, size_t count, Planar& sum) {
  PFX_DISPATCH(sum_wave)(wave, phase, at, count, sum);
}

}  // namespace pfx
#endif
