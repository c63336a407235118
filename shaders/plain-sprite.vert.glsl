// Follows quad-record.glsl. It draws what quad.vert.glsl would, for a draw of nothing but plain sprites.
// With PACKED, all their images are in the pack.
out vec2 vUv;
// The mipmap level, and 0 for a sprite that adds.
flat out vec2 vLevelAndCover;
#ifdef PACKED
flat out vec2 vSize;
#else
flat out int vSlot;
#endif

void main() {
  int record = uFirstRecord + (gl_VertexID >> 2);
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  uvec4 form = fetch(uForms, record);
  Placement quad = place(fetch(uPlaces, record), form, vec2(1.0), 0.0, 0.0);
#ifdef PACKED
  vec3 size = findCell(form.w >> 16);
  vSize = size.xy;
#else
  vSlot = findSlot(form.w >> 16);
  vec3 size = uTextureSizes[vSlot];
#endif
  vUv = flip(corner, form.w);

  // The view is flat, so a pixel covers as many texels all over the sprite.
  vec2 right = (mat2(uViewProjection) * quad.right.xy) * uPictureSize / (2.0 * size.x);
  vec2 up = (mat2(uViewProjection) * quad.up.xy) * uPictureSize / (2.0 * size.y);
  vec2 squares = right * right + up * up;
  float area = right.x * up.y - right.y * up.x;
  float level = clamp(0.5 * log2(max(squares.x, squares.y) / (area * area)) + LEVEL_BIAS, 0.0, size.z);
  vLevelAndCover = vec2(level, (form.w & FLAG_ADDITIVE) == 0u);

  gl_Position = vec4(project(quad, corner - 0.5).xy, 0.0, 1.0);
  if (uSnapToPixels) gl_Position.xy += snap(quad, vec2(-0.5));
}
