// The KHR_materials extensions of glTF: ior and specular, sheen, clearcoat, and transmission with volume.
// The index of refraction, and the specular intensity.
uniform vec2 uDielectric;
uniform vec3 uSpecularColor;
// Its strength, its roughness and its normal map's scale.
uniform vec3 uClearcoat;
// w: its roughness.
uniform vec4 uSheen;
// The share that passes, and the thickness.
uniform vec2 uTransmission;
// w: the distance over which light takes on that colour, or 0 for none.
uniform vec4 uAttenuation;

// A dielectric's reflectance head on, and in w at a grazing angle.
vec4 dielectricGloss;
vec4 sheenLayer;
// The share of light from all around that the sheen sends to the eye.
float sheenShare;
Surface coatSurface;
float coatStrength;
float coatShare;
vec2 passage;

// `normal` is the geometry's own: a coat lies smooth over a bumpy base.
void readFinish(vec3 normal, Surface surface, vec3 toEye) {
  float intensity = uDielectric.y;
  vec3 tint = uSpecularColor;
#ifdef SPECULAR_INTENSITY_MAP
  intensity *= readMap(uMaps[SPECULAR_INTENSITY_MAP], SPECULAR_INTENSITY_MAP).a;
#endif
#ifdef SPECULAR_COLOR_MAP
  tint *= readColorMap(uMaps[SPECULAR_COLOR_MAP], SPECULAR_COLOR_MAP).rgb;
#endif
  float ratio = (uDielectric.x - 1.0) / (uDielectric.x + 1.0);
  dielectricGloss = vec4(min(ratio * ratio * tint, 1.0), 1.0) * intensity;

#ifdef SHEEN
  sheenLayer = uSheen;
#ifdef SHEEN_COLOR_MAP
  sheenLayer.rgb *= readColorMap(uMaps[SHEEN_COLOR_MAP], SHEEN_COLOR_MAP).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
  sheenLayer.w *= readMap(uMaps[SHEEN_ROUGHNESS_MAP], SHEEN_ROUGHNESS_MAP).a;
#endif
  float rough = sheenLayer.w = clamp(sheenLayer.w, 0.07, 1.0);
  float facing = clamp(dot(surface.normal, toEye), 0.0, 1.0);
  // A least-squares fit to the integral of sheenLobe over the hemisphere.
  sheenShare = exp(facing * (2.444 * rough - 3.529 + (0.267 * facing - 0.597) / rough) - 0.142 * rough - 0.036);
#endif

#ifdef CLEARCOAT
  coatStrength = uClearcoat.x;
  coatSurface = surface;
  coatSurface.normal = normal;
  coatSurface.roughness = uClearcoat.y;
#ifdef CLEARCOAT_MAP
  coatStrength *= readMap(uMaps[CLEARCOAT_MAP], CLEARCOAT_MAP).r;
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
  coatSurface.roughness *= readMap(uMaps[CLEARCOAT_ROUGHNESS_MAP], CLEARCOAT_ROUGHNESS_MAP).g;
#endif
#ifdef CLEARCOAT_NORMAL_MAP
  coatSurface.normal = applyNormalMap(normal, uMaps[CLEARCOAT_NORMAL_MAP], CLEARCOAT_NORMAL_MAP, uClearcoat.z);
#endif
  coatShare = coatStrength * mix(0.04, 1.0, pow(clamp(1.0 - dot(coatSurface.normal, toEye), 1e-6, 1.0), 5.0));
#endif

  passage = uTransmission;
#ifdef TRANSMISSION_MAP
  passage.x *= readMap(uMaps[TRANSMISSION_MAP], TRANSMISSION_MAP).r;
#endif
#ifdef THICKNESS_MAP
  passage.y *= readMap(uMaps[THICKNESS_MAP], THICKNESS_MAP).g;
#endif
}

#ifdef SHEEN
float sheenCurve(float x) {
  float smoothness = 1.0 - sheenLayer.w * sheenLayer.w;
  smoothness *= smoothness;
  vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.9776), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
  return fit.x / (1.0 + fit.y * pow(max(x, 1e-6), fit.z)) + fit.w * x + mix(-4.32054, -4.85967, smoothness);
}

// How much the fibres hide each other from a direction.
float sheenMasking(float facing) {
  return exp(facing < 0.5 ? sheenCurve(facing) : 2.0 * sheenCurve(0.5) - sheenCurve(1.0 - facing));
}

// The "Charlie" distribution and its visibility, times π as the lights' unit asks.
float sheenLobe(vec3 normal, vec3 toEye, vec3 toLight) {
  float power = 1.0 / (sheenLayer.w * sheenLayer.w);
  float facingEye = clamp(dot(normal, toEye), 1e-3, 1.0);
  float facingLight = clamp(dot(normal, toLight), 1e-3, 1.0);
  float sine = max(length(cross(normal, normalize(toEye + toLight))), 1e-4);
  float masking = 1.0 + sheenMasking(facingEye) + sheenMasking(facingLight);
  return (2.0 + power) * pow(sine, power) / (8.0 * masking * facingEye * facingLight);
}
#endif

// What gets out from under the sheen.
float belowSheen() {
  return 1.0 - max(sheenLayer.r, max(sheenLayer.g, sheenLayer.b)) * sheenShare;
}

float coatGloss(vec3 toEye, vec3 toLight) {
#ifdef CLEARCOAT
  return gloss(coatSurface, toEye, toLight);
#else
  return 0.0;
#endif
}

// Lays sheen and coat over what the base reflects of one light of strength 1.
vec3 finishDirect(vec3 base, vec3 normal, vec3 toEye, vec3 toLight, float slant, float coatHighlight) {
#ifdef SHEEN
  base = base * belowSheen() + sheenLayer.rgb * sheenLobe(normal, toEye, toLight) * slant;
#endif
#ifdef CLEARCOAT
  base = mix(base, vec3(coatHighlight), coatShare);
#endif
  return base;
}

// The same for the light from all around, of which a matt surface gets `around`.
vec3 finishAmbient(vec3 base, Surface surface, vec3 toEye, vec3 around) {
#ifdef SHEEN
  base = base * belowSheen() + sheenLayer.rgb * sheenShare * around * surface.occlusion;
#endif
  base += surface.emissive;
#ifdef CLEARCOAT
  vec3 share = coatStrength * glossShare(coatSurface, toEye, vec4(0.04, 0.04, 0.04, 1.0));
  base = base * (1.0 - coatShare) + share * reflectedLight(coatSurface, toEye) * surface.occlusion;
#endif
  return base;
}

#ifdef TRANSMISSION
uniform sampler2D uBackdrop;
uniform mat4 uViewProjection;
flat in mat3 vAxes;

// The light that comes through from behind.
vec3 transmittedLight(Surface surface, vec3 toEye) {
  // An index of 0 stands for infinity.
  vec3 path = refract(-toEye, surface.normal, uDielectric.x > 0.0 ? 1.0 / uDielectric.x : 0.0);
  // The thickness grows with the mesh's scale along the way.
  path *= passage.y * length(path * vAxes);
  vec4 clip = uViewProjection * vec4(vPosition + path, 1.0);
  vec2 point = clip.xy / clip.w * 0.5 + 0.5;
  vec2 size = vec2(textureSize(uBackdrop, 0));
  // What does not bend light cannot scatter it either.
  float level = log2(size.x) * surface.roughness * clamp(uDielectric.x * 2.0 - 2.0, 0.0, 1.0);
  // Four taps hide the squares of the coarse levels.
  vec2 reach = min(exp2(level) - 1.0, size.y) / size * 0.5;
  vec3 light = vec3(0.0);
  for (int tap = 0; tap < 4; tap++)
    light += textureLod(uBackdrop, point + (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) * reach, level).rgb;
  if (uAttenuation.w > 0.0) light *= pow(max(uAttenuation.rgb, 1e-6), vec3(length(path) / uAttenuation.w));
  // The backdrop is already exposed.
  return light / (4.0 * max(uLook.z, 1e-6));
}
#endif
