// Exposure, bloom and tone mapping, in linear light.

// What blooms.
SHARED Float3 light_above(Float3 color, float exposure, float threshold, bool is_linear) {
  Float3 light = finite(to_linear(color, is_linear) * exposure);
  Float peak = brightest(light);
  return light * only(peak > threshold, 1.0F - threshold / peak);
}

// `tonemap` counts as the scene's Tonemap does.
SHARED Float3 tonemapped(Float3 x, int tonemap) {
  const int kReinhard = 1;
  const int kAces = 2;
  const int kSoft = 3;
  if (tonemap == kReinhard) {
    return x / (1.0F + x);
  }
  if (tonemap == kAces) {  // Krzysztof Narkowicz's fit
    return min(x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F), 1.0F);
  }
  if (tonemap == kSoft) {
    Float peak = max(brightest(x), 0.75F);
    return x * ((1.0F - 0.0625F / (peak - 0.5F)) / peak);
  }
  return x;
}

SHARED Float4 toned(Float4 color, Float3 glow, float exposure, int tonemap, bool is_linear) {
  Float3 light = finite(to_linear(Float3(color), is_linear) * exposure + glow);
  return Float4(from_linear(tonemapped(light, tonemap), is_linear), color.w);
}
