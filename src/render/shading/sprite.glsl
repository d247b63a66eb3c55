// A particle's own colour, which is premultiplied and in the scene's colour space.

// From sRGB with straight alpha.
SHARED Float4 particle_color(Float4 color, Float intensity, bool is_linear) {
  Float3 light = from_srgb(Float3(color), is_linear) * clamp(intensity, 0.0F, kBrightest);
  return Float4(light, 1.0F) * color.w;
}

// The polynomial that stands for a round, white texture, whose rim is 1 from the centre.
SHARED Float4 round_texel(Float u, Float v, vec4 c) {
  Float q = max(1.0F - u * u - v * v, 0.0F);
  return Float4(clamp(q * (c.x + q * (c.y + q * (c.z + q * c.w))), 0.0F, 1.0F));
}

// A texel's luminance picks its place in a gradient map, in entries.
SHARED Float gradient_place(Float4 texel, float entries) {
  return clamp(luminance(Float3(texel)), 0.0F, 1.0F) * (entries - 1.0F);
}

SHARED Float4 gradient_mapped(Float4 texel, Float4 entry) {
  return entry * texel.w;
}

SHARED Float4 shade_particle(Float4 texel, Float4 color) {
  return texel * color;
}

// The share that an object at the distance `solid` leaves. `hardness` is 1 / softness.
SHARED Float unhidden_share(Float solid, Float distance, float hardness) {
  return clamp(min(solid - distance, 1e12F) * hardness, 0.0F, 1.0F);
}
