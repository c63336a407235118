// How much of each light reaches a point. 1 is what makes a white matt surface white.
uniform highp sampler2DArrayShadow uShadowMaps;

#ifdef SHADOWS
float visibility(Light light, vec3 normal, vec3 toLight) {
  int first = int(light.color.w) & 63;
  int last = first + (int(light.color.w) >> 6);
  float cosine = clamp(dot(normal, toLight), 0.0, 1.0);
  // The filter compares with texels up to two away, where a slanted surface is nearer to the light.
  // Moving out along the normal clears them all without detaching the shadow as a depth bias would.
  vec3 clearance = normal * (0.3 + 2.0 * sqrt(1.0 - cosine * cosine)) + toLight * 0.3;
  vec3 fromLight = vPosition - light.position.xyz;
  bool isPoint = light.position.w == 1.0;
  float reach = isPoint ? length(fromLight) : light.position.w > 0.5 ? dot(fromLight, light.direction.xyz) : 1.0;
  // A point light's six views each have a quarter of a map.
  float side = isPoint ? 0.5 : 1.0;
  for (int view = first; view < last; view++) {
    vec4 place = uShadowTexels[view];
    vec4 clip = uShadowMatrices[view] * vec4(vPosition + clearance * place.x * reach, 1.0);
    vec3 point = clip.xyz / clip.w;
    if (clip.w <= 0.0 || max(abs(point.x), abs(point.y)) > 1.0 - 4.0 / (uCounts.y * side)) continue;
    point = point * 0.5 + 0.5;
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
      vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) * 1.2 / uCounts.y;
      vec4 lookup = vec4(point.xy * side + place.zw + offset, place.y, min(point.z, 0.99999));
      lit += textureGrad(uShadowMaps, lookup, vec2(0.0), vec2(0.0));
    }
    return lit / 4.0;
  }
  return 1.0;
}
#endif

// For all but area lights; the surface's own slant is left to the caller.
float arriving(Light light, out vec3 toLight) {
  toLight = -light.direction.xyz;
  if (light.position.w < 0.5) return 1.0;
  vec3 offset = light.position.xyz - vPosition;
  float away = max(length(offset), 1e-6);
  toLight = offset / away;
  float amount = 1.0 / max(dot(light.falloff.xyz, vec3(1.0, away, away * away)), 1e-6);
  if (light.direction.w > 0.0) amount *= clamp(1.0 - pow(away / light.direction.w, 4.0), 0.0, 1.0);
  if (light.position.w < 1.5) return amount;
  float inside = (dot(-toLight, light.direction.xyz) - light.shape.y) / max(light.shape.x - light.shape.y, 1e-5);
  return amount * smoothstep(0.0, 1.0, inside);
}

#ifdef AREA_LIGHTS
float edgeShare(vec3 from, vec3 to, vec3 normal) {
  vec3 across = cross(from, to);
  float size = length(across);
  return size > 1e-12 ? atan(size, dot(from, to)) * dot(across, normal) / size : 0.0;
}

// The share of a surface's sky that the rectangle fills, weighted by slant: Lambert's sum over the edges of
// the part above the horizon.
float formFactor(Light light, vec3 normal) {
  vec3 center = light.position.xyz - vPosition;
  if (dot(center, light.direction.xyz) >= 0.0) return 0.0;
  vec3 right = light.falloff.xyz * light.shape.x;
  vec3 up = cross(light.falloff.xyz, light.direction.xyz) * light.shape.y;
  vec3 corners[4] = vec3[](center - right - up, center + right - up, center + right + up, center - right + up);
  vec3 setting = vec3(0.0);
  vec3 rising = vec3(0.0);
  float sum = 0.0;
  for (int i = 0; i < 4; i++) {
    vec3 from = corners[i];
    vec3 to = corners[(i + 1) & 3];
    float fromHeight = dot(from, normal);
    float toHeight = dot(to, normal);
    if (fromHeight <= 0.0 && toHeight <= 0.0) continue;
    if (fromHeight <= 0.0) from = rising = mix(from, to, fromHeight / (fromHeight - toHeight));
    else if (toHeight <= 0.0) to = setting = mix(from, to, fromHeight / (fromHeight - toHeight));
    sum += edgeShare(from, to, normal);
  }
  return abs(sum + edgeShare(setting, rising, normal)) / (2.0 * PI);
}

// The direction to the point of the rectangle that lies nearest to a mirror's line of sight.
vec3 towardsHighlight(Light light, vec3 mirrored) {
  vec3 center = light.position.xyz - vPosition;
  vec3 right = light.falloff.xyz;
  vec3 up = cross(right, light.direction.xyz);
  vec3 hit = mirrored * dot(center, light.direction.xyz) / min(dot(mirrored, light.direction.xyz), -0.05) - center;
  vec2 within = clamp(vec2(dot(hit, right), dot(hit, up)), -light.shape.xy, light.shape.xy);
  return normalize(center + right * within.x + up * within.y);
}
#endif
