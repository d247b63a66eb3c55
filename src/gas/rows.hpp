// A row of a tile's cells with one cell in each lane, for kernels, and what burning does to it.
// Highway reads this file again for each instruction set; hence the guard that toggles.
#if defined(PFX_GAS_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_GAS_ROWS
#undef PFX_GAS_ROWS
#else
#define PFX_GAS_ROWS
#endif

#include "gas/reaction.hpp"
#include "gas/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

static_assert(kTile == kLanes);

/// The halves of a cell.
constexpr int kMotion = 0;
constexpr int kLoad = 4;

/// Four numbers of each of eight cells, from the one with this index on.
template <class Cell>
HWY_INLINE Float4 load_row(const Cell* cells, int first) {
  const float* from = reinterpret_cast<const float*>(cells) + first;
  const auto pair = [&](ptrdiff_t x)
                        HWY_ATTR { return load_halves(from + 8 * x, from + 8 * x + 32); };
  return transposed({pair(0), pair(1), pair(2), pair(3)});
}

template <class Cell>
HWY_INLINE void store_row(const Float4& row, Cell* cells, int first) {
  float* to = reinterpret_cast<float*>(cells) + first;
  const Float4 pairs = transposed(row);
  store_halves(pairs.x, to, to + 32);
  store_halves(pairs.y, to + 8, to + 40);
  store_halves(pairs.z, to + 16, to + 48);
  store_halves(pairs.w, to + 24, to + 56);
}

/// The same for cells of four numbers.
HWY_INLINE Float4 load_vectors(const glm::vec4* cells) {
  const auto pair = [&](int x) HWY_ATTR { return load_halves(&cells[x].x, &cells[x + 4].x); };
  return transposed({pair(0), pair(1), pair(2), pair(3)});
}

HWY_INLINE void store_vectors(const Float4& row, glm::vec4* cells) {
  const Float4 pairs = transposed(row);
  store_halves(pairs.x, &cells[0].x, &cells[4].x);
  store_halves(pairs.y, &cells[1].x, &cells[5].x);
  store_halves(pairs.z, &cells[2].x, &cells[6].x);
  store_halves(pairs.w, &cells[3].x, &cells[7].x);
}

/// Calls visit(offset, place) with the first cell of each row of a tile that a part of it touches.
template <class Visit>
HWY_INLINE void for_rows_in(const TileSet& tiles, int tile, const CellBox& part, Visit visit) {
  const glm::ivec3 corner = tiles.box(tile).low;
  const int depth = tiles.cut().size.z;
  for (int y = part.low.y; y < part.high.y; ++y) {
    for (int z = part.low.z; z < part.high.z; ++z) {
      visit(kTile * (z - corner.z + depth * (y - corner.y)), glm::ivec3(corner.x, y, z));
    }
  }
}

/// Points of a plain array, as the cell below each and how far it is on from there.
struct Places {
  HWY_INLINE Places(const Float3& point, const glm::ivec3& stride) {
    const Float3 whole(floor(point.x), floor(point.y), floor(point.z));
    const Float3 part = point - whole;
    shares = {lanes_of(part.x), lanes_of(part.y), lanes_of(part.z)};
    store(truncated(whole.x) + truncated(whole.y) * Int(stride.y) +
              truncated(whole.z) * Int(stride.z),
          index.data());
  }

  [[nodiscard]] HWY_INLINE glm::vec3 fraction(int x) const {
    return {shares[0][x], shares[1][x], shares[2][x]};
  }

  std::array<int32_t, kLanes> index;
  std::array<std::array<float, kLanes>, 3> shares;
};

/// Linearly, among cells of four numbers.
HWY_INLINE Float4 vectors_at(const glm::vec4* cells, const glm::ivec3& stride,
                             const Places& places) {
  std::array<GasShifts, kLanes> pairs;  // any eight floats
  for (int x = 0; x < kLanes; ++x) {
    store(across_rows(cells + places.index[x], stride, places.fraction(x)), &pairs[x]);
  }
  return mix(load_row(pairs.data(), 0), load_row(pairs.data(), 4), load(places.shares[0].data()));
}

/// The linear interpolation is corrected by the curvature along each axis, which makes it nearly
/// cubic for six more reads. It is then clamped to the eight cells round the point, so that
/// advection is stable at any speed.
class CubicPlaces {
 public:
  HWY_INLINE CubicPlaces(const Places& places, const glm::ivec3& stride)
      : places_(places), stride_(stride) {
    std::array<Float, 3> nearest;
    for (size_t axis = 0; axis < 3; ++axis) {
      const Float s = load(places.shares[axis].data());
      const Float bulge = s * (1 - s) * (1 / 6.0F);
      bends_[axis] = {lanes_of((2 - s) * bulge), lanes_of((1 + s) * bulge)};
      nearest[axis] = only(s >= 0.5F, stride[static_cast<int>(axis)]);
    }
    for (size_t axis = 0; axis < 3; ++axis) {
      store(truncated(nearest[(axis + 1) % 3] + nearest[(axis + 2) % 3]), lines_[axis].data());
    }
  }

  template <class Cell>
  HWY_INLINE Float operator()(const Cell* cells, int x) const {
    const Cell* corner = cells + places_.index[x];
    const ptrdiff_t y = stride_.y;
    const ptrdiff_t z = stride_.z;
    Float low = load(corner);
    Float high = low;
    for (const ptrdiff_t offset : {ptrdiff_t{1}, z, z + 1, y, y + 1, y + z, y + z + 1}) {
      low = min(low, load(corner + offset));
      high = max(high, load(corner + offset));
    }
    if (everywhere(high <= low)) {
      return low;
    }
    const auto bend = [&](size_t axis, ptrdiff_t step) HWY_ATTR {
      const Cell* line = corner + lines_[axis][x];
      const Float here = load(line);
      const Float next = load(line + step);
      const Float slope = next - here;
      return (slope - (here - load(line - step))) * bends_[axis][0][x] +
             ((load(line + 2 * step) - next) - slope) * bends_[axis][1][x];
    };
    return clamp(
        linear(corner, stride_, places_.fraction(x)) - (bend(0, 1) + bend(1, y) + bend(2, z)), low,
        high);
  }

 private:
  const Places& places_;
  glm::ivec3 stride_;
  std::array<std::array<int32_t, kLanes>, 3>
      lines_;  ///< from the corner to the nearest along each axis
  std::array<std::array<std::array<float, kLanes>, 2>, 3> bends_;
};

HWY_INLINE glm::vec3 lowest_of(const Float3& lanes) {
  return {std::ranges::min(lanes_of(lanes.x)), std::ranges::min(lanes_of(lanes.y)),
          std::ranges::min(lanes_of(lanes.z))};
}

/// Finds the box round some of a tile's cells.
class RowBounds {
 public:
  HWY_INLINE RowBounds() : columns_(0) {}

  HWY_INLINE void add(const glm::ivec3& start, const Bool& is_in) {
    const Float marks = only(is_in, 1);
    if (!everywhere(marks <= 0)) {
      columns_ = max(columns_, marks);
      rows_.low = glm::min(rows_.low, start);
      rows_.high = glm::max(rows_.high, start + 1);
    }
  }

  [[nodiscard]] HWY_INLINE CellBox box() const {
    CellBox box;
    const std::array columns = lanes_of(columns_);
    for (int x = 0; x < kTile; ++x) {
      box.add(columns[x] > 0 ? rows_.moved({x, 0, 0}) : CellBox());
    }
    return box;
  }

 private:
  Float columns_;
  CellBox rows_;
};

HWY_INLINE double total_of(const Float& sums) {
  double total = 0;
  for (const float lane : lanes_of(sums)) {
    total += lane;
  }
  return total;
}

/// A noise at a point for each lane.
HWY_INLINE Float4 noise_in_row(const GasNoise& noise, const Float3& point) {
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
  return mix(load_row(pairs.data(), 0), load_row(pairs.data(), 4), t.x);
}

/// A noise in the rows of one tile.
class RowNoise {
 public:
  HWY_INLINE RowNoise(const CellNoise* noise, int first_x) : noise_(noise) {
    std::array<float, kTile> shares{};
    for (int x = 0; x < kTile && noise != nullptr; ++x) {
      const auto [node, t] = noise->locate({first_x + x, 0, 0});
      columns_[x] = node - noise->locate({first_x, 0, 0}).first;
      shares[x] = t.x;
    }
    shares_ = load(shares.data());
  }

  HWY_INLINE Float4 operator()(const glm::ivec3& start) const {
    std::array<GasCell, kTile> pairs;  // any eight floats
    if (noise_->wraps()) {
      for (int x = 0; x < kTile; ++x) {
        pairs[x].set_load(noise_->at(start + glm::ivec3(x, 0, 0)));
      }
      return load_row(pairs.data(), kLoad);
    }
    const auto [node, t] = noise_->locate(start);
    for (int x = 0; x < kTile; ++x) {
      store(across_rows(node + columns_[x], GasNoise::kStride, t), &pairs[x]);
    }
    return mix(load_row(pairs.data(), 0), load_row(pairs.data(), 4), shares_);
  }

 private:
  const CellNoise* noise_;
  std::array<ptrdiff_t, kTile> columns_{};
  Float shares_;
};

/// The share of its fuel that burns in a step.
HWY_INLINE Float burning_at(const Reaction& reaction, const Float& heat) {
  const float ignition = reaction.settings.ignition;
  if (ignition == 0) {
    return reaction.burning;
  }
  const Float lit = clamp((heat - ignition) / ((Reaction::kFullyLit - 1) * ignition), 0, 1);
  return lit * lit * (3 - 2 * lit) * reaction.burning;
}

/// Smoke, heat and fuel after a step. `patch` is the noise that makes them cool unevenly.
HWY_INLINE Float3 reacted(const Reaction& reaction, const Float4& matter, const Float& patch) {
  const Float burnt = matter.z * burning_at(reaction, matter.y);
  const Float heat = min(matter.y + burnt * reaction.settings.burn_heat, kMostMatter);
  // What swells stays hot, and the folds between turn to soot first.
  const Float radiating = max(1 - patch, 0) * reaction.radiation;
  return {min((matter.x + burnt * reaction.settings.burn_smoke) * reaction.smoke_left, kMostMatter),
          heat * reaction.heat_left / (1 + radiating * heat * heat * heat), matter.z - burnt};
}

/// What the bound leaves of a row's gas, in cells that are so many times as fine.
HWY_INLINE Float kept_in_row(const Reaction& reaction, const glm::ivec3& start, int times) {
  if (reaction.settings.bound_radius == 0) {
    return 1;
  }
  const glm::vec3 axes(1, 1, reaction.settings.is_flat() ? 0 : 1);
  std::array<float, kTile> kept;
  for (int x = 0; x < kTile; ++x) {
    const glm::vec3 place = start + glm::ivec3(x, 0, 0);
    kept[x] = reaction.kept_at(((place + 0.5F) / static_cast<float>(times) - 0.5F) * axes);
  }
  return load(kept.data());
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
