// Lights, edges and their pairs, laid out as in src/frame/features/light.ts.
//
// A light looks out through the four sides of a square. In a side's own axes y points away from the light, and a ray
// is named by its slope x / y, from -1 to 1. For each ray the map of walls holds 1 / y of the nearest hit, its
// "nearness". Along a straight wall that is linear in the slope, so blending two rays gives the wall exactly.
uniform highp usampler2D uRecords;
uniform highp usampler2D uWalls;
uniform int uFirstLight;
// From the previous pose (0) to the current one (1).
uniform float uBlend;

uvec4 fetchWords(int texel) {
  return texelFetch(uRecords, ivec2(texel & 2047, texel >> 11), 0);
}

uvec4 lightWords(int slot, int part) {
  return fetchWords(uFirstLight + slot * 5 + part);
}

vec4 lightNumbers(int slot, int part) {
  return uintBitsToFloat(lightWords(slot, part));
}

// Exact for what stands still.
vec2 glide(vec2 now, vec2 before) {
  return now + (before - now) * (1.0 - uBlend);
}

vec2 lightPlace(int slot) {
  vec4 places = lightNumbers(slot, 0);
  return glide(places.xy, places.zw);
}

// Its radius and its angle.
vec2 lightReach(int slot) {
  vec4 both = lightNumbers(slot, 1);
  return glide(both.xz, both.yw);
}

struct Pair {
  int slot;
  int side;
  bool isRepeated;
  int edge;
};

Pair fetchPair(int at) {
  uint word = fetchWords(at >> 2)[at & 3];
  int low = int(word & 0xffffu);
  return Pair(low & ((1 << SIDE_SHIFT) - 1), (low >> SIDE_SHIFT) & 3, (low & REPEATED) != 0, int(word >> EDGE_SHIFT));
}

// Both ends, from a light's place.
vec4 edgeEnds(int edge, vec2 light) {
  vec4 now = uintBitsToFloat(fetchWords(edge)) - light.xyxy;
  vec4 before = uintBitsToFloat(fetchWords(edge + 1)) - light.xyxy;
  return vec4(glide(now.xy, before.xy), glide(now.zw, before.zw));
}

// Of two triangles.
vec2 quadCorner(int vertex) {
  int corner = vertex % 6 - (vertex % 6 > 2 ? 2 : 0);
  return vec2(corner & 1, corner >> 1);
}

float cross2(vec2 a, vec2 b) {
  return a.x * b.y - a.y * b.x;
}

int sideOf(vec2 point) {
  return abs(point.y) >= abs(point.x) ? (point.y >= 0.0 ? 0 : 2) : (point.x >= 0.0 ? 1 : 3);
}

vec2 toSide(vec2 point, int side) {
  vec2 turned = (side & 1) == 1 ? vec2(-point.y, point.x) : point;
  return (side & 2) == 2 ? -turned : turned;
}

vec2 fromSide(vec2 point, int side) {
  return toSide(point, (4 - side) & 3);
}

// What the rays on either hand of a point meet.
struct Hits {
  vec2 nearness;
  // How much light fades for each unit that it goes on in the wall.
  vec2 fading;
  // The angle at which the nearer hit's face runs, clockwise round the light, in the side's axes.
  float slant;
};

// Row 0 has where rays enter a wall, and row 1 where they leave one.
Hits hitsAround(int slot, int side, int row, float ray) {
  ivec2 texel = ivec2(min(int(ray), RAYS - 2), slot * 8 + side * 2 + row);
  uvec2 left = texelFetch(uWalls, texel, 0).xy;
  uvec2 right = texelFetch(uWalls, texel + ivec2(1, 0), 0).xy;
  vec4 halves = vec4(unpackHalf2x16(left.y), unpackHalf2x16(right.y));
  return Hits(uintBitsToFloat(uvec2(left.x, right.x)), halves.xz, left.x > right.x ? halves.y : halves.w);
}

float rayAt(float slope) {
  return (clamp(slope, -1.0, 1.0) + 1.0) * 0.5 * float(RAYS - 1);
}
