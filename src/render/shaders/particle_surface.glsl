// A particle's own colour at a fragment, before light and before anything in front of it.

uniform sampler2D u_atlas;
uniform sampler2D u_gradient;
uniform sampler2D u_model_texture;
uniform sampler2D u_noise;
uniform float u_cutoff;
uniform vec2 u_dissolve;  // softness and the rim's width
uniform vec4 u_rim;       // premultiplied

vec2 local_point() {
#ifdef RIBBON
  return vec2(v_local.x, across_ribbon(v_across.x, v_across.y));
#else
  return v_local;
#endif
}

vec2 atlas_point() {
#if defined(POINT)
  vec2 offset = gl_PointCoord - v_center;
  vec2 uv = vec2(dot(offset, v_to_uv.xy), dot(offset, v_to_uv.zw));
#ifdef PROFILE
  return uv;
#else
  return v_cell.xy + clamp(uv, -v_cell.zw, v_cell.zw);
#endif
#elif defined(SPRITE) && !defined(WRAP_U) && !defined(WRAP_V)
  return v_uv;
#else
  vec2 point = local_point();
#ifdef DETAILED
  point += v_shifts.zw;
#endif
#ifdef WRAP_U
  point.x = fract(point.x);
#endif
#ifdef WRAP_V
  point.y = fract(point.y);
#endif
  return v_cell.xy + v_cell.zw * (clamp(point, 0.0, 1.0) * 2.0 - 1.0);
#endif
}

vec4 atlas_texel(vec2 uv) {
#if defined(PROFILE)
  return round_texel(uv.x, uv.y, PROFILE);
#elif CHANNELS == 0
  return vec4(1.0);
#elif CHANNELS == 1
  return texture(u_atlas, uv).rrrr;
#elif CHANNELS == 2
  return texture(u_atlas, uv).rrrg;
#else
  return texture(u_atlas, uv);
#endif
}

#ifdef DISSOLVE
vec4 dissolved(vec4 color) {
  float noise = textureLod(u_noise, local_point() + v_dissolve.yz, 0.0).r;
  return dissolved(color, noise, v_dissolve.x, u_dissolve, u_rim);
}
#endif

#ifdef MESH
vec4 model_texel() {
  vec4 texel = vec4(1.0);
#ifdef MODEL_TEXTURE
  texel = texture(u_model_texture, v_local);
#endif
#ifdef CUTOUT
  texel = texel.a * v_opacity < u_cutoff ? vec4(0.0) : texel / max(texel.a, 1e-12);
#endif
  return texel;
}
#endif

vec4 surface_texel() {
  vec2 uv = atlas_point();
  vec4 texel = atlas_texel(uv);
#ifdef CROSSFADE
  texel = mix(texel, atlas_texel(uv + v_shifts.xy), v_dissolve.w);
#endif
#ifdef GRADIENT
  float place = (gradient_place(texel, float(GRADIENT)) + 0.5) / float(GRADIENT);
  texel = gradient_mapped(texel, texture(u_gradient, vec2(place, 0.5)));
#endif
#ifdef MESH
  texel *= model_texel();
#endif
  return texel;
}
