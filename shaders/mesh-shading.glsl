#ifdef PBR
// GGX with Smith's height-correlated shadowing, times π as the lights' unit asks.
float gloss(Surface surface, vec3 toEye, vec3 toLight) {
  float alpha = max(surface.roughness * surface.roughness, 0.002);
  float a2 = alpha * alpha;
  vec3 halfway = normalize(toEye + toLight);
  float facingEye = max(dot(surface.normal, toEye), 1e-4);
  float facingLight = max(dot(surface.normal, toLight), 1e-4);
  float facingHalf = dot(surface.normal, halfway);
  // The sine comes from a cross product, since 1 - cos² has no digits left in a sharp highlight.
  vec3 tilt = cross(surface.normal, halfway);
  float spread = dot(tilt, tilt) + a2 * facingHalf * facingHalf;
  float masking = facingLight * sqrt(mix(facingEye * facingEye, 1.0, a2)) + facingEye * sqrt(mix(facingLight * facingLight, 1.0, a2));
  return a2 / (spread * spread) * 0.5 / masking;
}

vec3 glossColor(Surface surface, vec3 toEye, vec3 toLight) {
  float grazing = pow(clamp(1.0 - dot(toEye, normalize(toEye + toLight)), 1e-6, 1.0), 5.0);
  return mix(mix(vec3(0.04), surface.color, surface.metallic), vec3(1.0), grazing);
}

// The share of even light from all around that is reflected as gloss. It never exceeds 1.
vec3 glossShare(Surface surface, vec3 toEye, vec3 headOn) {
  float grazing = pow(clamp(1.0 - dot(surface.normal, toEye), 1e-6, 1.0), 5.0);
  return mix(headOn, max(vec3(1.0 - surface.roughness), headOn), grazing);
}
#else
float gloss(Surface surface, vec3 toEye, vec3 toLight) {
  return pow(max(dot(reflect(-toLight, surface.normal), toEye), 1e-6), uShininess);
}

vec3 glossColor(Surface surface, vec3 toEye, vec3 toLight) {
  return surface.specular;
}
#endif

// `normal` is the geometry's own, which shadows need.
vec3 shade(Surface surface, vec3 normal, vec3 toEye) {
  vec3 mirrored = reflect(-toEye, surface.normal);
  vec3 around = uAmbientLight.rgb + diffuseSurroundings(surface.normal) * uAmbientLight.w;
#ifdef PBR
  surface.metallic = clamp(surface.metallic, 0.0, 1.0);
  surface.roughness = clamp(surface.roughness, 0.0, 1.0);
  vec3 dielectricShare = glossShare(surface, toEye, vec3(0.04));
  vec3 share = mix(dielectricShare, glossShare(surface, toEye, surface.color), surface.metallic);
  // Only what gloss has not already sent back can be scattered.
  vec3 diffuse = surface.color * (1.0 - surface.metallic) * (1.0 - dielectricShare);
  vec3 reflected = uAmbientLight.rgb + reflectedSurroundings(mirrored, surface.roughness) * uAmbientLight.w;
  vec3 total = (diffuse * around + share * reflected) * surface.occlusion;
#else
  vec3 diffuse = surface.color;
  vec3 total = diffuse * uAmbient * around * surface.occlusion;
#endif

  for (int i = 0; i < int(uCounts.x); i++) {
    Light light = uLights[i];
#ifdef AREA_LIGHTS
    if (light.position.w > 2.5) {
      float filled = formFactor(light, surface.normal);
      vec3 toHighlight = towardsHighlight(light, mirrored);
      float highlight = gloss(surface, toEye, toHighlight) * filled;
#ifndef PBR
      highlight *= (uShininess + 2.0) / 2.0;
#endif
      // However smooth, a mirror shows the light no brighter than it is.
      total += light.color.rgb * (diffuse * filled + glossColor(surface, toEye, toHighlight) * (1.0 - exp(-highlight)));
      continue;
    }
#endif
    vec3 toLight;
    float amount = arriving(light, toLight);
    float slant = dot(surface.normal, toLight);
    if (amount * slant <= 0.0) continue;
#ifdef SHADOWS
    if (vReceivesShadow > 0.5) amount *= visibility(light, normal, toLight);
#endif
    vec3 highlight = glossColor(surface, toEye, toLight) * gloss(surface, toEye, toLight);
#ifdef PBR
    highlight *= slant;
#endif
    total += light.color.rgb * amount * (diffuse * slant + highlight);
  }
  return total + surface.emissive;
}
