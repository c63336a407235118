// Shows the growth as a wet relief, lit from the top left.
void fragment(inout Fragment f) {
  vec2 texel = 1.0 / vec2(textureSize(dish, 0));
  float height = texture(dish, f.uv).g;
  float slope = texture(dish, f.uv + texel).g - texture(dish, f.uv - texel).g;
  vec3 color = mix(vec3(0.04, 0.07, 0.17), vec3(0.05, 0.55, 0.62), smoothstep(0.04, 0.2, height));
  color = mix(color, vec3(1.0, 0.82, 0.5), smoothstep(0.2, 0.38, height));
  f.color = vec4(color * (1.0 + 2.5 * slope), 1.0);
}
