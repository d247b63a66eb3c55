// An object's own colour at a fragment.
#include "object.glsl"

uniform sampler2D u_texture;
uniform float u_cutoff;

// With straight alpha.
vec4 surface_color() {
  vec4 texel = vec4(1.0);
#ifdef TEXTURED
  texel = texture(u_texture, v_uv);
#endif
#if defined(CUTOUT) || defined(SEE_THROUGH)
  return vec4(v_color * texel.rgb / max(texel.a, 1e-12), texel.a * v_opacity);
#else
  return vec4(v_color * texel.rgb, 1.0);
#endif
}

// Call it last: derivatives are undefined after a discard.
void cut_holes(float opacity) {
#ifdef CUTOUT
  if (opacity < u_cutoff) {
    discard;
  }
#endif
}
