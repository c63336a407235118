#ifndef SPRITES_ONLY
// A glyph's texels are as src/text/field/distance-field.ts stores them. vSecondColor holds no colour, but:
// how far the ink grows, how far its edge blurs, texels to the em, and the opacity of the fill above it.
const float CORNER_REACH = 2.0;
const float OUTER_REACH = 3.0 / 16.0;
const float INNER_REACH = 1.0 / 16.0;

vec4 sampleGlyph(vec2 point) {
  return sampleSlot(vSlot, clamp(point, vParameters.xy + 0.5, vParameters.zw - 0.5) / vTextureSize.xy, 0.0);
}

// `pixel` is the width in texels that this sample stands for.
float coverGlyph(vec4 field, float pixel) {
  float resolution = vSecondColor.b * 255.0;
  float rounded = (field.a * (OUTER_REACH + INNER_REACH) - OUTER_REACH) * resolution;
  float sharp = (max(min(field.r, field.g), min(max(field.r, field.g), field.b)) * 2.0 - 1.0) * CORNER_REACH;
  float edge = mix(sharp, rounded, clamp(pixel - 1.0, 0.0, 1.0));
  // Text too small to read must not grey its whole quad.
  pixel = min(pixel, 2.0 * INNER_REACH * resolution);
  float ink = clamp(edge / pixel + 0.5, 0.0, 1.0);
  vec2 effect = vSecondColor.rg * OUTER_REACH * resolution;
  if (effect.x + effect.y <= 0.0) return ink;

  float ramp = max(pixel, 2.0 * effect.y);
  float grown = min(rounded + effect.x, 2.0 * (rounded + OUTER_REACH * resolution) - 0.5 * ramp);
  float cover = clamp(grown / ramp + 0.5, 0.0, 1.0);
  if (effect.y > 0.0) return smoothstep(0.0, 1.0, cover);
  // Only so much of an outline lies under the fill as the fill will hide.
  return clamp((max(cover, ink) - ink + 1e-4) / (1.0 - ink * vSecondColor.a + 1e-4), 0.0, 1.0) * cover;
}

vec4 shadeGlyph(vec2 dx, vec2 dy) {
  float pixel = sqrt(0.5 * (dot(dx, dx) + dot(dy, dy)));
  if (pixel <= 1.0) return premultiply(vColor) * coverGlyph(sampleGlyph(vPoint.xy), pixel);
  // One distance cannot tell of both sides of a stroke that is thinner than a pixel.
  float cover = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * 0.5;
    cover += coverGlyph(sampleGlyph(vPoint.xy + dx * offset.x + dy * offset.y), 0.5 * pixel);
  }
  return premultiply(vColor) * 0.25 * cover;
}
#endif
