void fragment(inout Fragment f) {
  vec2 c = center + f.local * scale;
  vec2 z = c;
  int steps = 0;
  // The two largest parts of the set are known, and would cost the most.
  float q = dot(c - vec2(0.25, 0.0), c - vec2(0.25, 0.0));
  if (q * (q + c.x - 0.25) < 0.25 * c.y * c.y || length(c + vec2(1.0, 0.0)) < 0.25) steps = limit;
  for (; steps < limit && dot(z, z) < 256.0; steps++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;

  // How far the last step overshot gives the fraction that takes the bands out.
  float escape = max(float(steps) + 4.0 - log2(log2(max(dot(z, z), 2.0))), 0.0);
  vec3 color = 0.5 + 0.5 * cos(sqrt(escape) * 0.9 + vec3(1.6, 2.1, 2.7));
  f.color.rgb = steps < limit ? color * smoothstep(0.0, 12.0, escape + 2.0) : vec3(0.02, 0.02, 0.05);
}
