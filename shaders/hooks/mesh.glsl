// Goes before main() in both stages of a mesh's shader. docs/shaders.md describes the fields.
struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 color;
  float pointSize;
  mat4 model;
  vec4 values;
  vec4 custom;
  float time;
};

struct Fragment {
  vec4 color;
  vec3 normal;
  vec3 emissive;
  vec3 specular;
  float metallic;
  float roughness;
  float occlusion;
  vec2 uv;
  vec3 local;
  vec3 position;
  vec3 toEye;
  vec4 values;
  vec4 custom;
  float time;
};

uniform float uTime;
void userVertex(inout Vertex v);
void userFragment(inout Fragment f);

vec4 readImage(sampler2D image, vec2 uv) {
  return decodeColor(texture(image, uv));
}

#ifdef VERTEX
out vec3 vLocal;
out vec4 vCustom;
flat out vec4 vValues;

void hookVertex(int record, mat3 axes, vec3 origin, inout Corner corner) {
  mat4 model = mat4(axes);
  model[3].xyz = origin;
  vValues = uintBitsToFloat(fetch(record, 6));
  vLocal = corner.position;
  Vertex v = Vertex(corner.position, corner.normal, corner.uv, corner.color, 1.0, model, vValues, vec4(0.0), uTime);
#ifdef HAS_VERTEX
  userVertex(v);
#endif
  corner = Corner(v.position, v.normal, v.uv, v.color, corner.pointSize * v.pointSize);
  vCustom = v.custom;
}
#else
in vec3 vLocal;
in vec4 vCustom;
flat in vec4 vValues;
uniform vec3 uOrigin;

void hookFragment(inout Surface s, vec3 toEye) {
#ifdef HAS_FRAGMENT
#ifndef LIT
  s.normal = geometricNormal();
#endif
  Fragment f = Fragment(
    vec4(s.color, s.alpha), s.normal, s.emissive, s.specular, s.metallic, s.roughness, s.occlusion,
    vUvs.xy + uvShift.xy, vLocal, vPosition + uOrigin, toEye, vValues, vCustom, uTime);
  userFragment(f);
  s = Surface(
    f.color.rgb, clamp(f.color.a, 0.0, 1.0), safeNormalize(f.normal), f.emissive, f.specular, f.metallic, f.roughness, f.occlusion);
#endif
}
#endif
