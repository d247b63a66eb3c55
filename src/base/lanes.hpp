// The one dialect of vector code: eight lanes, over Highway, with the names of GLSL. There is no
// fused multiply-add, estimate or sum across lanes, so every instruction set gives the same bits.
// Highway reads this file again for each set; hence the guard that toggles.
#if defined(PFX_BASE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_BASE_LANES
#undef PFX_BASE_LANES
#else
#define PFX_BASE_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The lanes are held in as many of the processor's own vectors as it takes.
template <class T>
using PartOf = hn::CappedTag<T, kLanes>;
constexpr PartOf<float> kFloatPart;
constexpr PartOf<int32_t> kIntPart;
constexpr size_t kPartLanes = hn::MaxLanes(kFloatPart);
constexpr size_t kParts = kLanes / kPartLanes;

/// For a lambda in a hot loop.
#define PFX_INLINED HWY_ATTR __attribute__((always_inline))

#define PFX_EACH_PART(Result, part_i)   \
  Result result;                        \
  for (size_t i = 0; i < kParts; ++i) { \
    result.parts[i] = part_i;           \
  }                                     \
  return result

template <class T>
struct Lanes {
  Lanes() = default;
  /// A plain number stands for itself in every lane.
  template <class Number>
  requires std::is_arithmetic_v<Number> HWY_INLINE Lanes(Number value) {
    for (auto& part : parts) {
      part = Set(PartOf<T>(), static_cast<T>(value));
    }
  }

  hn::Vec<PartOf<T>> parts[kParts];
};

using Float = Lanes<float>;
using Int = Lanes<int32_t>;

struct Bool {
  hn::Mask<PartOf<float>> parts[kParts];
};

struct Float3 {
  Float3() = default;
  HWY_INLINE Float3(const Float& a, const Float& b, const Float& c) : x(a), y(b), z(c) {}
  HWY_INLINE Float3(const Float& all) : Float3(all, all, all) {}
  HWY_INLINE Float3(float all) : Float3(Float(all)) {}
  HWY_INLINE Float3(const glm::vec3& v) : Float3(v.x, v.y, v.z) {}

  Float x, y, z;
};

struct Float4 {
  Float4() = default;
  HWY_INLINE Float4(const Float3& v, const Float& last) : x(v.x), y(v.y), z(v.z), w(last) {}
  HWY_INLINE Float4(const Float& a, const Float& b, const Float& c, const Float& d)
      : x(a), y(b), z(c), w(d) {}
  HWY_INLINE Float4(const Float& all) : Float4(all, all) {}
  HWY_INLINE Float4(const glm::vec4& v) : Float4(glm::vec3(v), v.w) {}

  HWY_INLINE explicit operator Float3() const { return {x, y, z}; }

  Float x, y, z, w;
};

#define PFX_LANE_FUNCTION(Result, name, Operand, highway)       \
  HWY_INLINE Result name(const Operand& a, const Operand& b) {  \
    PFX_EACH_PART(Result, hn::highway(a.parts[i], b.parts[i])); \
  }
#define PFX_ARITHMETIC(name, highway)                                          \
  PFX_LANE_FUNCTION(Float, name, Float, highway)                               \
  HWY_INLINE Float3 name(const Float3& a, const Float3& b) {                   \
    return {name(a.x, b.x), name(a.y, b.y), name(a.z, b.z)};                   \
  }                                                                            \
  HWY_INLINE Float4 name(const Float4& a, const Float4& b) {                   \
    return {{name(a.x, b.x), name(a.y, b.y), name(a.z, b.z)}, name(a.w, b.w)}; \
  }

PFX_ARITHMETIC(operator+, Add)
PFX_ARITHMETIC(operator-, Sub)
PFX_ARITHMETIC(operator*, Mul)
PFX_ARITHMETIC(operator/, Div)
PFX_ARITHMETIC(min, Min)
PFX_ARITHMETIC(max, Max)
PFX_LANE_FUNCTION(Bool, operator<, Float, Lt)
PFX_LANE_FUNCTION(Bool, operator<=, Float, Le)
PFX_LANE_FUNCTION(Bool, operator>, Float, Gt)
PFX_LANE_FUNCTION(Bool, operator>=, Float, Ge)
PFX_LANE_FUNCTION(Bool, equal, Float, Eq)
PFX_LANE_FUNCTION(Bool, operator&&, Bool, And)
PFX_LANE_FUNCTION(Bool, operator||, Bool, Or)
PFX_LANE_FUNCTION(Int, operator+, Int, Add)
PFX_LANE_FUNCTION(Int, operator-, Int, Sub)
PFX_LANE_FUNCTION(Int, operator*, Int, Mul)
PFX_LANE_FUNCTION(Int, operator&, Int, And)
PFX_LANE_FUNCTION(Int, operator|, Int, Or)

#define PFX_UNARY(Result, name, Operand, part_i) \
  HWY_INLINE Result name(const Operand& a) {     \
    PFX_EACH_PART(Result, part_i);               \
  }

PFX_UNARY(Float, operator-, Float, Neg(a.parts[i]))
PFX_UNARY(Float, abs, Float, Abs(a.parts[i]))
PFX_UNARY(Float, sqrt, Float, Sqrt(a.parts[i]))
PFX_UNARY(Float, floor, Float, Floor(a.parts[i]))
PFX_UNARY(Float, to_float, Int, ConvertTo(kFloatPart, a.parts[i]))
PFX_UNARY(Float, float_of_bits, Int, BitCast(kFloatPart, a.parts[i]))
PFX_UNARY(Int, bits_of, Float, BitCast(kIntPart, a.parts[i]))
PFX_UNARY(Int, truncated, Float, ConvertTo(kIntPart, a.parts[i]))
PFX_UNARY(Int, rounded, Float, NearestInt(a.parts[i]))
template <int kBits>
PFX_UNARY(Int, shifted_left, Int, hn::ShiftLeft<kBits>(a.parts[i]))
template <int kBits>
PFX_UNARY(Int, shifted_right, Int, hn::ShiftRight<kBits>(a.parts[i]))
PFX_UNARY(Int, upper_half, Int,
          BitCast(kIntPart, hn::ShiftRight<16>(BitCast(PartOf<uint32_t>(), a.parts[i]))))

    HWY_INLINE Float select(const Bool& where, const Float& yes, const Float& no) {
  PFX_EACH_PART(Float, IfThenElse(where.parts[i], yes.parts[i], no.parts[i]));
}

/// As truncated(), but quicker, for values that an Int can hold.
HWY_INLINE Int whole_part(const Float& x) {
#if HWY_TARGET == HWY_AVX2
  PFX_EACH_PART(Int, hn::Vec256<int32_t>{_mm256_cvttps_epi32(x.parts[i].raw)});
#else
  return truncated(x);
#endif
}

/// The value, and 0 elsewhere.
HWY_INLINE Float only(const Bool& where, const Float& value) {
  PFX_EACH_PART(Float, IfThenElseZero(where.parts[i], value.parts[i]));
}

HWY_INLINE Float ceil(const Float& x) {
  return -floor(-x);
}

HWY_INLINE bool everywhere(const Bool& where) {
  auto all = where.parts[0];
  for (size_t i = 1; i < kParts; ++i) {
    all = And(all, where.parts[i]);
  }
  return AllTrue(kFloatPart, all);
}

HWY_INLINE Float clamp(const Float& x, const Float& low, const Float& high) {
  return min(max(x, low), high);
}

HWY_INLINE Float mix(const Float& a, const Float& b, const Float& share) {
  return a + (b - a) * share;
}

HWY_INLINE Float4 mix(const Float4& a, const Float4& b, const Float& share) {
  return a + (b - a) * share;
}

HWY_INLINE Float dot(const Float3& a, const Float3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Float inversesqrt(const Float& x) {
  return 1 / sqrt(x);
}

/// Within a millionth, for x from 1e-6 to 1e12. The logarithm is the series of 2 atanh, about the
/// nearest power of two, and the exponential is Taylor's.
HWY_INLINE Float pow(const Float& x, const Float& exponent) {
  constexpr int kMantissa = 23;
  const Int twos = shifted_right<kMantissa>(bits_of(x) - bits_of(0.70710678F));
  const Float rest = float_of_bits(bits_of(x) - shifted_left<kMantissa>(twos));
  const Float z = (rest - 1) / (rest + 1);
  const Float zz = z * z;
  const Float log2 = z * (2.88539008F + zz * (0.96179669F + zz * (0.577078F + zz * 0.4122F)));
  const Float y = (to_float(twos) + log2) * exponent;
  const Int whole = rounded(y);
  const Float t = (y - to_float(whole)) * 0.69314718F;
  const Float tt = t * t;
  const Float series =
      1 + t +
      tt * (0.5F + t * (1 / 6.0F) + tt * (1 / 24.0F + t * (1 / 120.0F) + tt * (1 / 720.0F)));
  return float_of_bits(bits_of(series) + shifted_left<kMantissa>(whole));
}

/// 0, 1, 2 and so on.
HWY_INLINE Float lane_numbers() {
  PFX_EACH_PART(Float, Iota(kFloatPart, static_cast<float>(i * kPartLanes)));
}

// Memory needs no alignment. A `void*` is to eight floats, such as a cell of gas.

HWY_INLINE Float load(const void* from) {
  PFX_EACH_PART(Float, LoadU(kFloatPart, static_cast<const float*>(from) + i * kPartLanes));
}

template <class T>
HWY_INLINE void store(const Lanes<T>& value, void* to) {
  for (size_t i = 0; i < kParts; ++i) {
    StoreU(value.parts[i], PartOf<T>(), static_cast<T*>(to) + i * kPartLanes);
  }
}

HWY_INLINE std::array<float, kLanes> lanes_of(const Float& value) {
  std::array<float, kLanes> lanes;
  store(value, lanes.data());
  return lanes;
}

/// One lane of a struct of vectors, as the plain struct that has the same numbers in that order.
template <class Plain, class Wide>
HWY_INLINE Plain lane_of(const Wide& wide, size_t lane) {
  static_assert(sizeof(Wide) == kLanes * sizeof(Plain));
  std::array<float, sizeof(Plain) / sizeof(float)> numbers;
  for (size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = reinterpret_cast<const float*>(&wide)[i * kLanes + lane];
  }
  return std::bit_cast<Plain>(numbers);
}

template <class Plain, class Wide>
HWY_INLINE void set_lane(Wide& wide, size_t lane, const Plain& plain) {
  static_assert(sizeof(Wide) == kLanes * sizeof(Plain));
  const auto numbers = std::bit_cast<std::array<float, sizeof(Plain) / sizeof(float)>>(plain);
  for (size_t i = 0; i < numbers.size(); ++i) {
    reinterpret_cast<float*>(&wide)[i * kLanes + lane] = numbers[i];
  }
}

/// A bit for each lane, the first one lowest.
HWY_INLINE unsigned bits_of(const Bool& where) {
  unsigned bits = 0;
  for (size_t i = 0; i < kParts; ++i) {
    std::array<uint8_t, 8> part{};
    StoreMaskBits(kFloatPart, where.parts[i], part.data());
    bits |= unsigned{part[0]} << (i * kPartLanes);
  }
  return bits;
}

/// Four floats from each place.
HWY_INLINE Float load_halves(const float* low, const float* high) {
#if HWY_MAX_BYTES >= 32
  constexpr hn::Half<PartOf<float>> kHalf;
  PFX_EACH_PART(Float, Combine(kFloatPart, LoadU(kHalf, high), LoadU(kHalf, low)));
#else
  PFX_EACH_PART(Float, LoadU(kFloatPart, (2 * i < kParts ? low : high) + i * kPartLanes % 4));
#endif
}

/// Four floats to each place.
HWY_INLINE void store_halves(const Float& value, float* low, float* high) {
#if HWY_MAX_BYTES >= 32
  constexpr hn::Half<PartOf<float>> kHalf;
  StoreU(LowerHalf(kHalf, value.parts[0]), kHalf, low);
  StoreU(UpperHalf(kHalf, value.parts[0]), kHalf, high);
#else
  for (size_t i = 0; i < kParts; ++i) {
    StoreU(value.parts[i], kFloatPart, (2 * i < kParts ? low : high) + i * kPartLanes % 4);
  }
#endif
}

/// Swaps rows and columns, in each half of the lanes.
HWY_INLINE Float4 transposed(const Float4& rows) {
  Float4 out;
#if HWY_MAX_BYTES >= 16
  for (size_t i = 0; i < kParts; ++i) {
    const auto low = [](auto a, auto b) HWY_ATTR { return InterleaveLower(kFloatPart, a, b); };
    const auto high = [](auto a, auto b) HWY_ATTR { return InterleaveUpper(kFloatPart, a, b); };
    const auto a = low(rows.x.parts[i], rows.z.parts[i]);
    const auto b = low(rows.y.parts[i], rows.w.parts[i]);
    const auto c = high(rows.x.parts[i], rows.z.parts[i]);
    const auto d = high(rows.y.parts[i], rows.w.parts[i]);
    out.x.parts[i] = low(a, b);
    out.y.parts[i] = high(a, b);
    out.z.parts[i] = low(c, d);
    out.w.parts[i] = high(c, d);
  }
#else
  constexpr std::array kRows{&Float4::x, &Float4::y, &Float4::z, &Float4::w};
  for (size_t i = 0; i < 4 * kParts; ++i) {
    const size_t lane = i / 4;
    (out.*kRows[i % 4]).parts[lane] = (rows.*kRows[lane % 4]).parts[lane / 4 * 4 + i % 4];
  }
#endif
  return out;
}

/// Every lane as a plain struct, whose numbers are given four at a time.
template <class Plain, class... Fours>
HWY_INLINE std::array<Plain, kLanes> lanes_as(const Fours&... fours) {
  constexpr size_t kNumbers = 4 * sizeof...(Fours);
  std::array<std::array<float, kNumbers>, kLanes> numbers;
  size_t first = 0;
  const auto add = [&](const Float4& rows) HWY_ATTR {
    store_halves(rows.x, &numbers[0][first], &numbers[4][first]);
    store_halves(rows.y, &numbers[1][first], &numbers[5][first]);
    store_halves(rows.z, &numbers[2][first], &numbers[6][first]);
    store_halves(rows.w, &numbers[3][first], &numbers[7][first]);
    first += 4;
  };
  (add(transposed(fours)), ...);
  return std::bit_cast<std::array<Plain, kLanes>>(numbers);
}

/// The lanes moved up by kBy, or down if that is negative. Those that come in are `fill`.
template <int kBy>
HWY_INLINE Float slid(const Float& value, const Float& fill) {
  const Float from = lane_numbers() - kBy;
#if HWY_MAX_BYTES >= 32
  Float moved;  // IndicesFromVec() would need libhwy for its assertion
  moved.parts[0] = TableLookupLanes(
      value.parts[0], hn::Indices256<float>{(truncated(from) & Int(kLanes - 1)).parts[0].raw});
#else
  std::array<float, size_t{3} * kLanes> room{};
  store(value, &room[kLanes]);
  const Float moved = load(&room[kLanes - kBy]);
#endif
  return select(from >= 0 && from < kLanes, moved, fill);
}

/// The first of each of eight pairs of numbers.
HWY_INLINE Float load_firsts(const void* from) {
  Float firsts;
  Float seconds;
  for (size_t i = 0; i < kParts; ++i) {
    LoadInterleaved2(kFloatPart, static_cast<const float*>(from) + 2 * i * kPartLanes,
                     firsts.parts[i], seconds.parts[i]);
  }
  return firsts;
}

/// Eight groups of four numbers, as the four of each lane.
template <class T>
HWY_INLINE std::array<Lanes<T>, 4> load_interleaved(const T* from) {
  std::array<Lanes<T>, 4> four;
  for (size_t i = 0; i < kParts; ++i) {
    LoadInterleaved4(PartOf<T>(), from + 4 * i * kPartLanes, four[0].parts[i], four[1].parts[i],
                     four[2].parts[i], four[3].parts[i]);
  }
  return four;
}

HWY_INLINE void store_interleaved(const Int& first, const Int& second, int32_t* to) {
  for (size_t i = 0; i < kParts; ++i) {
    StoreInterleaved2(first.parts[i], second.parts[i], kIntPart, to + 2 * i * kPartLanes);
  }
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
