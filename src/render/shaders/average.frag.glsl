// The mean of each square of FACTOR by FACTOR texels. With 1, a copy.
uniform sampler2D u_source;

out vec4 o_color;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * FACTOR;
  vec4 sum = vec4(0.0);
  for (int y = 0; y < FACTOR; ++y) {
    for (int x = 0; x < FACTOR; ++x) {
      sum += texelFetch(u_source, corner + ivec2(x, y), 0);
    }
  }
  o_color = sum / float(FACTOR * FACTOR);
}
