// For filters, in a picture that may wrap round along TILE_X and TILE_Y.
#ifdef TILE_X
const bool kWrapsX = true;
#else
const bool kWrapsX = false;
#endif
#ifdef TILE_Y
const bool kWrapsY = true;
#else
const bool kWrapsY = false;
#endif
const bvec2 kWraps = bvec2(kWrapsX, kWrapsY);

// The pixel of the picture that stands for one outside it: round the other side, or at the edge.
ivec2 wrapped(ivec2 pixel, ivec2 size) {
  vec2 around = vec2(pixel) - floor((vec2(pixel) + 0.5) / vec2(size)) * vec2(size);
  return clamp(ivec2(mix(vec2(pixel), around, kWraps)), ivec2(0), size - 1);
}

vec4 wrapped_texel(sampler2D image, ivec2 pixel) {
  return texelFetch(image, wrapped(pixel, textureSize(image, 0)), 0);
}
