// What sprites, ribbons and meshes hand to particle.frag.glsl. A varying that a variant does not
// read is dropped by the linker.
#include "lights.glsl"
#include "../shading/sprite.glsl"
#include "vectors.glsl"

#if defined(SPRITE) || defined(POINT)
#define PER_PARTICLE flat
#else
#define PER_PARTICLE smooth
#endif

PER_PARTICLE VARYING vec4 v_color;  // premultiplied, in the scene's space
flat VARYING vec4 v_cell;           // centre and half extent in the atlas
VARYING vec3 v_position;            // in view space
VARYING vec2 v_local;               // over the particle, from 0 at its top left to 1

#if defined(POINT)
flat VARYING vec2 v_center;  // of the sprite, in gl_PointCoord
flat VARYING vec4 v_to_uv;   // a matrix, from there to the atlas
#elif defined(SPRITE)
VARYING vec2 v_uv;
#elif defined(RIBBON)
noperspective VARYING vec2 v_across;  // from the middle line, and the half width, in pixels
noperspective VARYING float v_from_head;  // in half widths
#elif defined(MESH)
VARYING vec3 v_normal;
VARYING float v_opacity;
#endif

#ifdef DETAILED
flat VARYING vec4 v_shifts;    // to the next cell in the atlas, and the scroll
// The amount, the noise's shift, and the next cell's share.
#ifdef RIBBON
VARYING vec4 v_dissolve;
#else
flat VARYING vec4 v_dissolve;
#endif
#endif

#if defined(LIT) && !defined(MESH)
PER_PARTICLE VARYING mat4x3 v_light;
#endif
#if (defined(NORMALS) || defined(MAPPED)) && !defined(MESH)
PER_PARTICLE VARYING mat3 v_axes;
PER_PARTICLE VARYING vec4 v_ball;  // its centre and radius
#endif

// The share of each of the first DIMMED lights that other particles and gas leave.
#ifdef DIMMED
PER_PARTICLE VARYING vec4 v_clearness[(DIMMED + 3) / 4];
#define CLEARNESS(light) v_clearness[(light) / 4][(light) % 4]
#else
#define CLEARNESS(light) 1.0
#endif
