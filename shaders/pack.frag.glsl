uniform highp sampler2DArray uPack;
// The width of a layer's texel, as a share of the layer.
uniform float uPackTexel;
flat in vec4 vCell;

// Samples one level of an image as if it were a clamped texture of its own.
vec4 samplePack(vec2 uv, vec2 size, int level) {
  vec2 texels = vec2(max(ivec2(size) >> level, 1));
  vec2 point = clamp(uv * texels, vec2(0.5), texels - 0.5);
  point = vCell.w > 0.0 ? floor(point) + 0.5 : point;
  return textureLod(uPack, vec3((vCell.xy + point * float(1 << level)) * uPackTexel, vCell.z), float(level));
}
