// A change for each pixel, from the values at kAround.
float slope_of(vec4 around) {
  return max(length(around.yw - around.xz) / 2.0, 1e-6);
}

// How much of a pixel lies past a threshold. With HARD it is all or nothing.
float share_past(float threshold, float value, float slope) {
#ifdef HARD
  return step(threshold, value);
#else
  return clamp((value - threshold) / slope + 0.5, 0.0, 1.0);
#endif
}

const ivec2 kAround[4] = ivec2[](ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1));
