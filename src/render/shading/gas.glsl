// Light in a gas. GL only blends its picture, so this is for the CPU alone.

// exp(-depth), for a depth of 0 or more, to within 0.0005; without a branch or a call.
SHARED Float attenuation(Float depth) {
  Float x = min(depth, 40.0F) * 0.125F;
  Float value = 1.0F / (1.0F + x * (1.0F + x * (0.5F + x * (1.0F / 6.0F))));
  value = value * value;
  value = value * value;
  return value * value;
}

// How dense a flame is at a heat. With a `front` of 1, it is a sheet where the gas starts to glow,
// which is brightest where it is seen edge on.
SHARED Float flame_share(Float heat, float front) {
  Float past = max(heat - 0.6F, 0.0F) * 3.0F;
  return 1.0F + front * (2.2F / (1.0F + past * past) - 0.9F);
}

// Light is unchanged up to 0.6 of the peak, and from there on bends towards it.
SHARED Float rolled_off(Float light, float peak) {
  float knee = 0.6F * peak;
  float room = peak - knee;
  Float above = max(light - knee, 0.0F);
  return min(light, knee) + room * above * inversesqrt(room * room + above * above);
}

// Each channel does so by itself, so that fire pales through yellow, as on film.
SHARED Float3 rolled_off(Float3 light, float peak) {
  return Float3(rolled_off(light.x, peak), rolled_off(light.y, peak), rolled_off(light.z, peak));
}
