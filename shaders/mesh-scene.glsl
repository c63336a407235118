struct Light {
  // w: the type, in the order of LIGHT_TYPES.
  vec4 position;
  // Where it shines; w: the range.
  vec4 direction;
  // w: the first shadow view, plus 16 times their number.
  vec4 color;
  // Constant, linear and quadratic; or an area light's own x axis.
  vec4 falloff;
  // A spot's inner and outer cosines, or an area light's half size.
  vec4 shape;
};

// Filled by src/render/3d/scene-block.ts. Positions count from the pass's origin.
layout(std140) uniform Scene {
  // The camera's position with w = 1, or for a parallel view the direction to it with w = 0.
  vec4 uEye;
  // w: the environment's intensity.
  vec4 uAmbientLight;
  // sRGB; w: the most that it hides.
  vec4 uFogColor;
  // The fog's near and far, the exposure, and the tone curve in the order of TONE_CURVES.
  vec4 uLook;
  // x: the number of lights; y: a shadow map's size.
  vec4 uCounts;
  mat4 uShadowMatrices[MAX_SHADOW_VIEWS];
  vec4 uShadowTexels[MAX_SHADOW_VIEWS];
  Light uLights[MAX_LIGHTS];
};

vec3 toneMap(vec3 light) {
  light = max(light * uLook.z, 0.0);
  if (uLook.w > 1.5) return light;
  // A rational fit to the ACES curve.
  if (uLook.w > 0.5) return light * (0.9036 * light + 0.018) / (light * (0.8748 * light + 0.354) + 0.14);
  // Below the knee nothing changes. Above it the peak eases towards 1, and the excess whitens the colour.
  const float KNEE = 0.75;
  float peak = max(light.r, max(light.g, light.b));
  if (peak <= KNEE) return light;
  float eased = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  float excess = 0.15 * (peak - eased);
  return mix(light * eased / peak, vec3(eased), excess / (1.0 + excess));
}

// In sRGB, so that the far distance has exactly the fog's colour.
vec3 applyFog(vec3 srgb, vec3 position) {
  float away = uEye.w > 0.5 ? length(position - uEye.xyz) : -dot(position, uEye.xyz);
  return mix(srgb, uFogColor.rgb, clamp((away - uLook.x) / max(uLook.y - uLook.x, 1e-6), 0.0, 1.0) * uFogColor.a);
}
