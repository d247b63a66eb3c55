// What goes into a data plane, and how its sums become its texels.

// In pixels, right and up, from clip x, y and w now and a frame later. What will be behind the
// camera gets none. The third number counts the weight.
SHARED Float3 motion_between(Float3 now, Float3 next, float width, float height) {
  Bool is_before = next.z > 1e-6F;
  Float right = (next.x / next.z - now.x / now.z) * (0.5F * width);
  Float up = (next.y / next.z - now.y / now.z) * (-0.5F * height);
  return Float3(only(is_before, clamp(right, -1e6F, 1e6F)), only(is_before, clamp(up, -1e6F, 1e6F)),
                1.0F);
}

// How much a fragment counts. One that adds light has no alpha to go by.
SHARED Float plane_weight(Float4 color, bool adds_light) {
  return adds_light ? min(brightest(Float3(color)), 1.0F) : color.w;
}

// From weighted sums to the stored vector, with how much is there as alpha.
SHARED Float4 plane_texel(Float3 sum, Float strength, bool is_mean) {
  strength = min(strength, 1.0F);
  // Opposite directions may cancel, which leaves the one towards the viewer.
  Float3 vector = is_mean ? Float3(sum.x / sum.z, sum.y / sum.z, 0.0F)
                          : unit(sum / strength + Float3(0.0F, 0.0F, 1e-6F));
  Bool is_known = is_mean ? sum.z > 0.0F && strength > 1e-5F : strength > 1e-5F;
  return Float4(only(is_known, vector.x), only(is_known, vector.y), only(is_known, vector.z),
                only(is_known, strength));
}

// From a picture that was drawn in a look to its plane: linear, with how much is there as alpha.
SHARED Float4 look_texel(Float4 color, bool is_emission, bool is_linear) {
  Float3 own = is_emission ? Float3(color) : Float3(color) / max(color.w, 1e-12F);
  Float3 light = finite(to_linear(finite(own), is_linear));
  return Float4(light, min(is_emission ? brightest(linear_to_srgb(light)) : color.w, 1.0F));
}
