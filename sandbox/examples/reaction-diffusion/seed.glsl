// Red is the food, and green is what grows on it. It starts as scattered specks.
void fragment(inout Fragment f) {
  // Whole numbers hash alike on every GPU, which a sine does not.
  uvec2 cell = uvec2(f.uv * f.size / 8.0);
  uint bits = (cell.x + cell.y * 1000u + floatBitsToUint(luck) + 1u) * 0x9e3779b1u;
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  float chance = float((bits ^ (bits >> 15)) & 0xffffu) / 65536.0;
  f.color = chance < 0.06 ? vec4(0.5, 0.25, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
}
