// `is_linear` says that the scene blends in linear light, and not in sRGB.

SHARED Float3 srgb_to_linear(Float3 c) {
  return Float3(srgb_to_linear(c.x), srgb_to_linear(c.y), srgb_to_linear(c.z));
}

SHARED Float3 linear_to_srgb(Float3 c) {
  return Float3(linear_to_srgb(c.x), linear_to_srgb(c.y), linear_to_srgb(c.z));
}

SHARED Float3 to_linear(Float3 c, bool is_linear) {
  return is_linear ? c : srgb_to_linear(c);
}

SHARED Float3 from_linear(Float3 c, bool is_linear) {
  return is_linear ? c : linear_to_srgb(c);
}

SHARED Float3 from_srgb(Float3 c, bool is_linear) {
  return is_linear ? srgb_to_linear(c) : c;
}

SHARED Float3 finite(Float3 c) {
  return Float3(limited(c.x, kBrightest), limited(c.y, kBrightest), limited(c.z, kBrightest));
}

SHARED Float luminance(Float3 c) {
  return dot(c, Float3(0.2126F, 0.7152F, 0.0722F));
}

SHARED Float brightest(Float3 c) {
  return max(c.x, max(c.y, c.z));
}

SHARED Float4 over(Float4 front, Float4 behind) {
  return front + behind * (1.0F - front.w);
}
