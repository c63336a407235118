// A rainbow of even brightness: three squared sines, a third of a turn apart.
vec3 sinebow(float turns) {
  vec3 wave = sin(3.14159265 * (0.5 - turns + vec3(0.0, 1.0, 2.0) / 3.0));
  return wave * wave;
}

void vertex(inout Vertex v) {
  v.custom.rgb = sinebow(float(gl_VertexID) / 3.0 + v.time * speed);
}

// Mixing in sRGB, and not in linear light as `v.color` would, keeps the colours strong.
void fragment(inout Fragment f) {
  f.color.rgb = toLinear(normalize(f.custom.rgb) * 1.1);
}
