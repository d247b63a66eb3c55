#include "gas/matter.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/matter_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Less smoke, heat and fuel than this is a trace, which needs no air round it.
constexpr float kTrace = 2e-3F;
constexpr float kMostExpansion = 1e3F;
/// With less fuel and heat than this, unevenness would not show, and is not worth its noise.
constexpr float kEvenBelow = 0.3F;
/// Gas that swells this fast, a second, is stirred as much as gas with a heat of 1.
constexpr float kStirredExpansion = 5;

/// What gas grows by, as a share, where the flow's divergence times the step is this.
HWY_INLINE Float growth_of(Float swelling) {
  swelling = max(swelling, -1);
  return swelling * (1 + swelling * 0.5F);
}

HWY_INLINE Float4 blame_of(const Float4& before, const Float4& after) {
  return min(max(after - before, before - after), after);
}

HWY_INLINE glm::dvec4 totals_of(const Float4& sums) {
  return {total_of(sums.x), total_of(sums.y), total_of(sums.z), total_of(sums.w)};
}

/// The share of a cell's gas that is still in the room after a step.
float staying(const MatterStep& step, const glm::ivec3& place, const GasCell& cell) {
  const CellBox& room = step.grid.room;
  const glm::vec3 way = cell.velocity * step.reaction.dt;
  const glm::vec3 shares =
      glm::min(glm::vec3(place - room.low) + way + 1.0F, glm::vec3(room.high - place) - way);
  float share = 1;
  for (int axis = 0; axis < 3 && cell.has_gas(); ++axis) {
    if (shares[axis] < 1) {
      glm::ivec3 outside = place;
      outside[axis] = way[axis] < 0 ? room.low[axis] - 1 : room.high[axis];
      share *= step.before.at(outside).open == 0 ? 1 : std::max(shares[axis], 0.0F);
    }
  }
  return share;
}

/// The gas that a tile had, which is none if it is new.
class OldTile {
 public:
  HWY_INLINE OldTile(const MatterStep& step, int tile)
      : number(step.before.tiles.find(step.grid.tiles.tile(tile))),
        cells(number == TileSet::kNone ? nullptr : step.before.tile(number)) {}

  [[nodiscard]] HWY_INLINE Float4 row(int offset) const {
    return cells == nullptr ? Float4(Float(0)) : load_row(cells + offset, kLoad);
  }

  int number;
  const GasCell* cells;
};

HWY_FLATTEN GasBalance weigh(const MatterStep& step, int tile) {
  GasGrid& grid = step.grid;
  GasCell* cells = grid.tile(tile);
  CellBox& occupied = grid.occupied[tile];
  if (!grid.room.has(occupied)) {
    grid.for_cells(tile, occupied, [&](int offset, const glm::ivec3& place) HWY_ATTR {
      cells[offset].set_load(grid.room.has(place) ? cells[offset].load() : glm::vec4(0));
    });
    occupied = occupied.within(grid.room);
    occupied = occupied.empty() ? CellBox() : occupied;
  }
  const OldTile old(step, tile);
  Float4 has = Float(0);
  Float4 blame = Float(0);
  for_rows_in(grid.tiles, tile, occupied, [&](int offset, const glm::ivec3& /*start*/) HWY_ATTR {
    const Float4 now = load_row(cells + offset, kLoad);
    has = has + now;
    blame = blame + blame_of(old.row(offset), now);
  });
  Float4 had = Float(0);
  if (const GasGrid& before = step.before; old.cells != nullptr) {
    const float dt = step.reaction.dt;
    const CellBox& gas = before.occupied[old.number];
    const bool may_leave =
        !grid.room.has(before.tiles.cut().grown(before.facts[old.number].swept(gas, dt), 1));
    const float* expansion = before.expansion.tile(old.number);
    for_rows_in(grid.tiles, tile, gas, [&](int offset, const glm::ivec3& start) HWY_ATTR {
      std::array kept = lanes_of(1 + growth_of(load(expansion + offset) * dt));
      for (int x = 0; x < kTile && may_leave; ++x) {
        kept[x] *= staying(step, start + glm::ivec3(x, 0, 0), old.cells[offset + x]);
      }
      had = had + old.row(offset) * Float4(load(kept.data()));
    });
  }
  return {totals_of(had) - totals_of(has), totals_of(blame)};
}

HWY_FLATTEN BurnSums burn(const MatterStep& step, int tile, const GasBalance& balance) {
  GasGrid& grid = step.grid;
  const Reaction& reaction = step.reaction;
  const int count = grid.tiles.cut().cells();
  float* expansion = grid.expansion.tile(tile);
  std::fill_n(expansion, count, 0.0F);
  if (grid.occupied[tile].empty()) {
    return {};
  }
  const glm::vec4 gain = glm::clamp(balance.missing / glm::max(balance.blame, 1e-30), -1.0, 2.0);
  GasCell* cells = grid.tile(tile);
  const OldTile old(step, tile);
  const RowNoise noise(step.turbulence, grid.tiles.box(tile).low.x);
  Float4 charges = Float(0);
  Float4 growth = Float(0);
  for_rows_in(grid.tiles, tile, grid.occupied[tile],
              [&](int offset, const glm::ivec3& start) HWY_ATTR {
                Float4 gas = load_row(cells + offset, kLoad);
                gas = gas + blame_of(old.row(offset), gas) * Float4(gain);
                const Float fiery = gas.y + gas.z;
                const Float patch = step.turbulence != nullptr && !everywhere(fiery <= kEvenBelow)
                                        ? only(fiery > kEvenBelow, noise(start).w)
                                        : Float(0);
                const Float burnt = gas.w * burning_at(reaction, gas.y);
                gas = Float4(reacted(reaction, gas, patch), min(gas.w - burnt, kMostMatter)) *
                      Float4(kept_in_row(reaction, start, 1));
                store_row(gas, cells + offset, kLoad);
                const Float made = min(burnt * max(1 + patch, 0), kMostExpansion * reaction.dt);
                store(made * (1 / reaction.dt), expansion + offset);
                charges = charges + Float4(gas.w, burnt, made, 0);
                growth = growth + gas * Float4(growth_of(made));
                const std::array patches = lanes_of(patch);
                for (int x = 0; x < kTile && step.guides != nullptr; ++x) {
                  step.guides[static_cast<ptrdiff_t>(tile) * count + offset + x].patch = patches[x];
                }
              });
  return {total_of(charges.x),
          total_of(charges.y),
          total_of(charges.z),
          {total_of(growth.x), total_of(growth.z), total_of(growth.w)}};
}

HWY_FLATTEN void correct(const MatterStep& step, int tile, const Swelling::Correction& correction) {
  GasCell* cells = step.grid.tile(tile);
  float* expansion = step.grid.expansion.tile(tile);
  for_rows_in(step.grid.tiles, tile, step.grid.occupied[tile],
              [&](int offset, const glm::ivec3& /*start*/) HWY_ATTR {
                const Float4 gas = load_row(cells + offset, kLoad);
                if (!everywhere(gas.w <= 0)) {
                  store(load(expansion + offset) * correction.expansion_gain, expansion + offset);
                  const Float4 more = gas + Float4(correction.added) * Float4(gas.w);
                  store_row(min(max(more, gas * Float4(Float(0.5F))), Float4(Float(kMostMatter))),
                            cells + offset, kLoad);
                }
              });
}

HWY_FLATTEN void lift(const MatterStep& step, int tile, const glm::vec3& up) {
  GasGrid& grid = step.grid;
  if (grid.occupied[tile].empty()) {
    return;
  }
  const GasSettings& settings = step.reaction.settings;
  const float dt = step.reaction.dt;
  const glm::vec3 stirring = glm::vec3(grid.tiles.cut().axes()) * (settings.turbulence * dt);
  GasCell* cells = grid.tile(tile);
  const float* expansion = grid.expansion.tile(tile);
  const RowNoise noise(step.turbulence, grid.tiles.box(tile).low.x);
  for_rows_in(
      grid.tiles, tile, grid.occupied[tile], [&](int offset, const glm::ivec3& start) HWY_ATTR {
        const Float4 gas = load_row(cells + offset, kLoad);
        const Float4 motion = load_row(cells + offset, kMotion);
        Float3 push = Float3(up * dt) * Float3(gas.y * settings.buoyancy - gas.x * settings.weight);
        const Float unrest = gas.y + abs(load(expansion + offset)) * (1 / kStirredExpansion);
        if (step.turbulence != nullptr && !everywhere(unrest <= 0.01F)) {
          push = push + Float3(noise(start)) * Float3(stirring) * Float3(min(unrest, 1) * motion.w);
        }
        store_row(motion + Float4(push, 0), cells + offset, kMotion);
      });
}

HWY_FLATTEN void blow(GasGrid& grid, int tile, float kept, const glm::vec3& added,
                      const TilePushes* more) {
  const CellBox box = grid.tiles.box(tile);
  GasCell* cells = grid.tile(tile);
  std::array<Float3, size_t{kTile} * kTile> rows;  // of the points, spread along X
  for (int row = 0; more != nullptr && row < more->count.y * more->count.z; ++row) {
    rows[row] = Float(0);
    for (int x = 0; x < more->count.x; ++x) {
      const Float share = max(1 - abs(lane_numbers() / more->spacing - x), 0);
      rows[row] = rows[row] + Float3(more->points[row * more->count.x + x]) * Float3(share);
    }
  }
  for_rows_in(grid.tiles, tile, box, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    const Float4 motion = load_row(cells + offset, kMotion);
    Float3 change = Float3(motion) * Float3(kept - 1) + Float3(added);
    if (more != nullptr) {
      const glm::vec3 place = glm::vec3(start - box.low) / static_cast<float>(more->spacing);
      const glm::ivec3 low(place);
      const glm::ivec3 high = glm::min(low + 1, more->count - 1);
      const glm::vec3 t = place - glm::vec3(low);
      const auto along_z = [&](int y) HWY_ATTR {
        return rows[y * more->count.z + low.z] * Float3(1 - t.z) +
               rows[y * more->count.z + high.z] * Float3(t.z);
      };
      change = change + along_z(low.y) * Float3(1 - t.y) + along_z(high.y) * Float3(t.y);
    }
    store_row(motion + Float4(change * Float3(motion.w), 0), cells + offset, kMotion);
  });
}

HWY_FLATTEN void survey(GasGrid& grid, int tile, GasGuide* guides) {
  const GasCell* cells = grid.tile(tile);
  const ptrdiff_t first = static_cast<ptrdiff_t>(tile) * grid.tiles.cut().cells();
  RowBounds thick;
  for_rows_in(grid.tiles, tile, grid.occupied[tile],
              [&](int offset, const glm::ivec3& start) HWY_ATTR {
                const Float4 gas = load_row(cells + offset, kLoad);
                thick.add(start, gas.x + gas.y + gas.z > kTrace);
                for (int x = 0; x < kTile && guides != nullptr; ++x) {
                  guides[first + offset + x].swirl += cells[offset + x].has_gas() ? 1e-10F : 0;
                }
              });
  grid.facts[tile].thick = thick.box();
}

const MatterKernels& kernels() {
  static constexpr MatterKernels kAll{weigh, burn, correct, lift, blow, survey};
  return kAll;
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

const MatterKernels& matter_kernels() {
  return PFX_DISPATCH(kernels)();
}

}  // namespace pfx
#endif
