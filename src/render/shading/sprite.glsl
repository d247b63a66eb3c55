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

// `light` falls on it, and is linear.
SHARED Float4 lit_particle(Float4 color, Float3 light, bool is_white, bool is_linear) {
  Float3 own = to_linear(Float3(color) / max(color.w, 1e-12F), is_linear);
  return Float4(shade_surface(own, light, Float3(vec3(0.0F)), is_white, is_linear), 1.0F) * color.w;
}

// `fresnel` has the power, the opacity, the brightness, and 1 if the camera is orthographic.
SHARED Float4 with_rim(Float4 color, Float3 position, Float3 normal, vec4 fresnel) {
  Float facing = fresnel.w > 0.0F ? normal.z : dot(normal, unit(position));
  Float rim = max(1.0F - abs(facing), 1e-6F);
  rim = fresnel.x == 1.0F ? rim : pow(rim, Float(fresnel.x));
  return Float4(Float3(color) * (1.0F + fresnel.z * rim), color.w) * (1.0F - fresnel.y * (1.0F - rim));
}

// These take pixels from a ribbon's middle line, and its half width. Dividing for each
// pixel keeps the texture straight where the ribbon narrows.
SHARED Float across_ribbon(Float from_middle, Float half_width) {
  return 0.5F + 0.5F * from_middle / max(half_width, 1e-4F);
}

SHARED Float ribbon_overlap(Float from_middle, Float half_width) {
  return clamp(half_width + 0.5F - abs(from_middle), 0.0F, min(2.0F * half_width, 1.0F));
}

SHARED Float ribbon_fade(Float from_head) {
  Float share = clamp(from_head, 0.0F, 1.0F);
  return share * share * (3.0F - 2.0F * share);
}

// How far a texel moves what is behind it, right and down. `pixels` is the most.
SHARED Float3 shift_by(Float4 texel, Float pixels) {
  Float scale = 2.0F / max(texel.w, 1e-12F);
  return Float3(texel.x * scale - 1.0F, 1.0F - texel.y * scale, 0.0F) * pixels;
}

// Eats `amount` of a particle away where its noise is low. `widths` are the cut's softness and the
// rim's width, and `rim` is premultiplied.
SHARED Float4 dissolved(Float4 color, Float noise, Float amount, vec2 widths, vec4 rim) {
  Float left = noise - amount * (1.0F + widths.x) + widths.x;
  // The rim opens with the cut, so a whole particle has none.
  Float share = 1.0F - clamp((left - clamp(amount, 0.0F, widths.y)) / widths.x, 0.0F, 1.0F);
  Float3 light = Float3(color) * (1.0F - share * rim.w) + Float3(vec3(rim)) * (share * color.w);
  return Float4(light, color.w) * clamp(left / widths.x, 0.0F, 1.0F);
}
