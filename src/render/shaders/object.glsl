// What object.vert.glsl hands to its fragment shaders.
#include "lights.glsl"
#include "vectors.glsl"

VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec2 v_uv;
VARYING vec3 v_color;
VARYING float v_opacity;
flat VARYING vec3 v_emissive;

// Mesa 22's llvmpipe reads each uniform anew for each fragment, which costs four times as much as
// the lighting itself. Flat varyings are all but free, so they carry the lights if these fit.
#ifdef CARRIED_LIGHTS
flat VARYING vec3 v_ambient;
flat VARYING vec4 v_places[CARRIED_LIGHTS];
flat VARYING vec4 v_radiances[CARRIED_LIGHTS];
#endif
