// Semi-Lagrangian advection. Where there is gas, it traces back by Heun's method, and has cubic
// interpolation. A tile first copies the block of cells that it may read, so that reads need not
// know about tiles.
#include "gas/advection.hpp"

#include <glm/geometric.hpp>
#include <optional>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/advection_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Less than this is nothing: it would only widen the box around the gas, or turn denormal.
constexpr GasCell kNegligible{glm::vec3(1e-12F), 0, 2e-5F, 2e-4F, 2e-5F, 2e-6F};

HWY_INLINE Float flushed(const Float& cell) {
  return only(abs(cell) > load(&kNegligible), cell);
}

HWY_INLINE bool has_row(const CellBox& box, const glm::ivec3& start) {
  return start.y >= box.low.y && start.y < box.high.y && start.z >= box.low.z &&
         start.z < box.high.z;
}

/// The cells from which a tile's velocities may fetch.
CellBox reach_of(const glm::vec3& least, const glm::vec3& most, const CellBox& box,
                 const TileCut& cut, float dt, bool has_gas) {
  const float slack = has_gas ? 0.25F : 0;  // the velocity at the far end may be another
  const auto whole = [](const glm::vec3& way) HWY_ATTR {
    return glm::ivec3(glm::floor(glm::clamp(way, -float{kFarthestWay}, float{kFarthestWay})));
  };
  return cut.grown({box.low + whole(-most * dt - slack) * cut.axes(),
                    box.high + (whole(-least * dt + slack) + 1) * cut.axes()},
                   has_gas ? 1 : 0);
}

class TileCarrier {
 public:
  TileCarrier(const Advection& step, int tile, const GasCell* own, const CellBox& rows,
              const CellBox& reach)
      : step_(step),
        tile_(tile),
        cut_(step.to.tiles.cut()),
        box_(rows),
        own_(own),
        block_(step.from.tiles, step.from.cells, reach, step.from.air),
        stride_(block_.layout.stride) {
    const glm::vec3 margin(step.near_gas[tile].empty() ? glm::ivec3(0) : cut_.axes());
    low_ = margin;
    high_ = glm::max(glm::vec3(block_.layout.size - 1) - margin - 1e-3F, 0.0F);
    cut_.for_tiles(reach, [&](const glm::ivec3& other, const CellBox& /*part*/,
                              const glm::ivec3& /*laps*/) {
      const int number = step.from.tiles.find(other);
      has_solids_ = has_solids_ || (number != TileSet::kNone && step.from.facts[number].has_solids);
    });
    if (step.settings.has_shifts()) {
      shifts_.emplace(step.from.tiles, step.from.shifts, reach, step.from.air_shifts);
    }
  }

  HWY_FLATTEN AdvectionSums run() {
    const CellBox& near = step_.near_gas[tile_];
    for_rows_in(step_.to.tiles, tile_, box_, [&](int offset, const glm::ivec3& start) HWY_ATTR {
      carry_row(offset, start, has_row(near, start));
    });
    step_.to.occupied[tile_] = occupied_.box();
    return sums_;
  }

 private:
  [[nodiscard]] HWY_INLINE Float3 within_block(const Float3& point) const {
    return min(max(point, Float3(low_)), Float3(high_));
  }

  [[nodiscard]] HWY_INLINE Places places_of(const Float3& point) const { return {point, stride_}; }

  HWY_INLINE void carry_row(int offset, const glm::ivec3& start, bool is_near) {
    GasCell* out = step_.to.tile(tile_) + offset;
    const Float3 here = Float3(glm::vec3(start - block_.low)) + Float3(lane_numbers(), 0, 0);
    const Float4 own = load_row(own_ + offset, kMotion);
    Float3 point = within_block(here - Float3(own) * Float3(step_.dt));
    Places places = places_of(point);
    for (int x = 0; x < kTile; ++x) {
      store(flushed(linear(block_.cells + places.index[x], stride_, places.fraction(x))), out + x);
    }
    const Float4 found = load_row(out, kLoad);
    const Float amount = found.x + found.y + found.z;
    if (!everywhere(amount <= 0)) {
      const Float3 velocity = Float3(own) + Float3(load_row(out, kMotion));
      point = within_block(here - velocity * Float3(step_.dt / 2));
      point = has_solids_ ? stopped_at_solids(here, point) : point;
      places = places_of(point);
      const CubicPlaces cubic(places, stride_);
      const std::array amounts = lanes_of(amount);
      for (int x = 0; x < kTile; ++x) {
        if (amounts[x] > 0 && is_near) {
          store(flushed(cubic(block_.cells, x)), out + x);
        } else {
          out[x].set_load(glm::vec4(0));
        }
      }
    }
    for (int x = 0; x < kTile && (has_solids_ || step_.settings.ignition > 0); ++x) {
      finish(out[x], block_.cells + places.index[x], places.fraction(x));
    }
    for (int x = 0; x < kTile && has_solids_; ++x) {
      out[x] = lanes_of(own.w)[x] == 0 ? GasCell{.velocity = own_[offset + x].velocity} : out[x];
    }
    if (shifts_ || step_.guides != nullptr) {
      carry_shifts(offset, point - here, places);
    }
    if (!everywhere(amount <= 0)) {
      const Float4 gas = load_row(out, kLoad);
      occupied_.add(start, gas.x + gas.y + gas.z > 0);
    }
  }

  /// The way back is walked a cell at a time, and ends before the first closed one.
  [[nodiscard]] HWY_INLINE Float3 stopped_at_solids(const Float3& start, const Float3& end) const {
    const Float3 way = end - start;
    const Float steps = floor(max(max(abs(way.x), abs(way.y)), abs(way.z))) + 1;
    Float reached = 0;
    for (float count = 1; !everywhere(reached < count - 1 || steps < count); ++count) {
      const Places nearest =
          places_of(within_block(start + way * Float3(min(count / steps, 1))) + Float3(0.5F));
      std::array<float, kTile> open;
      for (int x = 0; x < kTile; ++x) {
        open[x] = block_.cells[nearest.index[x]].open;
      }
      reached = select(reached >= count - 1 && load(open.data()) > 0, count, reached);
    }
    return within_block(start + way * Float3(min(reached / steps, 1)));
  }

  /// What only some gases need.
  HWY_INLINE void finish(GasCell& cell, const GasCell* corner, const glm::vec3& fraction) {
    if (cell.open != 1) {
      // The gas is taken from open cells alone, so none passes through a wall or is lost to it.
      const bool has_gas = cell.has_gas();
      store(linear(corner, stride_, fraction), &cell);
      cell.set_load(has_gas && cell.open > 0.01F ? cell.load() / cell.open : glm::vec4(0));
      cell.open = 1;
      store(flushed(load(&cell)), &cell);
    }
    // Beside a fire, fuel is lit in the time that the fire has for a cell. Too little of it never
    // is.
    const GasSettings& settings = step_.settings;
    const float kindling =
        std::min(Reaction::kFullyLit * settings.ignition, cell.fuel * settings.burn_heat);
    if (cell.heat < kindling) {
      const glm::ivec3 on = glm::ivec3(fraction + 0.5F) * stride_;
      const GasCell* nearest = corner + on.x + on.y + on.z;
      float hottest = 0;
      for (int axis = 0; axis < 3; ++axis) {
        hottest = std::max({hottest, nearest[stride_[axis]].heat, nearest[-stride_[axis]].heat});
      }
      if (hottest >= settings.ignition) {
        const float taken =
            std::min(kindling - cell.heat, kindling * settings.burn_spread * step_.dt);
        cell.heat += taken;
        sums_.kindled += taken;
      }
    }
  }

  HWY_INLINE void carry_shifts(int offset, const Float3& way, const Places& places) {
    const size_t first = static_cast<size_t>(tile_) * cut_.cells() + offset;
    std::array<GasShifts, kTile> ways;
    store_row({way, 0}, ways.data(), 0);
    store_row({way, 0}, ways.data(), 4);
    for (int x = 0; x < kTile; ++x) {
      GasGuide guide{ways[x].first};
      if (shifts_) {
        store(
            linear(shifts_->cells + places.index[x], stride_, places.fraction(x)) + load(&ways[x]),
            &step_.to.shifts[first + x]);
      }
      if (const GasCell& cell = step_.to.cells[first + x]; cell.has_gas()) {
        const GasCell* corner = block_.cells + places.index[x];
        const auto change = [&](int step)
                                HWY_ATTR { return abs(load(corner + step) - load(corner)); };
        const std::array sum = lanes_of(change(1) + change(stride_.y) + change(stride_.z));
        guide.swirl = sum[3] > 0 ? 0 : (sum[0] + sum[1] + sum[2]) / 3;  // not beside a solid
        sums_.strain += glm::dvec2(guide.swirl, 1) * double{std::min(cell.smoke + cell.heat, 1.0F)};
      }
      if (step_.guides != nullptr) {
        step_.guides[first + x] = guide;
      }
    }
  }

  const Advection& step_;
  int tile_;
  TileCut cut_;
  CellBox box_;         ///< the rows that are carried
  const GasCell* own_;  ///< as the tile was
  CellBlock<GasCell> block_;
  std::optional<CellBlock<GasShifts>> shifts_;
  glm::ivec3 stride_;
  glm::vec3 low_;  ///< the points of the block that can be read
  glm::vec3 high_;
  bool has_solids_ = false;
  AdvectionSums sums_;
  RowBounds occupied_;
};

/// Whole rows of a tile, and the range of their velocities.
struct BusyRows {
  CellBox box;
  glm::vec3 least;
  glm::vec3 most;
};

HWY_FLATTEN BusyRows busy_rows(const Advection& step, int tile, const GasCell* own) {
  const CellBox whole = step.to.tiles.box(tile);
  CellBox box = step.near_gas[tile];
  Float3 least = HUGE_VALF;
  Float3 most = -HUGE_VALF;
  for_rows_in(step.to.tiles, tile, whole, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    const Float3 velocity(load_row(own + offset, kMotion));
    least = min(least, velocity);
    most = max(most, velocity);
    if (!everywhere(dot(velocity, velocity) <= step.calm * step.calm)) {
      box.add({start, start + 1});
    }
  });
  box.low.x = whole.low.x;
  box.high.x = whole.high.x;
  return {box, lowest_of(least), -lowest_of(Float3(0.0F) - most)};
}

AdvectionSums carry_tile(const Advection& step, int tile) {
  const GasGrid& from = step.from;
  const TileCut& cut = step.to.tiles.cut();
  const int old = from.tiles.find(step.to.tiles.tile(tile));
  const bool is_new = old == TileSet::kNone;
  GasCell* cells = step.to.tile(tile);
  if (is_new) {  // it starts as air, and each row is read before it is written
    std::fill_n(cells, cut.cells(), from.air);
  }
  const GasCell* own = is_new ? cells : from.tile(old);
  const BusyRows busy = busy_rows(step, tile, own);
  const CellBox whole = step.to.tiles.box(tile);
  const size_t first = static_cast<size_t>(tile) * cut.cells();
  for_rows_in(step.to.tiles, tile, whole, [&](int offset, const glm::ivec3& start) HWY_ATTR {
    if (has_row(busy.box, start)) {
      return;
    }
    for (int i = offset; i < offset + kTile; ++i) {
      store(select(lane_numbers() < 3, load(own + i), load(&from.air)), cells + i);
      if (step.settings.has_shifts()) {
        step.to.shifts[first + i] =
            is_new ? from.air_shifts : from.shifts[static_cast<size_t>(old) * cut.cells() + i];
      }
      if (step.guides != nullptr) {
        step.guides[first + i] = {};
      }
    }
  });
  if (busy.box.empty()) {
    return {};
  }
  const CellBox reach =
      reach_of(busy.least, busy.most, busy.box, cut, step.dt, !step.near_gas[tile].empty());
  return TileCarrier(step, tile, own, busy.box, reach).run();
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

AdvectionSums advect_tile(const Advection& step, int tile) {
  return PFX_DISPATCH(carry_tile)(step, tile);
}

}  // namespace pfx
#endif
