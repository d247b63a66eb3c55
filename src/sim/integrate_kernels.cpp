#include "sim/integrate.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "sim/integrate_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

struct Factors {
  Float e, f, g;
};

/// From a series where drag * dt is small, and by squaring that where it is not.
HWY_INLINE Factors factors(const Float& drag, const Float& dt) {
  const Float x = drag * dt;
  const Bool small = x < 0.5F;
  const Float y = select(small, x, select(x < 32, x, 32) / 64);
  Float g = 1;  // becomes (exp(-y) - 1 + y) / y^2
  for (const float n : {9.0F, 8.0F, 7.0F, 6.0F, 5.0F, 4.0F, 3.0F}) {
    g = 1 - y * (1 / n) * g;
  }
  g = g / 2;
  const Float f = 1 - y * g;
  const Float e = 1 - y * f;
  Float large_e = e;
  for (int squaring = 0; squaring < 6; ++squaring) {
    large_e = large_e * large_e;
  }
  const Float inverse = 1 / select(small, 1, x);
  const Float large_f = (1 - large_e) * inverse;
  return {select(small, e, large_e), select(small, f, large_f) * dt,
          select(small, g, (1 - large_f) * inverse) * dt * dt};
}

/// Takes the coordinates as one long row, in which the axes repeat every three vectors.
void step_uniform(float* x, float* v, size_t count, const glm::vec3& acceleration, float drag,
                  float dt) {
  const Factors k = factors(drag, dt);
  std::array<float, size_t{3} * kLanes> shift;
  std::array<float, size_t{3} * kLanes> gain;
  for (size_t i = 0; i < shift.size(); ++i) {
    shift[i] = acceleration[static_cast<int>(i % 3)] * lanes_of(k.g)[0];
    gain[i] = acceleration[static_cast<int>(i % 3)] * lanes_of(k.f)[0];
  }
  for (; count >= shift.size(); count -= shift.size(), x += shift.size(), v += shift.size()) {
    for (size_t i = 0; i < shift.size(); i += kLanes) {
      const Float speed = load(v + i);
      store(load(x + i) + (speed * k.f + load(&shift[i])), x + i);
      store(speed * k.e + load(&gain[i]), v + i);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    x[i] += v[i] * lanes_of(k.f)[0] + shift[i];
    v[i] = v[i] * lanes_of(k.e)[0] + gain[i];
  }
}

void step_batch(Batch& batch) {
  PerBatch<float> e;
  PerBatch<float> f;
  PerBatch<float> g;
  for (size_t i = 0; i < batch.count; i += kLanes) {
    const Factors k = factors(load(&batch.drag[i]), load(&batch.dt[i]));
    store(k.e, &e[i]);
    store(k.f, &f[i]);
    store(k.g, &g[i]);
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
