const float PI = 3.14159265359;

uniform vec3 uSkyColors[3];
uniform bool uHasPanorama;
uniform sampler2D uPanorama;

vec2 panoramaPoint(vec3 direction) {
  return vec2(0.5 + atan(direction.x, -direction.z + 1e-9) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

// The light that arrives from a direction. `level` blurs a panorama.
vec3 surroundings(vec3 direction, float level) {
  if (uHasPanorama) return decodeColor(textureLod(uPanorama, panoramaPoint(direction), level)).rgb;
  float height = abs(direction.y);
  // The ground begins just below the horizon, while the sky deepens slowly.
  return direction.y > 0.0
    ? mix(uSkyColors[1], uSkyColors[0], 1.0 - pow(1.0 - min(height, 0.9999), 3.0))
    : mix(uSkyColors[1], uSkyColors[2], smoothstep(0.0, 0.25, height));
}
