// Follows light-records.glsl. For one light and one sector, it lists the four corners whose soft shadows matter most.
// Each is the first texel of the edge that begins there, plus one.
uniform int uLights;

out uvec4 fragment;

bool isSeen(int slot, vec2 corner) {
  int side = sideOf(corner);
  vec2 point = toSide(corner, side);
  // The rays next to a corner have its own nearness, so ask those beyond them.
  float ray = rayAt(point.x / point.y);
  float left = hitsAround(slot, side, 0, max(ray - 1.0, 0.0)).nearness.x;
  float right = hitsAround(slot, side, 0, ray + 1.0).nearness.y;
  return min(left, right) * point.y <= 1.001;
}

void main() {
  // A GPU shades pixels in squares of four, so it may also run the row past the last, which has no record to end its loop.
  int slot = min(int(gl_FragCoord.y), uLights - 1);
  int sector = int(gl_FragCoord.x);
  float slope = (float(sector % SECTORS) + 0.5) * 2.0 / float(SECTORS) - 1.0;
  vec2 middle = fromSide(normalize(vec2(slope, 1.0)), sector / SECTORS);
  vec2 light = lightPlace(slot);
  float softness = lightNumbers(slot, 3).w;
  ivec2 pairs = ivec2(lightWords(slot, 4).xy);

  // In ascending order: how much light each corner leaves to the sector, at the least.
  vec4 shares = vec4(1.0);
  uvec4 corners = uvec4(0u);
  for (int i = 0; i < (softness > 0.0 ? pairs.y : 0); i++) {
    Pair pair = fetchPair(pairs.x + i);
    if (pair.isRepeated) continue;
    vec2 corner = edgeEnds(pair.edge, light).xy;
    float away = length(corner);
    float slack = away * 1.05 / float(SECTORS);
    float share = (abs(cross2(corner, middle)) - slack) / max(min(softness, away), 1e-9);
    if (share >= shares.w || dot(corner, middle) <= -slack || !isSeen(slot, corner)) continue;
    shares.w = share;
    corners.w = uint(pair.edge + 1);
    if (share < shares.z) { shares.zw = shares.wz; corners.zw = corners.wz; }
    if (share < shares.y) { shares.yz = shares.zy; corners.yz = corners.zy; }
    if (share < shares.x) { shares.xy = shares.yx; corners.xy = corners.yx; }
  }
  fragment = corners;
}
