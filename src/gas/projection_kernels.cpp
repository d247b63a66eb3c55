#include "gas/projection.hpp"

#include "base/simd.hpp"
#include "gas/input.hpp"
#define HWY_TARGET_INCLUDE "gas/projection_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/stencil.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Confinement is at its full strength from this much smoke and heat on.
constexpr float kFullyConfined = 0.1F;

HWY_INLINE std::array<Stencil, 3> stencils_of(const FlowArrays& flow, int tile,
                                              const PoissonLevel& level) {
  const auto of = [&](int axis) HWY_ATTR {
    return Stencil(flow.velocity[axis], tile, level.neighbours[tile]);
  };
  return {of(0), of(1), of(2)};
}

HWY_INLINE Bool is_wall(const Float& weight) {
  return weight < kGasWeight;
}

HWY_INLINE bool is_by_solids(const GasGrid& grid, int tile, const PoissonLevel& level) {
  const auto has_solids = [&](int other) {
    return other != TileSet::kNone && grid.facts[other].has_solids;
  };
  return has_solids(tile) || std::ranges::any_of(level.neighbours[tile], has_solids);
}

HWY_FLATTEN void spread(const GasGrid& grid, int tile, FlowArrays& flow, PoissonLevel& level) {
  const GasCell* cells = grid.tile(tile);
  const std::array out{flow.velocity[0].tile(tile), flow.velocity[1].tile(tile),
                       flow.velocity[2].tile(tile)};
  float* weights = level.weights.tile(tile);
  float* pressure = flow.pressure.tile(tile);
  const CellBox box = grid.tiles.box(tile);
  const CellBox& room = grid.room;
  const bool is_plain = room.has(box) && !grid.facts[tile].has_solids;
  const Float columns = lane_numbers() + box.low.x;
  const Float across =
      select(columns >= room.low.x && columns < room.high.x, kGasWeight, kAirWeight);
  for_rows_in(grid.tiles, tile, box, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    const Float4 motion = load_row(cells + offset, kMotion);
    store(motion.x, out[0] + offset);
    store(motion.y, out[1] + offset);
    store(motion.z, out[2] + offset);
    Float weight = kGasWeight;
    if (!is_plain) {
      const bool is_inside = room.has({room.low.x, start.y, start.z});
      weight = select(motion.w > 0, is_inside ? across : Float(kAirWeight), kWallWeight);
      store(only(equal(weight, kGasWeight), load(pressure + offset)), pressure + offset);
    }
    store(weight, weights + offset);
  });
}

HWY_FLATTEN void find_curl(int tile, FlowArrays& flow, PoissonLevel& level) {
  const std::array v = stencils_of(flow, tile, level);
  const std::array out{level.b.tile(tile), level.x.tile(tile), level.spare.tile(tile),
                       flow.divergence.tile(tile)};
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const Float3 curl(v[2].change(row, 1) - v[1].change(row, 2),
                      v[0].change(row, 2) - v[2].change(row, 0),
                      v[1].change(row, 0) - v[0].change(row, 1));
    store(curl.x, out[0] + row.offset());
    store(curl.y, out[1] + row.offset());
    store(curl.z, out[2] + row.offset());
    store(sqrt(dot(curl, curl)), out[3] + row.offset());
  });
}

HWY_FLATTEN void confine(const GasGrid& grid, int tile, float gain, FlowArrays& flow,
                         const PoissonLevel& level) {
  const Stencil strength(flow.divergence, tile, level.neighbours[tile]);
  const Stencil weights(level.weights, tile, level.neighbours[tile]);
  const GasCell* cells = grid.tile(tile);
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const int at = row.offset();
    const Float4 gas = load_row(cells + at, kLoad);
    const Float presence = min((gas.x + gas.y) * (1 / kFullyConfined), 1);
    if (everywhere(presence <= 0.01F)) {
      return;
    }
    // The air outside would count as a swirl, and keep the gas from leaving.
    const Bool is_inside = weights.sum_beside(row) <= 2 * row.kAxes;
    const Float3 inward(strength.change(row, 0), strength.change(row, 1), strength.change(row, 2));
    const Float3 curl(load(level.b.tile(tile) + at), load(level.x.tile(tile) + at),
                      load(level.spare.tile(tile) + at));
    const Float scale =
        only(is_inside && presence > 0.01F, presence * gain / (sqrt(dot(inward, inward)) + 1e-6F));
    const std::array push{inward.y * curl.z - inward.z * curl.y,
                          inward.z * curl.x - inward.x * curl.z,
                          inward.x * curl.y - inward.y * curl.x};
    for (int axis = 0; axis < row.kAxes; ++axis) {
      float* velocity = flow.velocity[axis].tile(tile) + at;
      store(load(velocity) + push[axis] * scale, velocity);
    }
  });
}

/// A face to a wall has the wall's velocity, and one to the open air that of its cell.
HWY_FLATTEN void find_divergence(const GasGrid& grid, int tile, FlowArrays& flow,
                                 const PoissonLevel& level) {
  const std::array v = stencils_of(flow, tile, level);
  const Stencil weights(level.weights, tile, level.neighbours[tile]);
  const float* expansion = grid.expansion.tile(tile);
  float* out = flow.divergence.tile(tile);
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const auto face = [&](int side) HWY_ATTR {
      const Float weight = weights.beside(row, side);
      const Float share = select(is_wall(weight), 1, (kAirWeight - weight) * 0.5F);
      return (v[side / 2].beside(row, side) - v[side / 2](row)) * share;
    };
    Float excess = load(expansion + row.offset()) - (face(1) - face(0)) - (face(3) - face(2));
    excess = row.kAxes == 3 ? excess - (face(5) - face(4)) : excess;
    store(only(equal(weights(row), kGasWeight), excess), out + row.offset());
  });
}

/// A wall takes all that runs into it.
HWY_FLATTEN void subtract_gradient(GasGrid& grid, int tile, const FlowArrays& flow,
                                   const PoissonLevel& level) {
  const std::array v = stencils_of(flow, tile, level);
  const Stencil weights(level.weights, tile, level.neighbours[tile]);
  const Stencil pressure(flow.pressure, tile, level.neighbours[tile]);
  GasCell* cells = grid.tile(tile);
  Float3 least = HUGE_VALF;
  Float3 most = -HUGE_VALF;
  const bool has_walls = is_by_solids(grid, tile, level);
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const Bool is_gas = equal(weights(row), kGasWeight);
    const auto taken = [&](int side, float sign) HWY_ATTR {
      const Float weight = weights.beside(row, side);
      const Float fall = (pressure.beside(row, side) - pressure(row)) * weight * sign;
      return has_walls
                 ? select(is_wall(weight), v[side / 2](row) - v[side / 2].beside(row, side), fall)
                 : fall;
    };
    const auto finish = [&](int axis) HWY_ATTR {
      const Float change = only(is_gas, (taken(2 * axis + 1, 1) + taken(2 * axis, -1)) * 0.5F);
      return clamp(v[axis](row) - change, -kFastestGas, kFastestGas);
    };
    const Float3 velocity(finish(0), finish(1), row.kAxes == 3 ? finish(2) : Float(0));
    least = min(least, velocity);
    most = max(most, velocity);
    store_row({velocity, select(is_wall(weights(row)), 0, 1)}, cells + row.offset(), kMotion);
  });
  grid.facts[tile].least = lowest_of(least);
  grid.facts[tile].most = -lowest_of(Float3(0.0F) - most);
}

const FlowKernels& kernels() {
  static constexpr FlowKernels kAll{spread, find_curl, confine, find_divergence, subtract_gradient};
  return kAll;
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

const FlowKernels& flow_kernels() {
  return PFX_DISPATCH(kernels)();
}

}  // namespace pfx
#endif
