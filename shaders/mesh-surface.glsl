// Reads a material and its maps. Each map that it has is a define, such as COLOR_MAP, that gives its index.
in vec3 vPosition;
centroid in vec3 vNormal;
centroid in vec4 vColor;
in vec4 vTangent;
in vec4 vUvs;
flat in vec4 vTint;
flat in float vReceivesShadow;

uniform vec4 uColor;
uniform vec3 uEmissive;
uniform vec3 uAmbient;
uniform vec3 uSpecular;
uniform float uShininess;
uniform float uMetallic;
uniform float uRoughness;
uniform float uNormalScale;
uniform float uHeightScale;
uniform float uOcclusionStrength;
uniform float uAlphaCutoff;
// Two rows for each map. The first ends in its UV set, the second in whether it is premultiplied sRGB.
uniform vec4 uMapRows[MAP_COUNT * 2];
uniform sampler2D uMaps[MAP_COUNT];

// Colours are linear, and directions are in the world.
struct Surface {
  vec3 color;
  float alpha;
  vec3 normal;
  vec3 emissive;
  vec3 specular;
  float metallic;
  float roughness;
  float occlusion;
};

// How far parallax has moved the point, in each UV set.
vec4 uvShift = vec4(0.0);

vec2 mapPoint(int map, vec4 uvs) {
  vec3 uv = vec3(uMapRows[map * 2].w > 0.5 ? uvs.zw : uvs.xy, 1.0);
  return vec2(dot(uMapRows[map * 2].xyz, uv), dot(uMapRows[map * 2 + 1].xyz, uv));
}

vec4 readMap(sampler2D image, int map) {
#ifdef HEIGHT_MAP
  // Parallax jumps at ledges, which must not count as distance when the mipmap is chosen.
  vec2 point = mapPoint(map, vUvs);
  return textureGrad(image, mapPoint(map, vUvs + uvShift), dFdx(point), dFdy(point));
#else
  return texture(image, mapPoint(map, vUvs));
#endif
}

vec4 readColorMap(sampler2D image, int map) {
  vec4 texel = readMap(image, map);
  return uMapRows[map * 2 + 1].w > 0.5 ? decodeColor(texel) : texel;
}

// The normal before any map, on the side that is seen.
vec3 geometricNormal() {
#ifdef FLAT
  return normalize(cross(dFdx(vPosition), dFdy(vPosition)));
#else
  return normalize(gl_FrontFacing ? vNormal : -vNormal);
#endif
}

// The directions in which a map's u and v grow, each divided by the distance over which it grows by 1.
mat2x3 uvGradients(vec2 uv, vec3 normal) {
  vec3 acrossY = cross(dFdy(vPosition), normal);
  vec3 acrossX = cross(normal, dFdx(vPosition));
  float area = dot(dFdx(vPosition), acrossY);
  return (outerProduct(acrossY, dFdx(uv)) + outerProduct(acrossX, dFdy(uv))) / (abs(area) > 1e-30 ? area : 1.0);
}

vec3 safeNormalize(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-30));
}

#ifdef HEIGHT_MAP
// Follows the line of sight down into the height map, and moves every map to where it lands.
void applyParallax(vec3 normal, vec3 toEye) {
  const int STEPS = 16;
  vec2 point = mapPoint(HEIGHT_MAP, vUvs);
  vec2 dx = dFdx(point);
  vec2 dy = dFdy(point);
  float depth = uHeightScale / max(length(uvGradients(point, normal)[0]), 1e-9);
  vec3 travel = -toEye * depth / max(dot(toEye, normal), 0.15);
  vec4 fullShift = vec4(travel * uvGradients(vUvs.xy, normal), travel * uvGradients(vUvs.zw, normal));

  float landed = 1.0;
  float lastGap = 0.0;
  for (int i = 0; i <= STEPS; i++) {
    float down = float(i) / float(STEPS);
    float gap = 1.0 - down - textureGrad(uMaps[HEIGHT_MAP], mapPoint(HEIGHT_MAP, vUvs + fullShift * down), dx, dy).r;
    if (gap <= 0.0) {
      landed = i > 0 ? down + gap / (lastGap - gap) / float(STEPS) : 0.0;
      break;
    }
    lastGap = gap;
  }
  uvShift = fullShift * landed;
}
#endif

#if defined(NORMAL_MAP) || defined(CLEARCOAT_NORMAL_MAP)
vec3 applyNormalMap(vec3 normal, sampler2D image, int map, float scale) {
  vec3 bump = (readMap(image, map).xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0);
  // Seen from behind, the whole bumped normal is reversed.
  float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TANGENTS
  vec3 right = safeNormalize(vTangent.xyz - normal * dot(normal, vTangent.xyz));
  vec3 up = cross(normal * side, right) * vTangent.w;
#else
  mat2x3 gradients = uvGradients(mapPoint(map, vUvs), normal);
  vec3 right = safeNormalize(gradients[0]);
  vec3 up = -safeNormalize(gradients[1]);
#endif
  return normalize((right * bump.x + up * bump.y) * side + normal * bump.z);
}
#endif

Surface readSurface(vec3 normal, vec3 toEye) {
#ifdef HEIGHT_MAP
  applyParallax(normal, toEye);
#endif
  vec4 color = uColor * vColor;
#ifdef COLOR_MAP
  color *= readColorMap(uMaps[COLOR_MAP], COLOR_MAP);
#endif
  Surface surface = Surface(color.rgb * vTint.rgb, color.a, normal, uEmissive, uSpecular, uMetallic, uRoughness, 1.0);
#ifdef NORMAL_MAP
  surface.normal = applyNormalMap(normal, uMaps[NORMAL_MAP], NORMAL_MAP, uNormalScale);
#endif
#ifdef EMISSIVE_MAP
  surface.emissive *= readColorMap(uMaps[EMISSIVE_MAP], EMISSIVE_MAP).rgb;
#endif
#ifdef OCCLUSION_MAP
  surface.occlusion = mix(1.0, readMap(uMaps[OCCLUSION_MAP], OCCLUSION_MAP).r, uOcclusionStrength);
#endif
#ifdef SPECULAR_MAP
  surface.specular *= readColorMap(uMaps[SPECULAR_MAP], SPECULAR_MAP).rgb;
#endif
#ifdef METAL_ROUGHNESS_MAP
  vec4 metalRoughness = readMap(uMaps[METAL_ROUGHNESS_MAP], METAL_ROUGHNESS_MAP);
  surface.metallic *= metalRoughness.b;
  surface.roughness *= metalRoughness.g;
#endif
#ifdef GLOSSINESS_MAP
  surface.roughness = 1.0 - (1.0 - surface.roughness) * readMap(uMaps[GLOSSINESS_MAP], GLOSSINESS_MAP).a;
#endif
  return surface;
}
