// One level of the bloom's pyramid from the level above or below: four bilinear samples on the
// diagonals. On the way down they weigh texels 1 3 3 1, across 1 2 1, and on the way up they
// round off the corners.
uniform sampler2D u_source;
uniform vec2 u_scale;    // source texels for each pixel
uniform float u_offset;  // in source texels
uniform float u_weight;
// Of what the target holds. Zink 22 misses a change of the blend colour, so it goes out as alpha.
uniform float u_kept;

out vec4 o_color;

void main() {
  vec2 texel = 1.0 / vec2(textureSize(u_source, 0));
  vec2 uv = gl_FragCoord.xy * u_scale * texel;
  vec2 offset = u_offset * texel;
  vec2 across = vec2(offset.x, -offset.y);
  vec3 sum = texture(u_source, uv + offset).rgb + texture(u_source, uv - offset).rgb +
             texture(u_source, uv + across).rgb + texture(u_source, uv - across).rgb;
  o_color = vec4(sum * (u_weight / 4.0), u_kept);
}
