// Each vertex fetches its quad's record, laid out as in src/frame/quads.ts.
uniform highp usampler2D uPlaces;
uniform highp usampler2D uForms;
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

uvec4 fetch(highp usampler2D part, int texel) {
  return texelFetch(part, ivec2(texel & 2047, texel >> 11), 0);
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

Placement place(uvec4 positions, uvec4 sizes, vec2 growth, float z, float previousZ) {
  vec4 xy = uintBitsToFloat(positions);
  vec3 previous = vec3(xy.zw, previousZ);
  vec2 size = uintBitsToFloat(sizes.xy) * growth;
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

// From the quad's corner to the image's, whose texels count down from the top.
vec2 flip(vec2 corner, uint meta) {
  return vec2((meta & FLAG_FLIP_X) != 0u ? 1.0 - corner.x : corner.x, (meta & FLAG_FLIP_Y) != 0u ? corner.y : 1.0 - corner.y);
}

// How far to move in clip space for this point to lie on a pixel's corner.
vec2 snap(Placement quad, vec2 point) {
  vec2 pixel = (project(quad, point).xy * 0.5 + 0.5) * uPictureSize;
  // The odd fraction keeps the common exact halves away from where rounding errors would decide.
  return (floor(pixel + 0.513) - pixel) * 2.0 / uPictureSize;
}
