// One step of the accumulation blur.
uniform sampler2D u_layer;
uniform sampler2D u_layer_strength;
uniform sampler2D u_trail;
uniform sampler2D u_trail_strength;
uniform float u_fade;

layout(location = 0) out vec4 o_color;
#ifdef STORED
layout(location = 1) out vec4 o_strength;
#endif

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float mark = texelFetch(u_layer_strength, pixel, 0).r;
  float before = texelFetch(u_trail_strength, pixel, 0).r;
  float faded = max(before - u_fade, 0.0);
  vec4 kept = faded > mark ? texelFetch(u_trail, pixel, 0) * ((faded - mark) / before) : vec4(0.0);
  o_color = texelFetch(u_layer, pixel, 0) + kept;
#ifdef STORED
  // Rounding may carry a product of blends just past 1, which would take one pass more to fade.
  o_strength = vec4(min(max(faded, mark), 1.0));
#endif
}
