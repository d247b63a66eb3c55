layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_strength;

void main() {
  o_color = vec4(0.0);
  o_strength = vec4(0.0);
}
