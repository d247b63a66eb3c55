#include "image/color.hpp"

#include "base/math.hpp"

namespace pfx {

float srgb_to_linear(float encoded) {
  return static_cast<float>(encoded <= 0.04045F ? encoded / 12.92
                                                : portable::pow((encoded + 0.055) / 1.055, 2.4));
}

float linear_to_srgb(float linear) {
  return static_cast<float>(linear <= 0.0031308F ? linear * 12.92
                                                 : 1.055 * portable::pow(linear, 1 / 2.4) - 0.055);
}

}  // namespace pfx
