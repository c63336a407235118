// Colours are premultiplied sRGB from here on. sampleSlot() is generated for the number of slots.
in vec3 vPoint;
flat in vec4 vColor;
flat in vec4 vSecondColor;
flat in vec4 vParameters;
flat in vec3 vTextureSize;
flat in uint vFlags;
flat in int vSlot;

out vec4 fragment;

vec4 premultiply(vec4 color) {
  return vec4(color.rgb * color.a, color.a);
}

// Samples no texel of this level that reaches outside the region.
vec4 sampleRegion(vec2 point, float level, float wholeLevel) {
  vec2 size = vTextureSize.xy;
  vec2 texel = size / max(floor(size / float(1 << int(wholeLevel))), 1.0);
  vec2 low = (ceil(vParameters.xy / texel - 1e-3) + 0.5) * texel;
  vec2 high = (floor(vParameters.zw / texel + 1e-3) - 0.5) * texel;
  vec2 uv = min(max(point, low), high) / size;
#ifdef PACKED
  if (vSlot < 0) return samplePack(uv, size, int(wholeLevel));
#endif
  return sampleSlot(vSlot, uv, level);
}

vec4 shadeSprite(vec2 point, vec2 dx, vec2 dy) {
  float level = clamp(0.5 * log2(max(dot(dx, dx), dot(dy, dy))) + LEVEL_BIAS, 0.0, vTextureSize.z);
  float finer = floor(level);
  // Each level has its own bounds, so a part of an atlas blends its two levels by hand.
  bool byHand = level > finer && (min(vParameters.z, vParameters.w) < 1e8 || vSlot < 0);
  vec4 color = sampleRegion(point, byHand ? finer : level, finer);
  if (byHand) color = mix(color, sampleRegion(point, finer + 1.0, finer + 1.0), level - finer);
  color *= premultiply(vColor);
  return vec4(mix(color.rgb, vSecondColor.rgb * color.a, vSecondColor.a), color.a);
}

#ifndef SPRITES_ONLY
vec4 paintShape(float outer, float inner) {
  return premultiply(vColor) * inner + premultiply(vSecondColor) * (outer - inner);
}

// The share of this pixel that a rounded box covers.
float coverBox(vec2 halfSize, float radius, vec2 dx, vec2 dy) {
  vec2 pixel = sqrt(dx * dx + dy * dy);
  vec2 point = abs(vPoint.xy);
  // Both sides count, so a box thinner than a pixel fades instead of staying one pixel wide.
  vec2 cover = clamp((halfSize - point) / pixel + 0.5, 0.0, 1.0) - clamp((-halfSize - point) / pixel + 0.5, 0.0, 1.0);
  vec2 intoCorner = point - halfSize + radius;
  if (radius <= 0.0 || min(intoCorner.x, intoCorner.y) <= 0.0) return cover.x * cover.y;
  vec2 normal = normalize(intoCorner) * sign(vPoint.xy);
  float across = length(vec2(dot(normal, dx), dot(normal, dy)));
  return min(cover.x * cover.y, clamp((radius - length(intoCorner)) / across + 0.5, 0.0, 1.0));
}

vec4 shadeShape(vec2 dx, vec2 dy) {
  vec2 halfSize = vParameters.xy;
  float radius = min(vParameters.z, min(halfSize.x, halfSize.y));
  float outline = vParameters.w;
  float outer = coverBox(halfSize, radius, dx, dy);
  if (outline <= 0.0) return paintShape(outer, outer);
  return paintShape(outer, min(outer, coverBox(max(halfSize - outline, 0.0), radius - outline, dx, dy)));
}

vec4 shadeFan(vec3 dx, vec3 dy) {
  vec3 pixel = sqrt(dx * dx + dy * dy);
  vec3 outer = clamp(vPoint / pixel + 0.5, 0.0, 1.0);
  vec3 inner = clamp((vPoint - vParameters.w) / pixel + 0.5, 0.0, 1.0);
  return paintShape(min(outer.x, min(outer.y, outer.z)), min(inner.x, min(inner.y, inner.z)));
}

vec4 shadeGlyph(vec2 dx, vec2 dy);
#endif

void main() {
  // Derivatives are defined only outside branches.
  vec3 dx = dFdx(vPoint);
  vec3 dy = dFdy(vPoint);
#ifdef SPRITES_ONLY
  fragment = shadeSprite(vPoint.xy, dx.xy, dy.xy);
#else
  uint kind = vFlags & KIND_MASK;
  if (kind == KIND_SPRITE) fragment = shadeSprite(vPoint.xy, dx.xy, dy.xy);
  else if (kind == KIND_GLYPH) fragment = shadeGlyph(dx.xy, dy.xy);
  else if (kind == KIND_SHAPE) fragment = shadeShape(dx.xy, dy.xy);
  else fragment = shadeFan(dx, dy);
#endif
#ifdef USER_SHADER
  fragment = hookFragment(fragment, dx.xy, dy.xy);
#endif
#ifdef RESTYLED
  fragment = restyle(fragment, dx.xy, dy.xy);
#endif
  // With premultiplied colour, adding is ordinary blending that hides nothing; so it breaks no batch.
  if ((vFlags & FLAG_ADDITIVE) != 0u) fragment.a = 0.0;
}
