#include "sim/integrate.hpp"

#include "base/simd.hpp"

namespace pfx {
namespace {

struct Factors {
  float e;
  float f;
  float g;
};

/// (exp(-x) - 1 + x) / x^2, for x up to 1/2.
inline float second_remainder(float x) {
  float sum = 1;
  for (const float inverse :
       {1 / 9.0F, 1 / 8.0F, 1 / 7.0F, 1 / 6.0F, 1 / 5.0F, 1 / 4.0F, 1 / 3.0F}) {
    sum = 1 - x * inverse * sum;
  }
  return sum / 2;
}

/// Works out both the series and the closed form and then picks, so that loops vectorise.
inline Factors factors(float drag, float dt) {
  const float x = drag * dt;
  const bool small = x < 0.5F;
  const float y = small ? x : (x < 32 ? x : 32) / 64;
  const float g = second_remainder(y);
  const float f = 1 - y * g;
  const float e = 1 - y * f;
  float large_e = e;
  for (int squaring = 0; squaring < 6; ++squaring) {
    large_e *= large_e;
  }
  const float inverse = 1 / (small ? 1 : x);
  const float large_f = (1 - large_e) * inverse;
  return {small ? e : large_e, (small ? f : large_f) * dt,
          (small ? g : (1 - large_f) * inverse) * dt * dt};
}

/// Eight particles' coordinates: a whole number of vectors on every instruction set.
constexpr size_t kLanes = 24;

}  // namespace

PFX_SIMD_CLONES void integrate_uniform(glm::vec3* position, glm::vec3* velocity, size_t count,
                                       const glm::vec3& acceleration, float drag, float dt) {
  const Factors k = factors(drag, dt);
  std::array<float, kLanes> shift;
  std::array<float, kLanes> gain;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    shift[lane] = acceleration[static_cast<int>(lane % 3)] * k.g;
    gain[lane] = acceleration[static_cast<int>(lane % 3)] * k.f;
  }
  auto* __restrict x = reinterpret_cast<float*>(position);
  auto* __restrict v = reinterpret_cast<float*>(velocity);
  const auto advance = [&](size_t first, size_t lanes) {
    for (size_t lane = 0; lane < lanes; ++lane) {
      const float speed = v[first + lane];
      x[first + lane] += speed * k.f + shift[lane];
      v[first + lane] = speed * k.e + gain[lane];
    }
  };
  size_t done = 0;
  for (; done + kLanes <= 3 * count; done += kLanes) {
    advance(done, kLanes);
  }
  advance(done, 3 * count - done);
}

PFX_SIMD_CLONES void integrate(Batch& batch) {
  PerBatch<float> e;
  PerBatch<float> f;
  PerBatch<float> g;
  for (size_t i = 0; i < batch.count; ++i) {
    const Factors k = factors(batch.drag[i], batch.dt[i]);
    e[i] = k.e;
    f[i] = k.f;
    g[i] = k.g;
  }
  for (size_t i = 0; i < batch.count; ++i) {
    const glm::vec3 v = batch.old_velocity[i];
    batch.position[i] += (v * f[i] + batch.acceleration[i] * g[i]) * batch.pace[i];
    batch.velocity[i] = v * e[i] + batch.acceleration[i] * f[i];
  }
}

}  // namespace pfx
