// The gas of volumes, which is already in the picture.
#ifdef GAS
uniform sampler2D u_gas;  // all of it, premultiplied
// The distances by which each seventh of its optical depth, and of its light, has gone by.
uniform sampler2D u_gas_depth_near;
uniform sampler2D u_gas_depth_far;
uniform sampler2D u_gas_light_near;
uniform sampler2D u_gas_light_far;

float share_before(float distance, vec4 near, vec4 far) {
  vec4 middle = vec4(near.yzw, far.x);
  vec4 first = clamp((distance - near) / max(middle - near, 1e-20), 0.0, 1.0);
  vec3 last = clamp((distance - far.xyz) / max(far.yzw - far.xyz, 1e-20), 0.0, 1.0);
  return (dot(first, vec4(1.0)) + dot(last, vec3(1.0))) / 7.0;
}
#endif

// What to blend over the picture, so that a premultiplied colour seems to lie at its distance.
vec4 through_gas(vec4 color, float distance) {
#ifdef GAS
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 gas = texelFetch(u_gas, pixel, 0);
  if (gas != vec4(0.0)) {
    distance -= abs(distance) * 1e-5 + 1e-6;  // what lies in a plane of gas is in front of it
    float depth = share_before(distance, texelFetch(u_gas_depth_near, pixel, 0),
                               texelFetch(u_gas_depth_far, pixel, 0));
    float clear = pow(max(1.0 - gas.a, 1e-6), depth);
#ifdef COVERS
    float light = share_before(distance, texelFetch(u_gas_light_near, pixel, 0),
                               texelFetch(u_gas_light_far, pixel, 0));
    return color * clear + vec4(gas.rgb * light, 1.0 - clear) * color.a;
#else
    return color * clear;
#endif
  }
#endif
  return color;
}
