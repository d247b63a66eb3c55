// The gas of volumes, which is already in the picture.
#ifdef GAS
uniform sampler2D u_gas;  // all of it, premultiplied
// The six vectors of volumes/profile.hpp.
uniform sampler2D u_gas_profile_0;
uniform sampler2D u_gas_profile_1;
uniform sampler2D u_gas_profile_2;
uniform sampler2D u_gas_profile_3;
uniform sampler2D u_gas_profile_4;
uniform sampler2D u_gas_profile_5;

// The two shares that four knots hold, each knot by its weight.
vec2 shares_in(sampler2D knots, ivec2 pixel, vec4 weights) {
  vec4 both = texelFetch(knots, pixel, 0);
  vec4 first = floor(both * (1.0 / 4096.0));
  return vec2(dot(first, weights), dot(both - first * 4096.0, weights)) / 2047.0;
}

// The shares of the gas's optical depth, and of its light, that lie before a distance.
vec4 shares_before(float distance, ivec2 pixel) {
  vec4 near = texelFetch(u_gas_profile_0, pixel, 0);
  vec4 far = texelFetch(u_gas_profile_1, pixel, 0);
  vec4 first = clamp((distance - near) / max(vec4(near.yzw, far.x) - near, 1e-20), 0.0, 1.0);
  vec3 last = clamp((distance - far.xyz) / max(far.yzw - far.xyz, 1e-20), 0.0, 1.0);
  near = vec4(1.0, first.xyz) - first;
  far = vec4(first.w, last) - vec4(last, 0.0);
  return vec4(shares_in(u_gas_profile_2, pixel, near) + shares_in(u_gas_profile_3, pixel, far),
              shares_in(u_gas_profile_4, pixel, near) + shares_in(u_gas_profile_5, pixel, far));
}
#endif

// What to blend over the picture, so that a premultiplied colour seems to lie at its distance.
vec4 through_gas(vec4 color, float distance) {
#ifdef GAS
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 gas = texelFetch(u_gas, pixel, 0);
  if (gas != vec4(0.0)) {
    distance -= abs(distance) * 1e-5 + 1e-6;  // what lies in a plane of gas is in front of it
    vec4 shares = shares_before(distance, pixel);
    float clear = pow(max(1.0 - gas.a, exp(-9.0)), shares.x);
#ifdef COVERS
    return color * clear + vec4(gas.rgb * shares.yzw, 1.0 - clear) * color.a;
#else
    return color * clear;
#endif
  }
#endif
  return color;
}
