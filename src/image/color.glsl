// Shared by GLSL and C++, as those in render/shading/ are. Its numbers have no suffix, since C++
// also reads it in double precision.

// The largest half float: bright enough for any picture, and far from overflow.
const float kBrightest = 65504.0;

// The sRGB transfer function, continued past 1. Both ways keep white exactly.
SHARED Float srgb_to_linear(Float c) {
  Float line = c * (1.0 / 12.92);
  if (everywhere(c <= 0.04045)) {
    return line;
  }
  return select(c <= 0.04045, line, pow(1.0 + (min(c, 1e9) - 1.0) * (1.0 / 1.055), 2.4));
}

SHARED Float linear_to_srgb(Float c) {
  Float line = c * 12.92;
  if (everywhere(c <= 0.0031308)) {
    return line;
  }
  return select(c <= 0.0031308, line, 1.0 + (pow(c, 1.0 / 2.4) - 1.0) * 1.055);
}

// Into 0..high. NaN fails the comparison, and becomes 0.
SHARED Float limited(Float x, Float high) {
  return min(only(x > 0.0, x), high);
}
