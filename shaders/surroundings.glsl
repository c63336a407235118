const float PI = 3.14159265359;

uniform vec3 uSkyColors[3];
// 0 for no panorama, 1 for an ordinary image, 2 for linear light.
uniform int uPanoramaKind;
// In whole turns.
uniform float uSkyTurn;
uniform sampler2D uPanorama;
// As src/render/3d/environment.ts lays it out: levels of rising roughness, and a layer for matt surfaces.
uniform highp sampler2DArray uEnvironment;

vec2 panoramaPoint(vec3 direction) {
  float around = 0.5 + atan(direction.x, -direction.z + 1e-9) / (2.0 * PI);
  return vec2(fract(around + uSkyTurn), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

// The light that arrives from a direction. `level` blurs a panorama.
vec3 surroundings(vec3 direction, float level) {
  if (uPanoramaKind > 0) {
    vec4 texel = textureLod(uPanorama, panoramaPoint(direction), level);
    return uPanoramaKind > 1 ? texel.rgb : decodeColor(texel).rgb;
  }
  float height = abs(direction.y);
  // The ground begins just below the horizon, while the sky deepens slowly.
  return direction.y > 0.0
    ? mix(uSkyColors[1], uSkyColors[0], 1.0 - pow(1.0 - min(height, 0.9999), 3.0))
    : mix(uSkyColors[1], uSkyColors[2], smoothstep(0.0, 0.25, height));
}

// The panorama's level whose texels span so many radians.
float panoramaLevel(float angle) {
  return log2(max(angle * float(textureSize(uPanorama, 0).x) / (2.0 * PI), 1.0));
}

vec3 diffuseSurroundings(vec3 normal) {
  return textureLod(uEnvironment, vec3(panoramaPoint(normal), 1.0), 2.0).rgb;
}

vec3 reflectedSurroundings(vec3 direction, float roughness) {
  // A curved mirror squeezes much of the sky into a pixel, where a small sun would sparkle.
  float footprint = min(max(length(dFdx(direction)), length(dFdy(direction))) * 0.5, 0.1);
  float level = sqrt(roughness) * 6.0 - 2.0;
  vec3 blurred = textureLod(uEnvironment, vec3(panoramaPoint(direction), 0.0), max(level, 0.0)).rgb;
  if (level >= 0.0) return blurred;
  return mix(surroundings(direction, panoramaLevel(footprint)), blurred, roughness * roughness * 81.0);
}
