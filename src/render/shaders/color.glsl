// The sRGB transfer function, continued past 1. LINEAR is set if the scene blends in linear light.

// The largest half float: bright enough for any picture, and far from overflow.
const float kBrightest = 65504.0;

vec3 srgb_to_linear(vec3 c) {
  return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 c) {
  return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

// NaN fails the comparison, and becomes 0.
vec3 finite(vec3 c) {
  return min(mix(vec3(0.0), c, greaterThan(c, vec3(0.0))), kBrightest);
}

#ifdef LINEAR
vec3 from_srgb(vec3 c) { return srgb_to_linear(c); }
vec3 to_srgb(vec3 c) { return linear_to_srgb(c); }
vec3 from_linear(vec3 c) { return c; }
vec3 to_linear(vec3 c) { return c; }
#else
vec3 from_srgb(vec3 c) { return c; }
vec3 to_srgb(vec3 c) { return c; }
vec3 from_linear(vec3 c) { return linear_to_srgb(c); }
vec3 to_linear(vec3 c) { return srgb_to_linear(c); }
#endif

float luminance(vec3 c) {
  return dot(c, vec3(0.2126, 0.7152, 0.0722));
}

// What a linear colour gives back of the light, in this look.
vec3 albedo(vec3 color) {
#ifdef GREY
  return vec3(luminance(color));
#else
  return color;
#endif
}

float brightest(vec3 c) {
  return max(c.r, max(c.g, c.b));
}
