#include "gas/poisson.hpp"

#include <algorithm>

namespace pfx {
namespace {

/// Of two Jacobi sweeps: the roots of the Chebyshev polynomial for the errors that a coarser level
/// cannot hold.
constexpr float kGentleSweep = 0.56F;
constexpr float kBoldSweep = 1.39F;

/// The residual that is left, as a share of b. It is carried into the next step's b, so it does not
/// add up.
constexpr double kTolerance = 0.03;
constexpr int kMostIterations = 16;

/// Each wall gives way a little, or a sealed room that gas swells in would have no solution.
constexpr float kWallLeak = 1e-3F;

void set_diagonal(PoissonLevel& level, const std::vector<bool>& closed) {
  const CellLayout& layout = level.layout;
  layout.inside().for_each([&](int x, int y, int z) {
    const glm::ivec3 cell(x, y, z);
    const int i = layout.at(cell);
    float sum = 0;
    for (int axis = 0; axis < layout.axes(); ++axis) {
      for (const int side : {-1, 1}) {
        const bool is_outside = cell[axis] + side < 0 || cell[axis] + side >= layout.size[axis];
        // An open face is half as far as a neighbour's centre.
        sum += closed[i + side * layout.stride[axis]] ? kWallLeak : is_outside ? 2.0F : 1.0F;
      }
    }
    level.diagonal[i] = closed[i] ? 0 : sum;
  });
}

/// A coarse cell is closed if all that it holds is.
std::vector<bool> coarsened(const std::vector<bool>& closed, const CellLayout& fine,
                            const CellLayout& coarse) {
  std::vector<bool> result(coarse.count, true);
  fine.with_border().for_each([&](int x, int y, int z) {
    glm::ivec3 cell = glm::ivec3(x, y, z);
    for (int axis = 0; axis < 3; ++axis) {
      cell[axis] = cell[axis] == fine.size[axis] ? coarse.size[axis] : cell[axis] >> 1;
    }
    if (!closed[fine.at(x, y, z)]) {
      result[coarse.at(cell)] = false;
    }
  });
  return result;
}

}  // namespace

Poisson::Poisson(const CellLayout& gas) {
  for (glm::ivec3 size = gas.size;; size = (size + 1) / 2) {
    const CellLayout layout(size, 1, gas.axes() == 2);
    const std::vector<float> own(levels_.empty() ? 0 : layout.count);
    levels_.push_back({layout, std::vector<float>(layout.count), own, own, own});
    if (std::max({size.x, size.y, size.z}) <= 2) {
      break;
    }
  }
}

void Poisson::set_solids(const GasSolids& solids, const CellLayout& gas) {
  std::vector<bool> closed(layout().count);
  layout().with_border().for_each([&](int x, int y, int z) {
    closed[layout().at(x, y, z)] = solids.is_closed(gas.at(x, y, z));
  });
  for (size_t depth = 0; depth < levels_.size(); ++depth) {
    if (depth > 0) {
      closed = coarsened(closed, levels_[depth - 1].layout, levels_[depth].layout);
    }
    set_diagonal(levels_[depth], closed);
  }
}

/// The sweeps after the coarse level mirror those before it, since conjugate gradients need a
/// symmetric preconditioner.
double Poisson::cycle(size_t depth, const float* b, float* x, float* spare, int jobs) {
  const PoissonKernels& k = poisson_kernels();
  const PoissonLevel& level = levels_[depth];
  const CellLayout& layout = level.layout;
  layout.for_layers(jobs, [&](int y) { k.start(level, y, b, kBoldSweep, spare); });
  layout.for_layers(jobs, [&](int y) { k.smooth(level, y, b, spare, kGentleSweep, x); });
  if (depth + 1 < levels_.size()) {
    PoissonLevel& coarse = levels_[depth + 1];
    coarse.layout.for_layers(jobs, [&](int y) {
      for (int row = 2 * y; row < std::min(2 * y + 2, layout.size.y); ++row) {
        k.residual(level, row, b, x, spare);
      }
      k.restrict_to(level, y, spare, coarse);
    });
    cycle(depth + 1, coarse.b.data(), coarse.x.data(), coarse.spare.data(), jobs);
    layout.for_layers(jobs, [&](int y) { k.prolong(level, y, coarse, x); });
  }
  layout.for_layers(jobs, [&](int y) { k.smooth(level, y, b, x, kGentleSweep, spare); });
  return layout.sum_layers(jobs,
                           [&](int y) { return k.smooth(level, y, b, spare, kBoldSweep, x); });
}

void Poisson::solve(float* x, float* b, float* scratch, int jobs) {
  const PoissonKernels& k = poisson_kernels();
  const PoissonLevel& level = levels_.front();
  const CellLayout& layout = level.layout;
  float* residual = scratch;
  float* direction = scratch + layout.count;
  float* guess = scratch + 2 * layout.count;
  float* spare = b;  // once the residual is known
  const auto sum = [&](const auto& kernel) { return layout.sum_layers(jobs, kernel); };

  const double wanted = sum([&](int y) { return k.combine(level, y, 1, x, 0, b); });
  double left = sum([&](int y) { return k.residual(level, y, b, x, residual); });
  if (left > wanted) {  // the last step's answer is worse than none
    std::fill_n(x, layout.count, 0.0F);
    left = sum([&](int y) { return k.residual(level, y, b, x, residual); });
  }
  double last_fit = 0;
  for (int i = 0; i < kMostIterations && left > wanted * kTolerance * kTolerance; ++i) {
    const double fit = cycle(0, residual, guess, spare, jobs);
    const auto keep = static_cast<float>(i == 0 ? 0 : fit / last_fit);
    sum([&](int y) { return k.combine(level, y, keep, guess, 1, direction); });
    const double curvature = sum([&](int y) { return k.apply(level, y, direction, spare); });
    const bool improves = fit > 0 && curvature > 0;
    if (!improves) {
      break;
    }
    const auto step = static_cast<float>(fit / curvature);
    left = sum([&](int y) {
      k.combine(level, y, 1, direction, step, x);
      return k.combine(level, y, 1, spare, -step, residual);
    });
    last_fit = fit;
  }
}

}  // namespace pfx
