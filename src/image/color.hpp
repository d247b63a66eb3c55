#pragma once

#include <algorithm>

#include "base/math.hpp"

namespace pfx {

enum class ColorSpace { srgb, linear };

/// What shared shading code needs when there is one lane.
namespace one_lane {

inline bool everywhere(bool is_so) {
  return is_so;
}

template <class T>
T select(bool is_so, T yes, T no) {
  return is_so ? yes : no;
}

template <class T>
T only(bool is_so, T value) {
  return is_so ? value : 0;
}

}  // namespace one_lane

/// In double precision, with the same bits on every CPU.
namespace precise {

using namespace one_lane;
using Float = double;
using portable::pow;
using std::min;

#define SHARED inline
#include "image/color.glsl"
#undef SHARED

}  // namespace precise

using precise::kBrightest;

inline float srgb_to_linear(float encoded) {
  return static_cast<float>(precise::srgb_to_linear(encoded));
}

inline float linear_to_srgb(float linear) {
  return static_cast<float>(precise::linear_to_srgb(linear));
}

}  // namespace pfx
