// Reads the maps of the first MAPPED lights, under a tent of TAPS texels a side.
#ifdef MAPPED
#include "../shading/shadow.glsl"

uniform sampler2D u_shadow_atlas;
uniform mat4 u_to_maps[MAPPED];  // from view space
uniform vec4 u_maps[MAPPED];

float stopped_share(int light, vec3 position, vec3 normal) {
  Receiver at = receiver_at(u_to_maps[light], u_maps[light], u_lights[light].place.w > 0.0, position,
                            normal, float(TAPS) / 2.0);
  float stopped = 0.0;
  for (int y = 0; y < (at.is_inside ? TAPS : 0); ++y) {
    for (int x = 0; x < TAPS; ++x) {
      vec4 texel = texelFetch(u_shadow_atlas, ivec2(at.column, at.row) + ivec2(x, y), 0);
      stopped += stopped_by(texel, at, float(x), float(y), float(TAPS) / 2.0, WITH_TRANSLUCENT);
    }
  }
  return stopped;
}
#endif
