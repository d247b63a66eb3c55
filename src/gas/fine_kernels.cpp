#include "gas/fine.hpp"

#include "base/simd.hpp"
#include "gas/advection.hpp"
#define HWY_TARGET_INCLUDE "gas/fine_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// How far the eddies move gas, in their own widths, while the flow deforms it by as much as it is
/// wide.
constexpr float kEddyStrength = 0.9F;
/// Less would turn denormal.
constexpr float kLeastDye = 1e-15F;
constexpr float kLeastDyed = 1e-10F;

/// Calls visit(offset, start, half) for each row of a part of a fine tile. half(0) and half(1) are
/// what the coarse cells give there.
template <class Cell, class Visit>
HWY_INLINE void for_upsampled(const FineStep& step, const std::vector<Cell>& coarse,
                              const Cell& outside, int tile, const CellBox& part, Visit visit) {
  const TileCut& cut = step.to.tiles.cut();
  const glm::ivec3 times = glm::max(cut.axes() * step.settings.upres, 1);
  const glm::ivec3 corner = step.to.tiles.box(tile).low;
  // A fine cell's centre is at (2 f + 1 - times) / (2 times) in coarse ones.
  std::array<glm::ivec3, kTile> below;
  std::array<glm::vec3, kTile> share;
  for (int i = 0; i < kTile; ++i) {
    const glm::ivec3 twice = 2 * glm::clamp(corner + i, part.low, part.high - 1) + 1 - times;
    below[i] = divided_down(twice, 2 * times);
    share[i] = glm::vec3(twice - below[i] * 2 * times) / glm::vec3(2 * times);
  }
  const glm::ivec3 low = below.front();
  const CellBlock<Cell> block(step.coarse.tiles, coarse, {low, below.back() + 1 + cut.axes()},
                              outside);
  // Each coarse row is spread along X once.
  const glm::ivec3 size = block.layout.size;
  std::array<std::array<Float4, 2>, size_t{kTile + 1} * (kTile + 1)> rows;
  for (int row = 0; row < size.y * size.z; ++row) {
    const Cell* from = block.cells + static_cast<ptrdiff_t>(row) * size.x - low.x;
    std::array<Cell, kTile> spread;
    for (int x = 0; x < kTile; ++x) {
      store(mix(load(from + below[x].x), load(from + below[x].x + 1), share[x].x), &spread[x]);
    }
    rows[row] = {load_row(spread.data(), 0), load_row(spread.data(), 4)};
  }
  const int ahead = cut.axes().z;
  for_rows_in(step.to.tiles, tile, part, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    const glm::ivec3 i = start - corner;
    const auto* first = &rows[(below[i.y].y - low.y) * size.z + below[i.z].z - low.z];
    const auto half = [&](int which) HWY_ATTR {
      return mix(mix(first[0][which], first[ahead][which], share[i.z].z),
                 mix(first[size.z][which], first[size.z + ahead][which], share[i.z].z),
                 share[i.y].y);
    };
    visit(offset, start, half);
  });
}

/// Where the gas of a row's cells comes from.
struct Fetch {
  Float3 point;
  Float patch;
  Float is_wanted;
  int offset;
};

/// The first three fields of a noise, at a point for each lane.
HWY_INLINE Float3 noise_in_row(const GasNoise& noise, const Float3& point) {
  const Float3 shifted = point + Float3(GasNoise::kOffLattice);
  const Float3 whole(floor(shifted.x), floor(shifted.y), floor(shifted.z));
  const Float3 part = shifted - whole;
  const Float3 t = part * part * (Float3(3.0F) - part - part);
  const auto node = [](const Float& along)
                        HWY_ATTR { return truncated(along) & Int(GasNoise::kPeriod - 1); };
  std::array<int32_t, kTile> nodes;
  store(node(whole.x) + node(whole.y) * Int(GasNoise::kStride.y) +
            node(whole.z) * Int(GasNoise::kStride.z),
        nodes.data());
  const std::array ty = lanes_of(t.y);
  const std::array tz = lanes_of(t.z);
  std::array<GasShifts, kTile> pairs;
  for (int x = 0; x < kTile; ++x) {
    store(across_rows(&noise.node({0, 0, 0}) + nodes[x], GasNoise::kStride, {0, ty[x], tz[x]}),
          &pairs[x]);
  }
  return Float3(mix(load_row(pairs.data(), 0), load_row(pairs.data(), 4), t.x));
}

HWY_FLATTEN void carry(const FineStep& step, const GasNoise& eddies, int tile,
                       const CellBox& part) {
  const TileCut& cut = step.to.tiles.cut();
  const Reaction& reaction = step.reaction;
  FineCell* cells = step.to.tile(tile);
  std::fill_n(cells, cut.cells(), FineCell());
  const auto times = static_cast<float>(step.settings.upres);
  const glm::ivec3 corner = step.to.tiles.box(tile).low;
  // In fine cells. The grid soon loses any that are narrower.
  const float width = 1.5F + 0.4F * times;
  const GasGuide air{-step.coarse.air.velocity * reaction.dt};
  const Float columns = lane_numbers() + corner.x;
  std::array<Fetch, size_t{kTile} * kTile> fetches;
  size_t count = 0;
  Float3 low = HUGE_VALF;
  Float3 high = -HUGE_VALF;
  for_upsampled(
      step, step.guides, air, tile, part,
      [&](int offset, const glm::ivec3& start, const auto& half) HWY_ATTR {
        const Float4 flow = half(0);
        const Float is_wanted =
            only(columns >= part.low.x && columns < part.high.x && flow.w > 0, 1);
        if (everywhere(is_wanted <= 0)) {
          return;
        }
        const Float4 carried = half(1);
        const Float3 here(columns, start.y, start.z);
        Float3 way =
            min(max(Float3(flow), Float3(-float{kFarthestWay})), Float3(float{kFarthestWay})) *
            Float3(times);
        if (times > 1) {
          way = way +
                noise_in_row(eddies, (here + Float3(carried) * Float3(times)) * Float3(1 / width)) *
                    Float3(min(flow.w * reaction.dt, 0.3F) * (kEddyStrength * width));
        }
        const Float3 point = here - Float3(glm::vec3(corner)) + way * Float3(glm::vec3(cut.axes()));
        const Float3 unwanted = (1 - is_wanted) * 1e9F;
        low = min(low, point + unwanted);
        high = max(high, point - unwanted);
        fetches[count++] = {point, carried.w, is_wanted, offset};
      });
  if (count == 0) {
    return;
  }
  const glm::vec3 least = lowest_of(low);
  const glm::vec3 most = -lowest_of(Float3(0.0F) - high) + 1e-3F * glm::vec3(cut.axes());
  const CellBox reach =
      cut.grown({glm::floor(least), glm::ivec3(glm::floor(most)) + 1 + cut.axes()}, 1);
  const CellBlock<FineCell> block(step.from.tiles, step.from.cells, reach.moved(corner), {});
  for (const Fetch& fetch : std::span(fetches).first(count)) {
    const Places places(fetch.point - Float3(glm::vec3(reach.low)), block.layout.stride);
    const CubicPlaces cubic(places, block.layout.stride);
    const std::array is_wanted = lanes_of(fetch.is_wanted);
    FineCell* row = cells + fetch.offset;
    for (int x = 0; x < kTile; ++x) {
      if (is_wanted[x] > 0 && step.settings.has_dye == 0) {
        store(cubic(block.cells, x), row + x);
      } else if (is_wanted[x] > 0) {
        // A colour is a ratio of these, which only positive weights keep among those of the
        // sources.
        const Float mixed =
            linear(block.cells + places.index[x], block.layout.stride, places.fraction(x));
        store(select(lane_numbers() < 3, cubic(block.cells, x), mixed), row + x);
      }
    }
    const Float4 gas = load_row(row, 0);
    store_row({reacted(reaction, gas, fetch.patch), gas.w * reaction.smoke_left}, row, 0);
    if (step.settings.has_dye != 0) {
      store_row((load_row(row, 4) + Float4(0, 0, 0, gas.w * reaction.dt)) *
                    Float4(Float(reaction.smoke_left)),
                row, 4);
    }
  }
}

HWY_FLATTEN void pull(const FineStep& step, const std::vector<FinePull>& pulls,
                      const FinePull& outside, int tile, const CellBox& part) {
  FineCell* cells = step.to.tile(tile);
  const Float columns = lane_numbers() + step.to.tiles.box(tile).low.x;
  RowBounds occupied;
  for_upsampled(
      step, pulls, outside, tile, part,
      [&](int offset, const glm::ivec3& start, const auto& half) HWY_ATTR {
        const Float4 gas = load_row(cells + offset, 0);
        const Float4 gain = half(0);
        const Float kept = only(gain.w > 0.5F && columns >= part.low.x && columns < part.high.x,
                                kept_in_row(step.reaction, start, step.settings.upres));
        const Float3 pulled =
            min(Float3(gas) * Float3(gain) + Float3(half(1)), Float3(kMostMatter)) * Float3(kept);
        const auto flushed = [](const Float& value, float least)
                                 HWY_ATTR { return only(value > least, value); };
        Float4 left(flushed(pulled.x, 2e-5F), flushed(pulled.y, 2e-4F), flushed(pulled.z, 2e-5F),
                    0);
        if (step.settings.has_dye != 0) {
          // What the pull adds takes the colour that is there.
          left.w = only(gas.w > kLeastDyed, left.x + left.z * step.settings.burn_smoke);
          const Float4 dye = load_row(cells + offset, 4) * Float4(left.w / max(gas.w, kLeastDyed));
          store_row({flushed(dye.x, kLeastDye), flushed(dye.y, kLeastDye),
                     flushed(dye.z, kLeastDye), flushed(dye.w, kLeastDye)},
                    cells + offset, 4);
        }
        store_row(left, cells + offset, 0);
        occupied.add(start, left.x + left.y + left.z > 0);
      });
  step.to.occupied[tile] = occupied.box();
}

const FineKernels& kernels() {
  static constexpr FineKernels kAll{carry, pull};
  return kAll;
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

const FineKernels& fine_kernels() {
  return PFX_DISPATCH(kernels)();
}

}  // namespace pfx
#endif
