// Red is the food, and green is what grows on it. It starts as scattered specks.
void fragment(inout Fragment f) {
  vec2 cell = floor(f.uv * f.size / 8.0);
  float chance = fract(sin(dot(cell, vec2(12.9, 78.2)) + luck) * 437.5);
  f.color = chance < 0.06 ? vec4(0.5, 0.25, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
}
