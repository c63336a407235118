// Brings light into the range of a display. `curve` counts in the order of TONE_CURVES.
vec3 applyCurve(vec3 light, float curve) {
  bool isKhronos = curve > 2.5;
  if (isKhronos) {
    // PBR Neutral first takes off the 4% that gloss adds to every colour.
    float least = min(min(light.r, light.g), min(light.b, 0.08));
    light -= least - least * least / 0.16;
  } else if (curve > 1.5) return light;
  // A rational fit to the ACES curve.
  else if (curve > 0.5) return light * (0.9036 * light + 0.018) / (light * (0.8748 * light + 0.354) + 0.14);
  // Below the knee nothing changes. Above it the peak eases towards 1, and the excess whitens the colour.
  float knee = isKhronos ? 0.76 : 0.75;
  float peak = max(light.r, max(light.g, light.b));
  if (peak <= knee) return light;
  float eased = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  float excess = 0.15 * (peak - eased);
  return mix(light * eased / peak, vec3(eased), excess / (1.0 + excess));
}

// Light as it is kept for post effects: sRGB up to white, so that flat things blend into it as they do into the
// picture, and linear from there. The limit keeps a glint of the sun from flooding the view with glow.
vec3 packLight(vec3 light) {
  light *= 1024.0 / max(max(light.r, light.g), max(light.b, 1024.0));
  return toSrgb(light) + max(light - 1.0, 0.0);
}

vec3 unpackLight(vec3 kept) {
  return toLinear(clamp(kept, 0.0, 1.0)) + max(kept - 1.0, 0.0);
}
