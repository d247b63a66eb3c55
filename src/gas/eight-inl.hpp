// Eight floats as one value, on any instruction set. For *_kernels.cpp files, which include it once
// for each set, after highway.h; hence the guard that toggles.
#if defined(PFX_GAS_EIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_GAS_EIGHT_INL
#undef PFX_GAS_EIGHT_INL
#else
#define PFX_GAS_EIGHT_INL
#endif

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

struct Eight {
  using Tag = hwy::HWY_NAMESPACE::CappedTag<float, 8>;
  using Part = hwy::HWY_NAMESPACE::Vec<Tag>;
  static constexpr size_t kLanes = hwy::HWY_NAMESPACE::MaxLanes(Tag());
  static constexpr size_t kParts = 8 / kLanes;

  /// From make(i), which gives part i.
  template <class Make>
  static HWY_INLINE Eight of(Make make) {
    Eight result;
    for (size_t i = 0; i < kParts; ++i) {
      result.parts[i] = make(i);
    }
    return result;
  }
  static HWY_INLINE Eight all(float value) {
    return of([&](size_t) HWY_ATTR { return Set(Tag(), value); });
  }
  static HWY_INLINE Eight load(const void* from) {
    return of([&](size_t i)
                  HWY_ATTR { return LoadU(Tag(), static_cast<const float*>(from) + i * kLanes); });
  }
  HWY_INLINE void store(void* to) const {
    for (size_t i = 0; i < kParts; ++i) {
      StoreU(parts[i], Tag(), static_cast<float*>(to) + i * kLanes);
    }
  }

  std::array<Part, kParts> parts;
};

HWY_INLINE Eight operator+(const Eight& a, const Eight& b) {
  return Eight::of([&](size_t i) HWY_ATTR { return a.parts[i] + b.parts[i]; });
}
HWY_INLINE Eight operator-(const Eight& a, const Eight& b) {
  return Eight::of([&](size_t i) HWY_ATTR { return a.parts[i] - b.parts[i]; });
}
HWY_INLINE Eight operator*(const Eight& a, const Eight& b) {
  return Eight::of([&](size_t i) HWY_ATTR { return a.parts[i] * b.parts[i]; });
}
HWY_INLINE Eight operator*(const Eight& a, float b) {
  return a * Eight::all(b);
}
HWY_INLINE Eight lesser(const Eight& a, const Eight& b) {
  return Eight::of([&](size_t i) HWY_ATTR { return Min(a.parts[i], b.parts[i]); });
}
HWY_INLINE Eight greater(const Eight& a, const Eight& b) {
  return Eight::of([&](size_t i) HWY_ATTR { return Max(a.parts[i], b.parts[i]); });
}
HWY_INLINE Eight lerp(const Eight& a, const Eight& b, float t) {
  return a + (b - a) * t;
}
/// Makes 0 of each value that is smaller than its limit.
HWY_INLINE Eight flushed(const Eight& a, const Eight& limit) {
  return Eight::of([&](size_t i) HWY_ATTR {
    return IfThenElseZero(Abs(a.parts[i]) > limit.parts[i], a.parts[i]);
  });
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
