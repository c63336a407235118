// An old green picture tube: bulging, lined, and with a slow bar rolling down it.
void fragment(inout Fragment f) {
  vec2 offset = f.uv - 0.5;
  vec3 seen = source(0.5 + offset * (0.9 + 0.2 * dot(offset, offset))).rgb;
  float light = dot(seen, vec3(0.3, 0.6, 0.1)) * 1.7 + 0.06;
  light *= 0.88 + 0.12 * sin(f.uv.y * f.size.y * 1.57);
  light += 0.08 * smoothstep(0.8, 1.0, fract(f.uv.y - f.time * 0.25));
  f.color = vec4(light * vec3(0.55, 1.0, 0.7), 1.0);
}
