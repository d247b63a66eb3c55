// Reads a shadow map for eight points at once.
#if defined(PFX_NATIVE_MAP_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_NATIVE_MAP_LANES
#undef PFX_NATIVE_MAP_LANES
#else
#define PFX_NATIVE_MAP_LANES
#endif

#include "render/native/bilinear.hpp"
#include "render/native/surfaces.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

template <int kTaps>
HWY_INLINE Receiver receiver_in(const NativeMap& map, const Float3& position,
                                const Float3& normal) {
  return receiver_at(map.to_map, map.layout, map.is_point, position, normal, kTaps / 2.0F);
}

/// Under a tent of kTaps texels a side, which is at most four.
template <int kTaps, bool kWithTranslucent>
HWY_INLINE Float stopped_share(const NativeMap& map, const Receiver& at) {
  Bool is_known = Float(0) > 0;
  Float column = 0;
  Float row = 0;
  for (const auto& [area, shift] : map.known) {
    const Bool is_here = at.is_inside && at.column >= area.x && at.row >= area.y &&
                         at.column <= area.x + area.width - kTaps &&
                         at.row <= area.y + area.height - kTaps;
    column = select(is_here, at.column + shift.x, column);
    row = select(is_here, at.row + shift.y, row);
    is_known = is_known || is_here;
  }
  if (bits_of(is_known) == 0) {
    return 0;
  }
  LanePlaces firsts;
  store(whole_part(row) * static_cast<int32_t>(4 * map.texels->stride()) + whole_part(column),
        firsts.data());
  Float sum = 0;
  for (int y = 0; y < kTaps; ++y) {
    const auto layer = [&](int channel) HWY_ATTR {
      const Float4 taps = four_from(map.texels->row(y, channel), firsts);
      return std::array{taps.x, taps.y, taps.z, taps.w};
    };
    const std::array near = layer(0);
    if (!kWithTranslucent && kTaps == 2 && everywhere(min(near[0], near[1]) > at.distance)) {
      continue;
    }
    const std::array far = layer(1);
    const std::array veil = kWithTranslucent ? layer(2) : near;
    const std::array shares = layer(3);
#pragma GCC unroll 4
    for (int x = 0; x < kTaps; ++x) {
      sum = sum + stopped_by({near[x], far[x], veil[x], shares[x]}, at, static_cast<float>(x),
                             static_cast<float>(y), kTaps / 2.0F, kWithTranslucent);
    }
  }
  return only(is_known, sum);
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
