// Follows light-records.glsl. For each pair, it covers the rays that meet the edge.
uniform int uFirstPair;
uniform float uRows;

// The edge's ends, in the side's axes.
flat out vec4 vEnds;
// The first ray that meets it and the last, and their nearness.
flat out vec4 vRays;
// The edge's depth, and the light's radius.
flat out vec2 vSizes;

void main() {
  Pair pair = fetchPair(uFirstPair + gl_VertexID / 6);
  float radius = max(lightReach(pair.slot).x, 1e-6);
  vec2 light = lightPlace(pair.slot);
  vec4 ends = edgeEnds(pair.edge, light);
  vec2 a = toSide(ends.xy, pair.side);
  vec2 b = toSide(ends.zw, pair.side);

  vec2 inward = vec2(a.y - b.y, b.x - a.x) / max(distance(a, b), 1e-20);
  vec2 nearerEnd = dot(a, a) < dot(b, b) ? a : b;
  float gap = dot(inward, nearerEnd);
  // A light that lies on the edge's line, as far as floats can tell, counts as outside the wall.
  bool leaves = gap < -3e-7 * (length(nearerEnd) + length(light));
  // An edge that all but touches the light is moved off a little, on the side where it is.
  float wanted = max(abs(gap), radius * 2e-6) * (leaves ? -1.0 : 1.0);
  a += inward * (wanted - gap);
  b += inward * (wanted - gap);
  gap = wanted;
  vEnds = leaves ? vec4(b, a) : vec4(a, b);
  a = vEnds.xy;
  b = vEnds.zw;

  // From a to b is now clockwise. An end may lie within the side, or beyond its left or right border.
  bool cutLeft = a.y + a.x < 0.0;
  bool cutRight = b.y - b.x < 0.0;
  bool startsBeforeRight = a.y - a.x >= 0.0;
  bool endsAfterLeft = b.y + b.x >= 0.0;
  bool isSeen = (cutLeft ? endsAfterLeft : startsBeforeRight && a.y > 0.0) &&
    (cutRight ? startsBeforeRight : endsAfterLeft && b.y > 0.0);
  vec2 first = cutLeft ? vec2(-1.0, (inward.y - inward.x) / gap) : vec2(a.x, 1.0) / a.y;
  vec2 last = cutRight ? vec2(1.0, (inward.y + inward.x) / gap) : vec2(b.x, 1.0) / b.y;
  vRays = vec4(rayAt(first.x), rayAt(last.x), first.y, last.y);
  vSizes = vec2(uintBitsToFloat(fetchWords(pair.edge + 2).x), radius);

  // The rays just beyond both ends are taken too, so that no light slips between two edges or past a thin one.
  float from = floor(min(vRays.x, vRays.y));
  float to = ceil(max(vRays.x, vRays.y)) + 1.0;
  vec2 corner = quadCorner(gl_VertexID);
  vec2 texel = vec2(mix(from, to, corner.x), float(pair.slot * 8 + pair.side * 2 + int(leaves)) + corner.y);
  gl_Position = isSeen ? vec4(texel / vec2(RAYS, uRows) * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
