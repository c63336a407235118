struct Light {
  // w: the type, in the order of LIGHT_TYPES.
  vec4 position;
  // Where it shines; w: the range.
  vec4 direction;
  // w: the first shadow view, plus 64 times their number.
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
  // A texel's width, the view's layer, and the corner of its part of that.
  vec4 uShadowTexels[MAX_SHADOW_VIEWS];
  Light uLights[MAX_LIGHTS];
};

float fogAt(vec3 position) {
  float away = uEye.w > 0.5 ? length(position - uEye.xyz) : -dot(position, uEye.xyz);
  return clamp((away - uLook.x) / max(uLook.y - uLook.x, 1e-6), 0.0, 1.0) * uFogColor.a;
}
