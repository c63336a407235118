vec3 toLinear(vec3 srgb) {
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 toSrgb(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

// Turns premultiplied sRGB, as images are held, into linear light with straight alpha.
vec4 decodeColor(vec4 texel) {
  return vec4(toLinear(texel.rgb / max(texel.a, 1e-4)), texel.a);
}
