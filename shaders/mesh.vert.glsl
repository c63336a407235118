// Each instance fetches its record, laid out as in src/frame/features/meshes.ts.
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aTangent;
layout(location = 3) in vec2 aUv;
layout(location = 4) in vec2 aSecondUv;
layout(location = 5) in vec4 aColor;
layout(location = 6) in vec4 aJoints;
layout(location = 7) in vec4 aWeights;

uniform highp usampler2D uRecords;
uniform int uFirstRecord;
#ifdef COPIES
// Each instance is COPIES meshes, of so many vertices each.
uniform int uCopyVertices;
uniform int uLastRecord;
#endif
uniform float uBlend;
// Counts from uOrigin, as every position from here on does.
uniform mat4 uViewProjection;
uniform vec3 uOrigin;
uniform float uPointSize;

out vec3 vPosition;
// Past a triangle's edge, which multisampling can reach, these would overshoot and sparkle.
centroid out vec3 vNormal;
centroid out vec4 vColor;
out vec4 vTangent;
out vec4 vUvs;
// Linear light, and the entity's opacity.
flat out vec4 vTint;
flat out float vReceivesShadow;
#ifdef TRANSMISSION
flat out mat3 vAxes;
#endif

// A vertex in the geometry's own space.
struct Corner {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 color;
  float pointSize;
};

uvec4 fetch(int record, int part) {
  return texelFetch(uRecords, ivec2((record & 255) * 8 + part, record >> 8), 0);
}

// Between a texel of the current pose and the same one of the previous pose.
vec4 blended(int record, int part) {
  vec4 now = uintBitsToFloat(fetch(record, part));
  return now + (uintBitsToFloat(fetch(record, part + 3)) - now) * (1.0 - uBlend);
}

void applyMorphs(int record, inout Corner corner);

void main() {
#ifdef COPIES
  int record = uFirstRecord + gl_InstanceID * COPIES + gl_VertexID / uCopyVertices;
  bool isSpare = record > uLastRecord;
  record = min(record, uLastRecord);
#else
  int record = uFirstRecord + gl_InstanceID;
#endif
  mat3 axes;
  vec3 origin;
#ifdef SKINNED
  mat3x4 rows = mat3x4(0.0);
  vec4 weights = aWeights / dot(aWeights, vec4(1.0));
  for (int i = 0; i < 4; i++) {
    int joint = int(fetch(record, 3).w) + int(aJoints[i]);
    if (weights[i] > 0.0) rows += mat3x4(blended(joint, 0), blended(joint, 1), blended(joint, 2)) * weights[i];
  }
  axes = transpose(mat3(rows));
  origin = vec3(rows[0].w, rows[1].w, rows[2].w);
#else
  vec4 rotation = blendRotations(uintBitsToFloat(fetch(record, 4)), uintBitsToFloat(fetch(record, 1)), uBlend);
  vec3 scale = blended(record, 2).xyz;
  // A mirroring is a jump, as it is for the winding.
  scale = abs(scale) * sign(uintBitsToFloat(fetch(record, 2).xyz));
  axes = mat3(
    rotate(rotation, vec3(scale.x, 0.0, 0.0)),
    rotate(rotation, vec3(0.0, scale.y, 0.0)),
    rotate(rotation, vec3(0.0, 0.0, scale.z)));
  origin = blended(record, 0).xyz;
#endif

  Corner corner = Corner(aPosition, aNormal, aUv, aColor, uPointSize);
#ifdef MORPHED
  applyMorphs(record, corner);
#endif
#ifdef USER_SHADER
  hookVertex(record, axes, origin, corner);
#endif
  vPosition = (origin - uOrigin) + axes * corner.position;
  gl_Position = uViewProjection * vec4(vPosition, 1.0);
#ifdef MOVED_CASTER
  // What has moved out of a parallel light's view, towards the light, must still block it.
  if (length(transpose(uViewProjection)[3].xyz) < 0.5) gl_Position.z = max(gl_Position.z, -0.9999);
#endif
#ifdef COPIES
  // The last instance has copies to spare, which go out of sight.
  if (isSpare) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
  gl_PointSize = corner.pointSize;

  // The inverse transpose but for its size: it keeps normals upright under any scale, even a scale of 0.
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  vec3 normal = cofactors * corner.normal * handedness;
  vNormal = normal * inversesqrt(max(dot(normal, normal), 1e-36));
  vTangent = vec4(axes * aTangent.xyz, aTangent.w * handedness);
#ifdef TRANSMISSION
  vAxes = axes;
#endif
  vUvs = vec4(corner.uv, aSecondUv);
  vColor = corner.color;
  vec4 tint = vec4((uvec4(fetch(record, 0).w) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  vTint = vec4(toLinear(tint.rgb), tint.a);
  vReceivesShadow = float(fetch(record, 2).w);
}
