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

/// What the coarse cells give in the rows of a part of a fine tile.
class Upsampled {
 public:
  /// It must not be read if there are no coarse cells.
  template <class Cell>
  HWY_INLINE Upsampled(const FineStep& step, const std::vector<Cell>& coarse, const Cell& outside,
                       int tile, const CellBox& part)
      : corner_(step.to.tiles.box(tile).low), ahead_(step.to.tiles.cut().axes().z) {
    if (coarse.empty()) {
      return;
    }
    const TileCut& cut = step.to.tiles.cut();
    const glm::ivec3 times = glm::max(cut.axes() * step.settings.upres, 1);
    // A fine cell's centre is at (2 f + 1 - times) / (2 times) in coarse ones.
    for (int i = 0; i < kTile; ++i) {
      const glm::ivec3 twice = 2 * glm::clamp(corner_ + i, part.low, part.high - 1) + 1 - times;
      below_[i] = divided_down(twice, 2 * times);
      share_[i] = glm::vec3(twice - below_[i] * 2 * times) / glm::vec3(2 * times);
    }
    const glm::ivec3 low = below_.front();
    const CellBlock<Cell> block(step.coarse.tiles, coarse, {low, below_.back() + 1 + cut.axes()},
                                outside);
    // Each coarse row is spread along X once.
    const glm::ivec3 size = block.layout.size;
    depth_ = size.z;
    for (int row = 0; row < size.y * size.z; ++row) {
      const Cell* from = block.cells + static_cast<ptrdiff_t>(row) * size.x - low.x;
      std::array<Cell, kTile> spread;
      for (int x = 0; x < kTile; ++x) {
        store(mix(load(from + below_[x].x), load(from + below_[x].x + 1), share_[x].x), &spread[x]);
      }
      rows_[row] = {load_row(spread.data(), 0), load_row(spread.data(), 4)};
    }
  }

  /// The first or the second four numbers, in the row that starts at this fine cell.
  HWY_INLINE Float4 operator()(const glm::ivec3& start, int half) const {
    const glm::ivec3 i = start - corner_;
    const auto* first =
        &rows_[(below_[i.y].y - below_[0].y) * depth_ + below_[i.z].z - below_[0].z];
    return mix(mix(first[0][half], first[ahead_][half], share_[i.z].z),
               mix(first[depth_][half], first[depth_ + ahead_][half], share_[i.z].z),
               share_[i.y].y);
  }

 private:
  glm::ivec3 corner_;
  int ahead_;
  int depth_ = 0;
  std::array<glm::ivec3, kTile> below_;
  std::array<glm::vec3, kTile> share_;
  std::array<std::array<Float4, 2>, size_t{kTile + 1} * (kTile + 1)> rows_;
};

/// Where the gas of a row's cells comes from.
struct Fetch {
  Float3 point;
  Float patch;
  Float is_wanted;
  int offset;
};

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
  const Upsampled guides(step, step.guides, air, tile, part);
  const Upsampled shifts(step, step.coarse.shifts, step.coarse.air_shifts, tile, part);
  for_rows_in(step.to.tiles, tile, part, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    const Float4 flow = guides(start, 0);
    const Float is_wanted = only(columns >= part.low.x && columns < part.high.x && flow.w > 0, 1);
    if (everywhere(is_wanted <= 0)) {
      return;
    }
    const Float3 here(columns, start.y, start.z);
    Float3 way = min(max(Float3(flow), Float3(-float{kFarthestWay})), Float3(float{kFarthestWay})) *
                 Float3(times);
    for (int set = 0; set < 2 && times > 1; ++set) {
      const Float3 carried = here + Float3(shifts(start, set)) * Float3(times);
      way = way + Float3(noise_in_row(eddies, carried * Float3(1 / width))) *
                      Float3(min(flow.w * reaction.dt, 0.3F) *
                             (kEddyStrength * width * step.eddy_weights[set]));
    }
    const Float3 point = here - Float3(glm::vec3(corner)) + way * Float3(glm::vec3(cut.axes()));
    const Float3 unwanted = (1 - is_wanted) * 1e9F;
    low = min(low, point + unwanted);
    high = max(high, point - unwanted);
    fetches[count++] = {point, guides(start, 1).w, is_wanted, offset};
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
  const Upsampled smooth(step, pulls, outside, tile, part);
  for_rows_in(step.to.tiles, tile, part, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    const Float4 gas = load_row(cells + offset, 0);
    const Float4 gain = smooth(start, 0);
    const Float kept = only(gain.w > 0.5F && columns >= part.low.x && columns < part.high.x,
                            kept_in_row(step.reaction, start, step.settings.upres));
    const Float3 pulled =
        min(Float3(gas) * Float3(gain) + Float3(smooth(start, 1)), Float3(kMostMatter)) *
        Float3(kept);
    const auto flushed = [](const Float& value, float least)
                             HWY_ATTR { return only(value > least, value); };
    Float4 left(flushed(pulled.x, 2e-5F), flushed(pulled.y, 2e-4F), flushed(pulled.z, 2e-5F), 0);
    if (step.settings.has_dye != 0) {
      // What the pull adds takes the colour that is there.
      left.w = only(gas.w > kLeastDyed, left.x + left.z * step.settings.burn_smoke);
      const Float4 dye = load_row(cells + offset, 4) * Float4(left.w / max(gas.w, kLeastDyed));
      store_row({flushed(dye.x, kLeastDye), flushed(dye.y, kLeastDye), flushed(dye.z, kLeastDye),
                 flushed(dye.w, kLeastDye)},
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
