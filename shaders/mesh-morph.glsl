// Morph targets, laid out as in src/frame/features/geometry.ts. Their weights are in the records.
uniform highp sampler2D uMorphOffsets;
// The number of vertices, and the lists of offsets that each target has: 2 with normals.
uniform ivec2 uMorphLayout;

vec3 morphOffset(int list) {
  int at = list * uMorphLayout.x + gl_VertexID;
  int width = textureSize(uMorphOffsets, 0).x;
  return texelFetch(uMorphOffsets, ivec2(at % width, at / width), 0).xyz;
}

void applyMorphs(int record, inout Corner corner) {
  uvec2 listed = fetch(record, 7).zw;
  for (int i = 0; i < int(listed.y); i++) {
    uvec4 entry = fetch(int(listed.x) + (i >> 3), i & 7);
    float weight = mix(uintBitsToFloat(entry.z), uintBitsToFloat(entry.y), uBlend);
    int list = int(entry.x) * uMorphLayout.y;
    corner.position += morphOffset(list) * weight;
    if (uMorphLayout.y > 1) corner.normal += morphOffset(list + 1) * weight;
  }
}
