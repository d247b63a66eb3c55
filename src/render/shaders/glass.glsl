// The see-through surfaces of objects, which are already in the picture.
#ifdef GLASS
uniform sampler2D u_glass;  // all of them blended, premultiplied
uniform sampler2D u_glass_distances;
#endif

// What to blend over the picture, so that a premultiplied colour seems to lie at its distance.
vec4 through_glass(vec4 color, float distance) {
#ifdef GLASS
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (distance > texelFetch(u_glass_distances, pixel, 0).r) {
    vec4 glass = texelFetch(u_glass, pixel, 0);
#ifdef COVERS
    return color * (1.0 - glass.a) + glass * color.a;
#else
    return color * (1.0 - glass.a);
#endif
  }
#endif
  return color;
}
