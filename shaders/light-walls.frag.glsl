flat in vec4 vEnds;
flat in vec4 vRays;
flat in vec2 vSizes;

out uvec4 fragment;

// How far along the ray light goes on inside the wall. It lights an even band along the face, which ends with the
// face. Near a corner it goes only the wall's depth, so that the two faces agree.
float reachInWall(vec2 hit, vec2 along) {
  vec2 ray = normalize(hit);
  vec2 toEnds = vec2(distance(hit, vEnds.xy), distance(hit, vEnds.zw));
  if (dot(ray, along) < 0.0) toEnds = toEnds.yx;
  float depth = vSizes.x;
  float facing = max(abs(ray.x * along.y - ray.y * along.x), 1e-3);
  // Short faces get little more, so that a circle shows no facets.
  float isLong = smoothstep(0.0, 2.0, (toEnds.x + toEnds.y) / max(depth, 1e-6));
  return min(depth / facing, depth + min(4.0 * toEnds.x, toEnds.y) * isLong);
}

void main() {
  float ray = floor(gl_FragCoord.x);
  float nearness = mix(vRays.z, vRays.w, clamp((ray - vRays.x) / max(vRays.y - vRays.x, 1e-6), 0.0, 1.0));
  // An end that lies between two rays is given to both.
  if (ray < vRays.x + 1.0) nearness = max(nearness, vRays.z);
  if (ray > vRays.y - 1.0) nearness = max(nearness, vRays.w);
  nearness = max(nearness, 1e-12);
  vec2 hit = vec2(ray * 2.0 / float(RAYS - 1) - 1.0, 1.0) / nearness;
  vec2 along = normalize(vEnds.zw - vEnds.xy);
  float fading = 1.0 / max(reachInWall(hit, along), 1e-4);
  fragment = uvec4(floatBitsToUint(nearness), packHalf2x16(vec2(fading, atan(along.y, along.x))), 0u, 0u);
  gl_FragDepth = 1.0 / (1.0 + nearness * vSizes.y);
}
