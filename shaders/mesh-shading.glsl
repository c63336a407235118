// The light that leaves a surface for the eye. `normal` is the geometry's own, which shadows need.
vec3 shade(Surface surface, vec3 normal, vec3 toEye) {
  vec3 around = uAmbientLight.rgb + diffuseSurroundings(surface.normal) * uAmbientLight.w;
#ifdef PBR
  surface.metallic = clamp(surface.metallic, 0.0, 1.0);
  surface.roughness = clamp(surface.roughness, 0.0, 1.0);
  vec4 dielectric = vec4(0.04, 0.04, 0.04, 1.0);
#ifdef FINISH
  readFinish(normal, surface, toEye);
  dielectric = dielectricGloss;
#endif
  vec4 metal = vec4(surface.color, 1.0);
  vec4 reflectance = mix(dielectric, metal, surface.metallic);
  vec3 dielectricShare = glossShare(surface, toEye, dielectric);
  vec3 share = mix(dielectricShare, glossShare(surface, toEye, metal), surface.metallic);
  // Only what gloss has not already sent back can be scattered.
  float entering = 1.0 - max(dielectricShare.r, max(dielectricShare.g, dielectricShare.b));
  vec3 diffuse = surface.color * (1.0 - surface.metallic) * entering;
  vec3 total = share * reflectedLight(surface, toEye) * surface.occlusion;
#ifdef TRANSMISSION
  total += diffuse * passage.x * transmittedLight(surface, toEye);
  diffuse *= 1.0 - passage.x;
#endif
  total += diffuse * around * surface.occlusion;
#else
  vec4 reflectance = vec4(surface.specular, 1.0);
  vec3 diffuse = surface.color;
  vec3 total = diffuse * uAmbient * around * surface.occlusion;
#endif
#ifdef FINISH
  total = finishAmbient(total, surface, toEye, around);
#else
  total += surface.emissive;
#endif

  for (int i = 0; i < int(uCounts.x); i++) {
    Light light = uLights[i];
#ifdef AREA_LIGHTS
    if (light.position.w > 2.5) {
      float filled = formFactor(light, surface.normal);
      vec3 toHighlight = towardsHighlight(light, reflect(-toEye, surface.normal));
      float highlight = gloss(surface, toEye, toHighlight) * filled;
#ifndef PBR
      highlight *= (uShininess + 2.0) / 2.0;
#endif
      // However smooth, a mirror shows the light no brighter than it is.
      vec3 reflected = diffuse * filled + glossColor(reflectance, toEye, toHighlight) * (1.0 - exp(-highlight));
#ifdef FINISH
      float coatHighlight = 1.0 - exp(-coatGloss(toEye, toHighlight) * filled);
      reflected = finishDirect(reflected, surface.normal, toEye, toHighlight, filled, coatHighlight);
#endif
      total += light.color.rgb * reflected;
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
    vec3 highlight = glossColor(reflectance, toEye, toLight) * gloss(surface, toEye, toLight);
#ifdef PBR
    highlight *= slant;
#endif
    vec3 reflected = diffuse * slant + highlight;
#ifdef FINISH
    float coatHighlight = coatGloss(toEye, toLight) * max(dot(coatSurface.normal, toLight), 0.0);
    reflected = finishDirect(reflected, surface.normal, toEye, toLight, slant, coatHighlight);
#endif
    total += light.color.rgb * amount * reflected;
  }
  return total;
}
