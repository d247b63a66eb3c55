#include "gas/poisson.hpp"

namespace pfx {
namespace {

/// Of two Jacobi sweeps: the roots of the Chebyshev polynomial for the errors that a coarser level
/// cannot hold.
constexpr float kGentleSweep = 0.56F;
constexpr float kBoldSweep = 1.39F;

/// The residual that is left, as a share of b. It is carried into the next step's b, so it does not
/// add up.
constexpr double kTolerance = 0.08;
constexpr int kMostIterations = 16;
constexpr size_t kMostLevels = 9;

void reset_level(PoissonLevel& level, TileSet tiles) {
  level.tiles = std::move(tiles);
  level.neighbours = level.tiles.neighbours();
  level.weights.reset(level.tiles, kAirWeight);
  for (CellNumbers* numbers : {&level.diagonal, &level.inverse, &level.b, &level.x, &level.spare}) {
    numbers->reset(level.tiles);
  }
}

/// An axis that wraps after an odd number of tiles no longer does so.
void find_parents(PoissonLevel& fine, PoissonLevel& coarse) {
  TileCut cut = fine.tiles.cut();
  glm::ivec3 lowest(INT32_MAX);
  for (int tile = 0; tile < fine.tiles.size(); ++tile) {
    lowest = glm::min(lowest, fine.tiles.tile(tile));
  }
  for (int axis = 0; axis < 2; ++axis) {
    lowest[axis] = cut.period[axis] > 0 ? 0 : lowest[axis];
    cut.period[axis] = cut.period[axis] % 2 == 0 ? cut.period[axis] / 2 : 0;
  }
  TileSet parents(cut);
  fine.parents.clear();
  for (int tile = 0; tile < fine.tiles.size(); ++tile) {
    const glm::ivec3 place = fine.tiles.tile(tile) - lowest;
    fine.parents.push_back({parents.add(place / 2), cut.offset(place % 2 * (kTile / 2))});
  }
  reset_level(coarse, std::move(parents));
  std::fill_n(coarse.weights.tile(0), coarse.tiles.cell_count(), kAirWeight);
  std::fill_n(coarse.b.tile(0), coarse.tiles.cell_count(), 0.0F);
}

}  // namespace

PoissonLevel& Poisson::reset(const TileSet& tiles) {
  levels_.reserve(kMostLevels);
  if (!(tiles == levels_.front().tiles)) {
    reset_level(levels_.front(), tiles);
    direction_.reset(tiles);
  }
  return levels_.front();
}

void Poisson::build_levels(int jobs) {
  const PoissonKernels& k = poisson_kernels();
  // With no open side, the pressure would have no level of its own.
  const glm::ivec3& period = levels_.front().tiles.cut().period;
  const float leak = period.x > 0 && period.y > 0 ? kWallWeight : 0;
  for (depth_ = 1;; ++depth_) {
    PoissonLevel& level = levels_[depth_ - 1];
    const double cells =
        level.tiles.sum(jobs, [&](int tile) { return k.prepare(level, tile, leak); });
    if (cells <= kTile || depth_ == kMostLevels) {
      return;
    }
    levels_.resize(std::max(levels_.size(), depth_ + 1));
    find_parents(level, levels_[depth_]);
    level.tiles.for_each(jobs, [&](int tile) { k.coarsen(level, tile, levels_[depth_]); });
  }
}

/// The sweeps after the coarse level mirror those before it, since conjugate gradients need a
/// symmetric preconditioner.
double Poisson::cycle(size_t depth, int jobs) {
  const PoissonKernels& k = poisson_kernels();
  PoissonLevel& level = levels_[depth];
  const TileSet& tiles = level.tiles;
  tiles.for_each(jobs, [&](int tile) { k.start(level, tile, kBoldSweep, level.spare); });
  tiles.for_each(jobs,
                 [&](int tile) { k.smooth(level, tile, level.spare, kGentleSweep, level.x); });
  if (depth + 1 < depth_) {
    PoissonLevel& coarse = levels_[depth + 1];
    tiles.for_each(jobs, [&](int tile) { k.restrict_to(level, tile, coarse); });
    cycle(depth + 1, jobs);
    tiles.for_each(jobs, [&](int tile) { k.prolong(level, tile, coarse); });
  }
  tiles.for_each(jobs,
                 [&](int tile) { k.smooth(level, tile, level.x, kGentleSweep, level.spare); });
  return tiles.sum(
      jobs, [&](int tile) { return k.smooth(level, tile, level.spare, kBoldSweep, level.x); });
}

void Poisson::solve(CellNumbers& x, CellNumbers& b, bool is_same, int jobs) {
  if (!is_same) {
    build_levels(jobs);
  }
  const PoissonKernels& k = poisson_kernels();
  PoissonLevel& level = levels_.front();
  CellNumbers& residual = level.b;
  CellNumbers& product = b;  // once the residual is known
  const auto sum = [&](const auto& kernel) { return level.tiles.sum(jobs, kernel); };
  const auto find_residual = [&] {
    return sum([&](int tile) { return k.residual(level, tile, b, x, residual); });
  };

  const glm::dvec2 first = find_residual();
  const double wanted = first.y;
  double left = first.x;
  if (left > wanted) {  // the last step's answer is worse than none
    std::fill_n(x.tile(0), level.tiles.cell_count(), 0.0F);
    left = find_residual().x;
  }
  double last_fit = 0;
  for (int i = 0; i < kMostIterations && left > wanted * kTolerance * kTolerance; ++i) {
    const double fit = cycle(0, jobs);
    if (i == 0) {
      std::swap(direction_, level.x);
    } else {
      const auto keep = static_cast<float>(fit / last_fit);
      sum([&](int tile) { return k.combine(level, tile, keep, level.x, 1, direction_); });
    }
    const double curvature =
        sum([&](int tile) { return k.apply(level, tile, direction_, product); });
    const bool improves = fit > 0 && curvature > 0;
    if (!improves) {
      break;
    }
    const auto step = static_cast<float>(fit / curvature);
    left = sum([&](int tile) {
      k.combine(level, tile, 1, direction_, step, x);
      return k.combine(level, tile, 1, product, -step, residual);
    });
    last_fit = fit;
  }
}

}  // namespace pfx
