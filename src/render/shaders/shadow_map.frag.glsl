// One texel of a shadow map, from the FINENESS^2 that were drawn for it. The solids there are two
// layers, so that an edge between them can move by less than a texel. R and G are their distances
// and B is the translucent layer's. A is twice the near layer's sixteenths, plus the
// translucent layer's coverage.
uniform sampler2D u_distances;
uniform sampler2D u_translucent;  // the depth plane's sums
uniform vec2 u_corner;

out vec4 o_color;

const int kCount = FINENESS * FINENESS;
const float kNothing = 1e30;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy - u_corner) * FINENESS;
  o_color = vec4(kNothing, kNothing, kNothing, 32.0);
#ifdef SOLIDS
  float distances[kCount];
  float nearest = kNothing;
  float farthest = -kNothing;
  for (int i = 0; i < kCount; ++i) {
    distances[i] = texelFetch(u_distances, first + ivec2(i % FINENESS, i / FINENESS), 0).r;
    nearest = min(nearest, distances[i]);
    farthest = max(farthest, distances[i]);
  }
  // A sum and a count each.
  vec2 near = vec2(0.0);
  vec2 far = vec2(0.0);
  for (int i = 0; i < kCount; ++i) {
    float is_near = float(distances[i] <= (nearest + farthest) / 2.0);
    near += vec2(distances[i], 1.0) * is_near;
    far += vec2(distances[i], 1.0) * (1.0 - is_near);
  }
  o_color.r = near.x / near.y;
  o_color.g = far.y > 0.0 ? far.x / far.y : o_color.r;
  o_color.a = near.y * float(32 / kCount);
#endif
#ifdef TRANSLUCENT_LAYER
  vec4 layer = vec4(0.0);
  for (int i = 0; i < kCount; ++i) {
    layer += texelFetch(u_translucent, first + ivec2(i % FINENESS, i / FINENESS), 0);
  }
  o_color.b = layer.b > 1e-12 ? layer.r / layer.b : kNothing;
  o_color.a += clamp(layer.a / float(kCount), 0.0, 1.0);
#endif
}
