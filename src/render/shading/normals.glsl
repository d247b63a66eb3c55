SHARED Float3 unit(Float3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36F));
}

// Both sides are drawn, so the normal is turned to the side that shows. `face` is the triangle's
// own normal that looks at the viewer.
SHARED Float3 shown_normal(Float3 normal, Float3 face) {
  return unit(normal * select(dot(normal, face) < 0.0F, -1.0F, 1.0F));
}

// Of a ball, at a place on its disc from -1 to 1.
SHARED Float3 ball_normal(Float right, Float up) {
  return unit(Float3(right, up, sqrt(max(1.0F - right * right - up * up, 0.0F))));
}
