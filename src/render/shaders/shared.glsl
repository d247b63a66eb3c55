// What the files of ../shading/ need in GLSL, where a fragment is the one lane.
#define SHARED
#define Bool bool
#define Float float
#define Float3 vec3
#define Float4 vec4
#define everywhere(is_so) false
#define select(is_so, yes, no) ((is_so) ? (yes) : (no))
#define only(is_so, value) ((is_so) ? (value) : 0.0)
