// A row of a tile's numbers and the six rows beside it, for kernels. Highway reads this file again
// for each instruction set; hence the guard that toggles.
#if defined(PFX_GAS_STENCIL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_GAS_STENCIL
#undef PFX_GAS_STENCIL
#else
#define PFX_GAS_STENCIL
#endif

#include "gas/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

/// A row of a tile. `kDepth` is the tile's size along Z.
template <int kDepth>
struct Row {
  static constexpr int kAxes = kDepth == 1 ? 2 : 3;

  int y;
  int z;

  [[nodiscard]] HWY_INLINE int offset() const { return kTile * (z + kDepth * y); }
};

template <int kDepth, class Visit>
HWY_INLINE void for_rows_of(Visit visit) {
  for (int y = 0; y < kTile; ++y) {
    for (int z = 0; z < kDepth; ++z) {
      visit(Row<kDepth>{y, z});
    }
  }
}

/// Calls visit(row).
template <class Visit>
HWY_INLINE void for_rows(const TileCut& cut, Visit visit) {
  if (cut.is_flat()) {
    for_rows_of<1>(visit);
  } else {
    for_rows_of<kTile>(visit);
  }
}

class Stencil {
 public:
  HWY_INLINE Stencil(const CellNumbers& numbers, int tile, const std::array<int, 6>& neighbours)
      : own_(numbers.tile(tile)) {
    for (size_t side = 0; side < neighbours.size(); ++side) {
      sides_[side] = numbers.tile(neighbours[side]);
    }
  }

  template <int kDepth>
  HWY_INLINE Float operator()(const Row<kDepth>& row) const {
    return load(own_ + row.offset());
  }

  /// The sides are numbered as in CellBox::face().
  template <int kDepth>
  [[nodiscard]] HWY_INLINE Float beside(const Row<kDepth>& row, int side) const {
    constexpr int kLayer = kTile * kDepth;
    constexpr int kLast = kTile - 1;
    const int at = row.offset();
    const float* other = sides_[side];
    switch (side) {
      case 0:
        return select(lane_numbers() < 1, other[at + kLast], load(own_ + at - 1));
      case 1:
        return select(lane_numbers() < kLast, load(own_ + at + 1), other[at]);
      case 2:
        return load(row.y > 0 ? own_ + at - kLayer : other + at + kLast * kLayer);
      case 3:
        return load(row.y < kLast ? own_ + at + kLayer : other + at - kLast * kLayer);
      case 4:
        return load(row.z > 0 ? own_ + at - kTile : other + at + kLast * kTile);
      default:
        return load(row.z < kLast ? own_ + at + kTile : other + at - kLast * kTile);
    }
  }

  template <int kDepth>
  [[nodiscard]] HWY_INLINE Float sum_beside(const Row<kDepth>& row) const {
    const Float level = (beside(row, 0) + beside(row, 1)) + (beside(row, 2) + beside(row, 3));
    return kDepth == 1 ? level : level + (beside(row, 4) + beside(row, 5));
  }

  /// Over two cells; 0 across a plane.
  template <int kDepth>
  [[nodiscard]] HWY_INLINE Float change(const Row<kDepth>& row, int axis) const {
    return axis < Row<kDepth>::kAxes ? beside(row, 2 * axis + 1) - beside(row, 2 * axis) : Float(0);
  }

 private:
  const float* own_;
  std::array<const float*, 6> sides_;
};

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
