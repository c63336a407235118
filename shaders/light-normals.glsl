// Goes before main() in quad.frag.glsl, and has a quad write its normal, in the picture's axes.
uniform int uReplaced;

vec4 restyle(vec4 color, vec2 dx, vec2 dy) {
  vec2 tilt = vec2(0.0);
  if ((vFlags & KIND_MASK) == KIND_SPRITE && vSlot >= 0 && ((uReplaced >> vSlot) & 1) == 1) {
    float level = floor(clamp(0.5 * log2(max(dot(dx, dx), dot(dy, dy))) + 0.25, 0.0, vTextureSize.z));
    vec4 texel = sampleRegion(vPoint.xy, level, level);
    vec2 own = texel.a > 0.0 ? (texel.xy / texel.a * 255.0 - 128.0) / 127.0 : tilt;
    // The way that texels run across the picture tells of every turn and mirroring.
    tilt = normalize(vec2(dx.x, dy.x)) * own.x - normalize(vec2(dx.y, dy.y)) * own.y;
  }
  // A quad that adds hides nothing.
  if ((vFlags & FLAG_ADDITIVE) != 0u) return vec4(0.0);
  return vec4((tilt * 127.0 + 128.0) / 255.0, 1.0, 1.0) * color.a;
}
