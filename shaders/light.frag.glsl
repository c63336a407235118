// Follows light-records.glsl.
uniform highp usampler2D uCorners;
uniform sampler2D uNormals;
uniform bool uHasNormals;

in vec2 vPoint;
flat in vec4 vLight;
flat in vec4 vColor;
flat in vec4 vShape;
flat in ivec2 vShadows;

out vec4 fragment;

const float PI = 3.14159265;

float withinCone() {
  if (vShape.x > PI - 1e-4) return 1.0;
  float aside = abs(mod(atan(vPoint.y, vPoint.x) - vLight.w + PI, 2.0 * PI) - PI);
  return smoothstep(0.0, max(vShape.x * vShape.y, 1e-5), vShape.x - aside);
}

// Corners only ever take light away, on the lit side of their shadows. So softness lets nothing through a wall.
// `inward` points into the face that the point lies on, and is 0 in the open.
float pastCorners(vec2 point, vec2 inward, int sector) {
  uvec4 corners = texelFetch(uCorners, ivec2(sector, vShadows.x), 0);
  float share = 1.0;
  for (int i = 0; i < 4 && corners[i] != 0u; i++) {
    vec2 corner = edgeEnds(int(corners[i]) - 1, vLight.xy).xy;
    vec2 onward = point - corner;
    // A face is not shaded by its own corners, nor by any behind it.
    bool isBehindFace = inward != vec2(0.0) && dot(onward, inward) < 0.02 * length(onward);
    if (dot(onward, corner) <= 0.0 || isBehindFace) continue;
    // By how much the line from the point through the corner misses the light's middle.
    float miss = abs(cross2(corner, onward)) / length(onward);
    share = min(share, miss / min(vShape.w, length(corner)));
  }
  return smoothstep(0.0, 1.0, share);
}

float pastWalls() {
  int side = sideOf(vPoint);
  vec2 point = toSide(vPoint, side);
  if (vShadows.y == 0 || point.y <= 0.0) return 1.0;
  float ray = rayAt(point.x / point.y);
  float between = ray - min(floor(ray), float(RAYS - 2));
  vec2 exits = hitsAround(vShadows.x, side, 1, ray).nearness;
  if (mix(exits.x, exits.y, between) * point.y >= 1.0) return 0.0;

  Hits entries = hitsAround(vShadows.x, side, 0, ray);
  // The share of the way here that lies in the open.
  float open = 1.0 / max(mix(entries.nearness.x, entries.nearness.y, between) * point.y, 1.0);
  float sunk = min((1.0 - open) * length(point) * mix(entries.fading.x, entries.fading.y, between), 1.0);
  vec2 inward = open < 1.0 ? fromSide(vec2(-sin(entries.slant), cos(entries.slant)), side) : vec2(0.0);
  int sector = side * SECTORS + min(int(ray * float(SECTORS) / float(RAYS - 1)), SECTORS - 1);
  return (1.0 - smoothstep(0.0, 1.0, sunk * sunk)) * pastCorners(vPoint * open, inward, sector);
}

// 1 for a flat surface, so that a normal map changes the relief and not the brightness.
float onRelief(vec2 right, vec2 up) {
  vec2 tilt = (texelFetch(uNormals, ivec2(gl_FragCoord.xy), 0).xy * 255.0 - 128.0) / 127.0;
  vec2 across = normalize(right) * tilt.x + normalize(up) * tilt.y;
  float upright = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
  return clamp(upright - dot(across, vPoint) / max(vColor.w, 1e-3), 0.0, 2.0);
}

void main() {
  // Derivatives are defined only outside branches.
  vec2 right = dFdx(vPoint);
  vec2 up = dFdy(vPoint);
  float left = 1.0 - dot(vPoint, vPoint) / (vLight.z * vLight.z);
  float strength = left > 0.0 ? pow(left, vShape.z) * withinCone() : 0.0;
  if (strength > 0.0) strength *= pastWalls();
  if (strength > 0.0 && uHasNormals) strength *= onRelief(right, up);
  fragment = vec4(vColor.rgb * strength * 0.5, 0.0);
}
