#include "sim/integrate.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "sim/integrate_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::Vec<hn::ScalableTag<float>>;
constexpr hn::ScalableTag<float> kFloats;
constexpr size_t kLanes = hn::MaxLanes(kFloats);

struct Factors {
  Floats e, f, g;
};

/// From a series where drag * dt is small, and by squaring that where it is not.
HWY_INLINE Factors factors(Floats drag, Floats dt) {
  const auto all = [](float value) HWY_ATTR { return Set(kFloats, value); };
  const Floats one = all(1);
  const Floats x = drag * dt;
  const auto small = x < all(0.5F);
  const Floats y = IfThenElse(small, x, IfThenElse(x < all(32), x, all(32)) / all(64));
  Floats g = one;  // becomes (exp(-y) - 1 + y) / y^2
  for (const float n : {9.0F, 8.0F, 7.0F, 6.0F, 5.0F, 4.0F, 3.0F}) {
    g = one - y * all(1 / n) * g;
  }
  g = g / all(2);
  const Floats f = one - y * g;
  const Floats e = one - y * f;
  Floats large_e = e;
  for (int squaring = 0; squaring < 6; ++squaring) {
    large_e *= large_e;
  }
  const Floats inverse = one / IfThenElse(small, one, x);
  const Floats large_f = (one - large_e) * inverse;
  return {IfThenElse(small, e, large_e), IfThenElse(small, f, large_f) * dt,
          IfThenElse(small, g, (one - large_f) * inverse) * dt * dt};
}

/// Takes the coordinates as one long row, in which the axes repeat every three vectors.
void step_uniform(float* x, float* v, size_t count, const glm::vec3& acceleration, float drag,
                  float dt) {
  const Factors k = factors(Set(kFloats, drag), Set(kFloats, dt));
  std::array<float, 3 * kLanes> shift;
  std::array<float, 3 * kLanes> gain;
  for (size_t i = 0; i < shift.size(); ++i) {
    shift[i] = acceleration[static_cast<int>(i % 3)] * GetLane(k.g);
    gain[i] = acceleration[static_cast<int>(i % 3)] * GetLane(k.f);
  }
  for (; count >= shift.size(); count -= shift.size(), x += shift.size(), v += shift.size()) {
    for (size_t i = 0; i < shift.size(); i += kLanes) {
      const Floats speed = LoadU(kFloats, v + i);
      StoreU(LoadU(kFloats, x + i) + (speed * k.f + LoadU(kFloats, &shift[i])), kFloats, x + i);
      StoreU(speed * k.e + LoadU(kFloats, &gain[i]), kFloats, v + i);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    x[i] += v[i] * GetLane(k.f) + shift[i];
    v[i] = v[i] * GetLane(k.e) + gain[i];
  }
}

void step_batch(Batch& batch) {
  PerBatch<float> e;
  PerBatch<float> f;
  PerBatch<float> g;
  for (size_t i = 0; i < batch.count; i += kLanes) {
    const Factors k = factors(LoadU(kFloats, &batch.drag[i]), LoadU(kFloats, &batch.dt[i]));
    StoreU(k.e, kFloats, &e[i]);
    StoreU(k.f, kFloats, &f[i]);
    StoreU(k.g, kFloats, &g[i]);
  }
  for (size_t i = 0; i < batch.count; ++i) {
    const glm::vec3 v = batch.old_velocity[i];
    batch.position[i] += (v * f[i] + batch.acceleration[i] * g[i]) * batch.pace[i];
    batch.velocity[i] = v * e[i] + batch.acceleration[i] * f[i];
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void integrate_uniform(glm::vec3* position, glm::vec3* velocity, size_t count,
                       const glm::vec3& acceleration, float drag, float dt) {
  PFX_DISPATCH(step_uniform)(&position->x, &velocity->x, 3 * count, acceleration, drag, dt);
}

void integrate(Batch& batch) {
  PFX_DISPATCH(step_batch)(batch);
}

}  // namespace pfx
#endif
