// Each vertex fetches its quad's record, laid out as in src/frame/quads.ts.
uniform highp usampler2D uRecords;
uniform int uFirstRecord;
// From the previous pose (0) to the current one (1).
uniform float uBlend;
// Counts from uOrigin, which keeps the matrix's numbers small far from the world's origin.
uniform mat4 uViewProjection;
uniform vec3 uOrigin;
uniform vec2 uPictureSize;
uniform bool uSnapToPixels;
// Where z only orders things, it must not clip them.
uniform bool uClampDepth;
uniform uvec4 uTextureIds[4];
// Width, height and the highest mipmap level, by slot.
uniform vec3 uTextureSizes[SLOTS];

// Texels for a sprite or glyph, half heights for a shape, distances to three edges for a fan.
out vec3 vPoint;
flat out vec4 vColor;
flat out vec4 vSecondColor;
// A region's bounds; or a shape's half width, half height, radius and outline.
flat out vec4 vParameters;
flat out vec3 vTextureSize;
flat out uint vFlags;
flat out int vSlot;

const float UNBOUNDED = 1e9;

uvec4 fetch(int record, int part) {
  return texelFetch(uRecords, ivec2((record & 511) * 4 + part, record >> 9), 0);
}

vec2 halves(uint word) {
  return vec2(word & 0xffffu, word >> 16);
}

vec4 unpackColor(uint word) {
  return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

// A GPU's own sin and cos may be off in the fourth digit, which opens cracks between turned tiles.
vec2 direction(float turns) {
  float quarters = floor(turns * 4.0 + 0.5);
  float x = (turns - quarters * 0.25) * 6.283185307;
  float x2 = x * x;
  vec2 d = vec2(
    1.0 + x2 * (-0.5 + x2 * (0.04166667 + x2 * (-0.001388889 + x2 * 0.0000248))),
    x * (1.0 + x2 * (-0.16666667 + x2 * (0.008333333 - x2 * 0.000198413))));
  int quarter = int(quarters);
  d = (quarter & 1) == 1 ? vec2(-d.y, d.x) : d;
  return (quarter & 2) == 2 ? -d : d;
}

// The quad's place in the world, in units of its own width and height.
struct Placement {
  vec3 origin;
  vec3 right;
  vec3 up;
  // Taken off last for sprites, so that neighbouring tiles round their shared corners alike.
  vec3 eye;
};

Placement place(uvec4 positions, uvec4 sizes, float z, float previousZ) {
  vec4 xy = uintBitsToFloat(positions);
  vec3 previous = vec3(xy.zw, previousZ);
  vec2 size = uintBitsToFloat(sizes.xy) * (1.0 + (unpackHalf2x16(sizes.w) - 1.0) * (1.0 - uBlend));
  // The difference of two 16-bit angles, read as signed, is the short way round.
  float turned = float(int((sizes.z - (sizes.z >> 16)) << 16) >> 16);
  vec2 d = direction((float(sizes.z >> 16) + turned * uBlend) / 65536.0);
  vec3 origin = vec3(xy.xy, z) + (previous - vec3(xy.xy, z)) * (1.0 - uBlend);
  return Placement(origin, vec3(d * size.x, 0.0), vec3(vec2(-d.y, d.x) * size.y, 0.0), uOrigin);
}

vec4 project(Placement quad, vec2 point) {
  return uViewProjection * vec4((quad.origin + (quad.right * point.x + quad.up * point.y)) - quad.eye, 1.0);
}

int findSlot(uint texture) {
#if SLOTS > 1
  vec4 found = vec4(0.0);
  for (int i = 0; i < (SLOTS + 3) / 4; i++) {
    found += vec4(equal(uTextureIds[i], uvec4(texture))) * (vec4(0, 1, 2, 3) + float(i * 4));
  }
  return int(dot(found, vec4(1.0)) + 0.5);
#else
  return 0;
#endif
}

void mapRegion(vec4 region, vec2 corner, uint meta) {
  vSlot = findSlot(meta >> 16);
  vTextureSize = uTextureSizes[vSlot];
  // Texels count down from the top.
  vec2 along = vec2((meta & FLAG_FLIP_X) != 0u ? 1.0 - corner.x : corner.x, (meta & FLAG_FLIP_Y) != 0u ? corner.y : 1.0 - corner.y);
  vPoint = vec3(region.xy + region.zw * along, 0.0);

  // A part of an atlas must not show its neighbours. A region that leaves the image is meant to wrap.
  vec2 low = floor(min(region.xy, region.xy + region.zw));
  vec2 high = ceil(max(region.xy, region.xy + region.zw));
  vec2 bounded = step(0.0, low) * step(high, vTextureSize.xy) * step(high - low + 0.5, vTextureSize.xy);
  bvec2 isPart = greaterThan(bounded, vec2(0.5));
  vParameters = vec4(mix(vec2(-UNBOUNDED), low, isPart), mix(vec2(UNBOUNDED), high, isPart));
  // Above this level, no texel lies wholly within the region.
  vec2 extent = vParameters.zw - vParameters.xy;
  vTextureSize.z = clamp(floor(log2(min(extent.x, extent.y) + 0.5)) - 1.0, 0.0, vTextureSize.z);
}

#ifndef SPRITES_ONLY
// Turns a quad out of its plane by the blend of two packed quaternions.
Placement turn(Placement quad, uvec4 rotations) {
  vec4 now = vec4(unpackSnorm2x16(rotations.x), unpackSnorm2x16(rotations.y));
  vec4 before = vec4(unpackSnorm2x16(rotations.z), unpackSnorm2x16(rotations.w));
  vec4 q = blendRotations(before, now, uBlend);
  return Placement(quad.origin, rotate(q, quad.right), rotate(q, quad.up), quad.eye);
}

// How much of the quad's width and height one pixel covers at a point: the room that anti-aliasing needs.
vec2 pixelSize(Placement quad, vec2 point) {
  vec4 at = project(quad, point);
  vec4 right = uViewProjection * vec4(quad.right, 0.0);
  vec4 up = uViewProjection * vec4(quad.up, 0.0);
  vec2 toPixels = 0.5 * uPictureSize / (at.w * at.w);
  vec2 pixels = vec2(
    length((right.xy * at.w - at.xy * right.w) * toPixels),
    length((up.xy * at.w - at.xy * up.w) * toPixels));
  return at.w > 0.0 ? 1.0 / max(pixels, 1e-3) : vec2(0.0);
}

// Positive on the side of the polygon's middle, which is the origin.
float distanceToEdge(vec2 point, vec2 from, vec2 to) {
  vec2 normal = normalize(vec2(to.y - from.y, from.x - to.x));
  return dot(normal, from - point) * sign(dot(normal, from));
}
#endif

void main() {
#ifdef USER_SHADER
  int record = uFirstRecord + (gl_VertexID >> 2) * 2;
#else
  int record = uFirstRecord + (gl_VertexID >> 2);
#endif
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  uvec4 sizes = fetch(record, 1);
  uvec4 placing = fetch(record, 2);
  uvec4 paint = fetch(record, 3);
  uint meta = placing.w;
  vec3 zAndCenter = uintBitsToFloat(placing.xyz);
  vec2 center = zAndCenter.yz;
  vec2 point = center + corner - 0.5;
  vec4 region = vec4(halves(paint.z), halves(paint.w));
  vFlags = meta;
  vColor = unpackColor(paint.x);
  vSecondColor = unpackColor(paint.y);

#ifdef SPRITES_ONLY
  Placement quad = place(fetch(record, 0), sizes, zAndCenter.x, zAndCenter.x);
  mapRegion(region, corner, meta);
  bool snaps = uSnapToPixels;
#else
  uint kind = meta & KIND_MASK;
  vec4 extraVector = vec4(0.0);
  uvec4 rotations = uvec4(0u);
  vec3 extra = vec3(zAndCenter.x, 0.0, 0.0);
  if ((meta & FLAG_EXTRA) != 0u) {
    extraVector = uintBitsToFloat(fetch(record + 1, 0));
    rotations = fetch(record + 1, 1);
    extra = uintBitsToFloat(fetch(record + 1, 2).xyz);
  }
  Placement quad = place(fetch(record, 0), sizes, zAndCenter.x, extra.x);
  if ((rotations.x | rotations.y) != 0u) quad = turn(quad, rotations);
  bool snaps = uSnapToPixels && kind != KIND_FAN;
  if (kind != KIND_SPRITE) quad = Placement(quad.origin - uOrigin, quad.right, quad.up, vec3(0.0));
  vSlot = 0;
  vTextureSize = vec3(1.0, 1.0, 0.0);

  if (kind == KIND_SHAPE) {
    vec2 size = abs(uintBitsToFloat(sizes.xy));
    vec2 halfSize = vec2(size.x / size.y / unpackHalf2x16(meta).y, 1.0);
    point += (corner * 2.0 - 1.0) * pixelSize(quad, point);
    vPoint = vec3((point - center) * 2.0 * halfSize, 0.0);
    vParameters = vec4(halfSize, uintBitsToFloat(paint.zw));
  } else if (kind == KIND_FAN) {
    vec2 from = center;
    vec2 to = uintBitsToFloat(paint.zw);
    // Every triangle grows by the same factor, so that neighbours still share their inner edges.
    vec2 margin = pixelSize(quad, extra.yz);
    point = corner.y > 0.5 ? to : corner.x > 0.5 ? from : vec2(0.0);
    point *= 1.0 + max(margin.x, margin.y);
    vPoint = vec3(
      distanceToEdge(point, extraVector.xy, from),
      distanceToEdge(point, from, to),
      distanceToEdge(point, to, extraVector.zw));
    vParameters = vec4(0.0, 0.0, 0.0, uintBitsToFloat(fetch(record + 1, 3).x));
    point += extra.yz;
  } else {
    if ((meta & FLAG_FLOAT_REGION) != 0u) region = extraVector;
    mapRegion(region, corner, meta);
  }
#ifdef USER_SHADER
  hookVertex(record, quad, point, kind == KIND_FAN ? (point - extra.yz) * 0.5 : point - center, region);
#endif
#endif

  gl_Position = project(quad, point);
  if (snaps) {
    // The odd fraction keeps the common exact halves away from where rounding errors would decide.
    // Letters of a smooth font keep their spacing by moving together, with their entity's origin.
    bool withOrigin = (meta & (KIND_MASK | FLAG_PIXEL_GLYPH)) == KIND_GLYPH;
    // Pieces that meet, such as tiles, snap each corner by itself, so that no crack opens between them.
    bool byCorner = (meta & (KIND_MASK | FLAG_JOINED)) == (KIND_SPRITE | FLAG_JOINED);
    vec2 pixel = (project(quad, withOrigin ? vec2(0.0) : byCorner ? point : center - 0.5).xy * 0.5 + 0.5) * uPictureSize;
    gl_Position.xy += (floor(pixel + 0.513) - pixel) * 2.0 / uPictureSize;
  }
  if (uClampDepth) gl_Position.z = clamp(gl_Position.z, -0.99999, 0.99999);
#ifndef SPRITES_ONLY
  if (kind == KIND_NONE) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
