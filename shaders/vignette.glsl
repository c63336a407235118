void fragment(inout Fragment f) {
  float away = length(f.uv - 0.5) * sqrt(2.0);
  float amount = clamp(strength * color.a, 0.0, 1.0) * smoothstep(min(radius, 0.999), 1.0, away);
  f.color = mix(f.color, vec4(color.rgb, 1.0), amount);
}
