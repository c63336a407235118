// Lets a pass read and change the light behind its picture, of which the picture shows the tone-mapped colour.
uniform sampler2D uLight;
// The tone curve. Below 0 there is no light but the picture's own colours.
uniform float uCurve;
out vec4 fragment[2];

// `point` is in the texture. The light is premultiplied, as the picture is.
vec3 lightAt(sampler2D picture, vec2 point) {
  if (uCurve < 0.0) return toLinear(max(textureLod(picture, point, 0.0).rgb, 0.0));
  return unpackLight(textureLod(uLight, point, 0.0).rgb);
}

vec3 shownLight(vec3 light) {
  return toSrgb(uCurve < 0.0 ? light : applyCurve(light, uCurve));
}

// Only the change goes through the tone curve, so flat things keep their colours where there is none.
vec4 relight(vec4 color, vec3 from, vec3 to) {
  if (from == to) return color;
  vec3 shown = shownLight(from);
  // A multisampled edge is darker than its light would make it. The greater the change, the less of that remains,
  // or a bright thing would have a dark rim within its glow.
  vec3 shortfall = shown - color.rgb;
  shortfall = mix(shortfall, max(shortfall, 0.0), step(from, to));
  vec3 change = shownLight(to) - shown + shortfall * toSrgb(abs(to - from));
  // Over a transparent picture, new light brings its own alpha.
  return color + vec4(change, max(max(change.r, change.g), max(change.b, 0.0)) * (1.0 - color.a));
}

// The light behind a colour that a pass has changed. What the picture could not show dims as the colour does.
vec3 recolor(vec3 light, vec3 from, vec3 to) {
  if (from == to) return light;
  vec3 before = toLinear(from);
  vec3 after = toLinear(max(to, 0.0));
  return max(after + (light - before) * min(after / max(before, 1e-4), 1.0), 0.0);
}
