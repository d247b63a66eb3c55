#include "gas/poisson.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/poisson_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/stencil.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

using Level = PoissonLevel;
using Numbers = CellNumbers;

/// A x, in one tile.
class Product {
 public:
  HWY_INLINE Product(const Level& level, int tile, const Numbers& numbers)
      : x(numbers, tile, level.neighbours[tile]), diagonal_(level.diagonal.tile(tile)) {}

  /// Only right where there is gas.
  template <class Row>
  HWY_INLINE Float operator()(const Row& row) const {
    return load(diagonal_ + row.offset()) * x(row) - x.sum_beside(row);
  }
  template <class Row>
  [[nodiscard]] HWY_INLINE Float in_gas(const Row& row, const Float& value) const {
    return only(load(diagonal_ + row.offset()) > 0, value);
  }

  Stencil x;

 private:
  const float* diagonal_;
};

/// Gives coarse(offset, a, b) the two halves of each cell of a tile's parent, where each is what
/// `join` makes of the four values along Y and Z. A plane's two count twice.
template <class Value, class Join, class Coarse>
HWY_INLINE void for_parent(const Level& fine, int tile, Value value, Join join, Coarse coarse) {
  const TileCut& cut = fine.tiles.cut();
  const auto run = [&]<int kDepth>() HWY_ATTR {
    constexpr int kAhead = kDepth == 1 ? 0 : 1;
    for (int y = 0; y < kTile; y += 2) {
      for (int z = 0; z < kDepth; z += 2) {
        const auto pair = [&](int layer) HWY_ATTR {
          return join(value(Row<kDepth>{layer, z}), value(Row<kDepth>{layer, z + kAhead}));
        };
        const std::array four = lanes_of(join(pair(y), pair(y + 1)));
        const int first = fine.parents[tile].offset + Row<kDepth>{y / 2, z / 2}.offset();
        for (size_t x = 0; x < kTile / 2; ++x) {
          coarse(first + x, four[2 * x], four[2 * x + 1]);
        }
      }
    }
  };
  if (cut.is_flat()) {
    run.template operator()<1>();
  } else {
    run.template operator()<kTile>();
  }
}

HWY_FLATTEN double prepare(Level& level, int tile, float leak) {
  const Stencil weights(level.weights, tile, level.neighbours[tile]);
  float* diagonal = level.diagonal.tile(tile);
  float* inverse = level.inverse.tile(tile);
  Float count = 0;
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const Bool is_gas = equal(weights(row), kGasWeight);
    const Float sum = weights.sum_beside(row) + leak;
    store(only(is_gas, sum), diagonal + row.offset());
    store(only(is_gas, 1 / sum), inverse + row.offset());
    count = count + only(is_gas, 1);
  });
  return total_of(count);
}

/// A coarse cell is air if any of its own is, and a wall if all are.
HWY_FLATTEN void coarsen(const Level& fine, int tile, Level& coarse) {
  const float* weights = fine.weights.tile(tile);
  float* out = coarse.weights.tile(fine.parents[tile].tile);
  for_parent(
      fine, tile, [&](const auto& row) HWY_ATTR { return load(weights + row.offset()); },
      [](const Float& a, const Float& b) HWY_ATTR { return max(a, b); },
      [&](size_t offset, float a, float b) HWY_ATTR { out[offset] = std::max(a, b); });
}

void start(const Level& level, int tile, float weight, Numbers& out) {
  const float* b = level.b.tile(tile);
  const float* inverse = level.inverse.tile(tile);
  float* to = out.tile(tile);
  for (int i = 0; i < level.tiles.cut().cells(); i += kTile) {
    store(load(b + i) * load(inverse + i) * weight, to + i);
  }
}

HWY_FLATTEN double smooth(const Level& level, int tile, const Numbers& x, float weight,
                          Numbers& out) {
  const Product product(level, tile, x);
  const float* b = level.b.tile(tile);
  const float* inverse = level.inverse.tile(tile);
  float* to = out.tile(tile);
  Float sums = 0;
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const Float wanted = load(b + row.offset());
    const Float value =
        product.x(row) + (wanted - product(row)) * load(inverse + row.offset()) * weight;
    store(value, to + row.offset());
    sums = sums + wanted * value;
  });
  return total_of(sums);
}

HWY_FLATTEN glm::dvec2 residual(const Level& level, int tile, const Numbers& b, const Numbers& x,
                                Numbers& out) {
  const Product product(level, tile, x);
  const float* from = b.tile(tile);
  float* to = out.tile(tile);
  Float left = 0;
  Float whole = 0;
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const Float wanted = load(from + row.offset());
    const Float value = product.in_gas(row, wanted - product(row));
    store(value, to + row.offset());
    left = left + value * value;
    whole = whole + wanted * wanted;
  });
  return {total_of(left), total_of(whole)};
}

HWY_FLATTEN double apply(const Level& level, int tile, const Numbers& x, Numbers& out) {
  const Product product(level, tile, x);
  float* to = out.tile(tile);
  Float sums = 0;
  for_rows(level.tiles.cut(), [&](const auto& row) HWY_ATTR {
    const Float value = product.in_gas(row, product(row));
    store(value, to + row.offset());
    sums = sums + product.x(row) * value;
  });
  return total_of(sums);
}

double combine(const Level& level, int tile, float keep, const Numbers& x, float gain,
               Numbers& out) {
  const float* from = x.tile(tile);
  float* to = out.tile(tile);
  Float sums = 0;
  for (int i = 0; i < level.tiles.cut().cells(); i += kTile) {
    const Float value = load(to + i) * keep + load(from + i) * gain;
    store(value, to + i);
    sums = sums + value * value;
  }
  return total_of(sums);
}

/// A coarse cell is twice as wide, so its b is four times the mean.
HWY_FLATTEN void restrict_to(const Level& fine, int tile, Level& coarse) {
  const Product product(fine, tile, fine.x);
  const float* b = fine.b.tile(tile);
  float* out = coarse.b.tile(fine.parents[tile].tile);
  for_parent(
      fine, tile,
      [&](const auto& row)
          HWY_ATTR { return product.in_gas(row, load(b + row.offset()) - product(row)); },
      [](const Float& one, const Float& other) HWY_ATTR { return one + other; },
      [&](size_t offset, float left, float right)
          HWY_ATTR { out[offset] = (left + right) * 0.5F; });
}

HWY_FLATTEN void prolong(Level& fine, int tile, const Level& coarse) {
  const TileCut& cut = fine.tiles.cut();
  const float* from = coarse.x.tile(fine.parents[tile].tile) + fine.parents[tile].offset;
  const float* diagonal = fine.diagonal.tile(tile);
  float* x = fine.x.tile(tile);
  const Float lanes = lane_numbers();
  for_rows(cut, [&](const auto& row) HWY_ATTR {
    const float* four = from + std::decay_t<decltype(row)>{row.y / 2, row.z / 2}.offset();
    const Float twice =
        select(lanes < 4, select(lanes < 2, four[0], four[1]), select(lanes < 6, four[2], four[3]));
    store(load(x + row.offset()) + only(load(diagonal + row.offset()) > 0, twice),
          x + row.offset());
  });
}

const PoissonKernels& kernels() {
  static constexpr PoissonKernels kAll{prepare, coarsen, start,       smooth, residual,
                                       apply,   combine, restrict_to, prolong};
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
