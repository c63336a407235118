// Goes before main() in both stages of a quad's shader. docs/shaders.md describes the fields.
struct Vertex {
  vec3 position;
  vec2 uv;
  vec2 size;
  vec3 origin;
  vec4 values;
  vec4 custom;
  float time;
};

struct Fragment {
  vec4 color;
  vec2 uv;
  vec2 size;
  vec2 local;
  vec3 position;
  vec4 values;
  vec4 custom;
  float time;
};

uniform float uTime;
void userVertex(inout Vertex v);
void userFragment(inout Fragment f);

vec4 straighten(vec4 color) {
  return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

vec4 readImage(sampler2D image, vec2 uv) {
  return straighten(texture(image, uv));
}

#ifdef VERTEX
out vec4 vUvAndLocal;
out vec3 vWorld;
out vec4 vCustom;
flat out vec4 vValues;
flat out vec2 vSize;
flat out vec4 vRegion;

vec4 source(vec2 uv) {
  return vec4(0.0);
}

// `point` is in widths and heights from the entity's origin, and `within` from the quad's middle.
void hookVertex(int record, inout Placement quad, inout vec2 point, vec2 within, vec4 region) {
  vValues = uintBitsToFloat(fetch(uForms, record + 1));
  vSize = max(vec2(length(quad.right), length(quad.up)), 1e-12);
  vec2 flips = vec2((vFlags & FLAG_FLIP_X) != 0u, (vFlags & FLAG_FLIP_Y) != 0u);
  vRegion = vec4(region.xy + region.zw * flips, region.zw * (1.0 - 2.0 * flips));
  vec3 toWorld = uOrigin - quad.eye;
  vec2 uv = vec2(0.5 + within.x, 0.5 - within.y);
  vUvAndLocal = vec4(uv, point * vSize);
  Vertex v = Vertex(vec3(point * vSize, 0.0), uv, vSize, quad.origin + toWorld, vValues, vec4(0.0), uTime);
#ifdef HAS_VERTEX
  userVertex(v);
  point = v.position.xy / vSize;
  vec2 signs = sign(uintBitsToFloat(fetch(uForms, record).xy));
  quad.origin += cross(quad.right / vSize.x, quad.up / vSize.y) * signs.x * signs.y * v.position.z;
#endif
  vUvAndLocal.xy = v.uv;
  vCustom = v.custom;
  vWorld = quad.origin + toWorld + quad.right * point.x + quad.up * point.y;
}
#else
in vec4 vUvAndLocal;
in vec3 vWorld;
in vec4 vCustom;
flat in vec4 vValues;
flat in vec2 vSize;
flat in vec4 vRegion;

vec4 ownColor;
vec4 ownSlopes;

vec4 source(vec2 uv) {
  if ((vFlags & KIND_MASK) != KIND_SPRITE) return ownColor;
  return straighten(shadeSprite(vRegion.xy + vRegion.zw * uv, ownSlopes.xy, ownSlopes.zw));
}

vec4 hookFragment(vec4 color, vec2 dx, vec2 dy) {
  ownColor = straighten(color);
  ownSlopes = vec4(dx, dy);
  Fragment f = Fragment(ownColor, vUvAndLocal.xy, vSize, vUvAndLocal.zw, vWorld, vValues, vCustom, uTime);
#ifdef HAS_VERTEX
  f.color = source(f.uv);
#endif
#ifdef HAS_FRAGMENT
  userFragment(f);
#endif
  return premultiply(clamp(f.color, 0.0, 1.0));
}
#endif
