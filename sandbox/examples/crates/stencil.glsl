// Each crate's first value is how much of the decal shows on its wood.
void fragment(inout Fragment f) {
  vec4 paint = readImage(decal, f.uv);
  f.color.rgb = mix(f.color.rgb, paint.rgb, paint.a * f.values.x);
}
