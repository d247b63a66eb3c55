// Plain loops, which the compiler vectorises for each instruction set.
#include "gas/poisson.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/poisson_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// A layer, from its first cell to its last, with the borders between its rows.
struct Stretch {
  Stretch(const PoissonLevel& level, int y)
      : begin(level.layout.at(0, y, 0)),
        end(level.layout.at(level.layout.size.x, y, level.layout.size.z - 1)),
        stride(level.layout.stride),
        depth(level.layout.axes() == 3 ? 1 : 0),
        diagonal(level.diagonal.data()) {}

  [[nodiscard]] HWY_INLINE float product(const float* x, int i) const {
    return diagonal[i] * x[i] - (x[i - 1] + x[i + 1] + x[i - stride.y] + x[i + stride.y] +
                                 (x[i - stride.z] + x[i + stride.z]) * depth);
  }

  /// Sets out[i] to value(i), or to 0 where there is no equation.
  template <class Value>
  HWY_INLINE void fill(float* HWY_RESTRICT out, Value value) const {
    for (int i = begin; i < end; ++i) {
      const float result = value(i);
      out[i] = diagonal[i] > 0 ? result : 0;
    }
  }

  /// In eight running sums.
  [[nodiscard]] HWY_INLINE double dot(const float* a, const float* b) const {
    Float sums = Float(0);
    int i = begin;
    for (; i + kLanes <= end; i += kLanes) {
      sums = sums + load(a + i) * load(b + i);
    }
    double sum = 0;
    for (const float lane : lanes_of(sums)) {
      sum += lane;
    }
    for (; i < end; ++i) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  int begin;
  int end;
  glm::ivec3 stride;
  float depth;
  const float* diagonal;
};

void start(const PoissonLevel& level, int y, const float* b, float weight, float* out) {
  const Stretch s(level, y);
  s.fill(out, [&](int i) HWY_ATTR { return weight * b[i] / s.diagonal[i]; });
}

double smooth(const PoissonLevel& level, int y, const float* b, const float* x, float weight,
              float* out) {
  const Stretch s(level, y);
  s.fill(out,
         [&](int i) HWY_ATTR { return x[i] + weight * (b[i] - s.product(x, i)) / s.diagonal[i]; });
  return s.dot(b, out);
}

double residual(const PoissonLevel& level, int y, const float* b, const float* x, float* out) {
  const Stretch s(level, y);
  s.fill(out, [&](int i) HWY_ATTR { return b[i] - s.product(x, i); });
  return s.dot(out, out);
}

double apply(const PoissonLevel& level, int y, const float* x, float* out) {
  const Stretch s(level, y);
  s.fill(out, [&](int i) HWY_ATTR { return s.product(x, i); });
  return s.dot(x, out);
}

double combine(const PoissonLevel& level, int y, float keep, const float* HWY_RESTRICT x,
               float gain, float* HWY_RESTRICT out) {
  const Stretch s(level, y);
  for (int i = s.begin; i < s.end; ++i) {
    out[i] = out[i] * keep + x[i] * gain;
  }
  return s.dot(out, out);
}

/// A coarse cell is twice as wide, so its b is four times the mean. A plane's stride of 0 counts
/// each of its four cells twice, which gives the same.
void restrict_to(const PoissonLevel& fine, int y, const float* residual, PoissonLevel& coarse) {
  const glm::ivec3 stride = fine.layout.stride;
  const int count = coarse.layout.size.x;
  for (int z = 0; z < coarse.layout.size.z; ++z) {
    const float* r = residual + fine.layout.at(0, 2 * y, 2 * z);
    float* HWY_RESTRICT out = &coarse.b[coarse.layout.at(0, y, z)];
    const auto four = [&](int i) HWY_ATTR {
      return r[i] + r[i + stride.y] + r[i + stride.z] + r[i + stride.y + stride.z];
    };
    for (int x = 0; x < count; ++x) {
      out[x] = (four(2 * x) + four(2 * x + 1)) * 0.5F;
    }
  }
}

void prolong(const PoissonLevel& fine, int y, const PoissonLevel& coarse, float* x) {
  const int count = coarse.layout.size.x;
  for (int z = 0; z < fine.layout.size.z; ++z) {
    const float* HWY_RESTRICT from = &coarse.x[coarse.layout.at(0, y / 2, z / 2)];
    const float* HWY_RESTRICT diagonal = &fine.diagonal[fine.layout.at(0, y, z)];
    float* HWY_RESTRICT out = x + fine.layout.at(0, y, z);
    for (ptrdiff_t i = 0; i < count; ++i) {
      const float value = from[i];
      out[2 * i] += diagonal[2 * i] > 0 ? value : 0;
      out[2 * i + 1] += diagonal[2 * i + 1] > 0 ? value : 0;
    }
  }
}

const PoissonKernels& kernels() {
  static constexpr PoissonKernels kAll{start,   smooth,      residual, apply,
                                       combine, restrict_to, prolong};
  return kAll;
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

const PoissonKernels& poisson_kernels() {
  return PFX_DISPATCH(kernels)();
}

}  // namespace pfx
#endif
