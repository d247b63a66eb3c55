#include "base/math.hpp"
#include "sim/forces/force.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "sim/forces/wave_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;
using Floats = hn::Vec<decltype(kFloats)>;

/// The bits of portable::sin_cos_turns(turns).sin.
HWY_INLINE Floats sine_of_turns(Floats turns) {
  const auto all = [](float value) HWY_ATTR { return Set(kFloats, value); };
  const auto nearest = [&](Floats x) HWY_ATTR { return (x + all(0x1.8p23F)) - all(0x1.8p23F); };
  const Floats quarters = (turns - nearest(turns)) * all(4);
  const Floats whole = nearest(Max(Min(quarters, all(2)), all(-2)));
  const Floats x = (quarters - whole) * all(static_cast<float>(portable::kPi / 2));
  const auto series = [&](float a, float b, float c, float d) HWY_ATTR {
    return all(1) + x * x * (all(a) + x * x * (all(b) + x * x * (all(c) + x * x * all(d))));
  };
  const Floats sine =
      IfThenElse(Abs(whole) == all(1), series(-0.5F, 1 / 24.0F, -1 / 720.0F, 1 / 40320.0F),
                 x * series(-1 / 6.0F, 1 / 120.0F, -1 / 5040.0F, 1 / 362880.0F));
  return IfThenElse(Or(whole<all(0), whole> all(1)), Neg(sine), sine);
}

void sum_wave(const Wave wave, float phase, const Planar& at, size_t count, Planar& sum) {
  for (size_t i = 0; i < count; i += Lanes(kFloats)) {
    const auto along = [&](int axis) HWY_ATTR {
      return Set(kFloats, wave.number[axis]) * LoadU(kFloats, &at[axis][i]);
    };
    const Floats sine = sine_of_turns(along(0) + along(1) + along(2) + Set(kFloats, phase));
    for (int axis = 0; axis < 3; ++axis) {
      StoreU(LoadU(kFloats, &sum[axis][i]) + Set(kFloats, wave.push[axis]) * sine, kFloats,
             &sum[axis][i]);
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
