// Follows quad-record.glsl.
uniform highp usampler2D uDetails;

// Texels for a sprite or glyph, half heights for a shape, distances to three edges for a fan.
out vec3 vPoint;
flat out vec4 vColor;
flat out vec4 vSecondColor;
// A region's bounds; or a shape's half width, half height, radius and outline.
flat out vec4 vParameters;
flat out vec3 vTextureSize;
flat out uint vFlags;
// -1 for the pack.
flat out int vSlot;

const float UNBOUNDED = 1e9;

vec2 halves(uint word) {
  return vec2(word & 0xffffu, word >> 16);
}

vec4 unpackColor(uint word) {
  return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

void mapRegion(inout vec4 region, vec2 corner, uint meta) {
  vSlot = findSlot(meta >> 16);
  vTextureSize = uTextureSizes[vSlot];
#ifdef PACKED
  vec3 packedSize = findCell(meta >> 16);
#ifdef RESTYLED
  // The slot may hold a replacement, which the pack does not.
  if (uTextureIds[vSlot >> 2][vSlot & 3] == meta >> 16) packedSize.x = 0.0;
#endif
  if (packedSize.x > 0.0) {
    vSlot = -1;
    vTextureSize = packedSize;
  }
#endif
  if ((meta & FLAG_PLAIN) != 0u) region = vec4(0.0, 0.0, vTextureSize.xy);
  vPoint = vec3(region.xy + region.zw * flip(corner, meta), 0.0);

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
  uvec4 sizes = fetch(uForms, record);
  uint meta = sizes.w;
  bool isPlain = (meta & FLAG_PLAIN) != 0u;
  uvec4 placing = isPlain ? uvec4(0u, 0u, 0u, 0x3c003c00u) : fetch(uDetails, record * 2);
  uvec4 paint = isPlain ? uvec4(0xffffffffu, 0u, 0u, 0u) : fetch(uDetails, record * 2 + 1);
  vec2 growth = 1.0 + (unpackHalf2x16(placing.w) - 1.0) * (1.0 - uBlend);
  vec3 zAndCenter = uintBitsToFloat(placing.xyz);
  vec2 center = zAndCenter.yz;
  vec2 point = center + corner - 0.5;
  vec4 region = vec4(halves(paint.z), halves(paint.w));
  vFlags = meta;
  vColor = unpackColor(paint.x);
  vSecondColor = unpackColor(paint.y);

#ifdef SPRITES_ONLY
  Placement quad = place(fetch(uPlaces, record), sizes, growth, zAndCenter.x, zAndCenter.x);
  mapRegion(region, corner, meta);
  bool snaps = uSnapToPixels;
#else
  uint kind = meta & KIND_MASK;
  vec4 extraVector = vec4(0.0);
  uvec4 rotations = uvec4(0u);
  vec4 extra = vec4(zAndCenter.x, 0.0, 0.0, 0.0);
  if ((meta & FLAG_EXTRA) != 0u) {
    extraVector = uintBitsToFloat(fetch(uDetails, record * 2 + 2));
    rotations = fetch(uPlaces, record + 1);
    extra = uintBitsToFloat(fetch(uDetails, record * 2 + 3));
  }
  Placement quad = place(fetch(uPlaces, record), sizes, growth, zAndCenter.x, extra.x);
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
    vParameters = vec4(0.0, 0.0, 0.0, extra.w);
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
    // Letters of a smooth font keep their spacing by moving together, with their entity's origin.
    bool withOrigin = (meta & (KIND_MASK | FLAG_PIXEL_GLYPH)) == KIND_GLYPH;
    // Pieces that meet, such as tiles, snap each corner by itself, so that no crack opens between them.
    bool byCorner = (meta & (KIND_MASK | FLAG_JOINED)) == (KIND_SPRITE | FLAG_JOINED);
    gl_Position.xy += snap(quad, withOrigin ? vec2(0.0) : byCorner ? point : center - 0.5);
  }
  if (uClampDepth) gl_Position.z = clamp(gl_Position.z, -0.99999, 0.99999);
#ifndef SPRITES_ONLY
  if (kind == KIND_NONE) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
