// Highlights and reflections. A reflectance is the colour head on, and in w the share at a grazing angle.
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

vec3 glossColor(vec4 reflectance, vec3 toEye, vec3 toLight) {
  float grazing = pow(clamp(1.0 - dot(toEye, normalize(toEye + toLight)), 1e-6, 1.0), 5.0);
  return mix(reflectance.rgb, reflectance.www, grazing);
}

// The share of even light from all around that is reflected as gloss. It never exceeds 1.
vec3 glossShare(Surface surface, vec3 toEye, vec4 reflectance) {
  float alpha = surface.roughness * surface.roughness;
  float facing = clamp(dot(surface.normal, toEye), 0.0, 0.999999);
  // Least-squares fits to the integral of gloss() over the hemisphere: what its facets hide from each other, and
  // the part that Fresnel's term gives the grazing reflectance.
  float lost = alpha * (0.494 + facing * (0.497 - 0.615 * facing) + alpha * (0.757 * facing - 0.399));
  float grazing = pow(1.0 - facing, 5.0 - 28.0 * alpha / (1.0 + 13.0 * alpha)) / (1.0 + alpha * (10.0 + 16.0 * alpha));
  vec3 once = reflectance.rgb * (1.0 - lost - grazing) + reflectance.w * grazing;
  // What one facet sends into another is reflected again.
  return once / (1.0 - lost * min(reflectance.rgb, 1.0));
}

// The light from all around, as the surface mirrors it.
vec3 reflectedLight(Surface surface, vec3 toEye) {
  // A rough surface takes most of it from nearer to its normal.
  float alpha = surface.roughness * surface.roughness;
  vec3 direction = safeNormalize(mix(reflect(-toEye, surface.normal), surface.normal, alpha * alpha));
  return uAmbientLight.rgb + reflectedSurroundings(direction, surface.roughness) * uAmbientLight.w;
}
#else
float gloss(Surface surface, vec3 toEye, vec3 toLight) {
  return pow(max(dot(reflect(-toLight, surface.normal), toEye), 1e-6), uShininess);
}

vec3 glossColor(vec4 reflectance, vec3 toEye, vec3 toLight) {
  return reflectance.rgb;
}
#endif
