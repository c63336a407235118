#ifndef SPRITES_ONLY
// A glyph's texels are as src/text/field stores them. vSecondColor holds no colour, but: how far the ink grows,
// how far its edge blurs, texels to the em, and the opacity of the fill above it.
const uint GLYPH_PICTURE = 1024u;
const float CORNER_REACH = 2.0;
const float OUTER_REACH = 3.0 / 16.0;
const float INNER_REACH = 1.0 / 16.0;

// Only so much of an outline lies under the fill as the fill will hide.
float besideFill(float cover, float ink) {
  return min((max(cover - ink, 0.0) + 1e-4 * cover) / (1.0 - ink * vSecondColor.a + 1e-4), 1.0);
}

// `pixel` is the width in texels, across the edge, that this sample stands for.
float coverField(vec4 field, float pixel) {
  float resolution = vSecondColor.b * 255.0;
  float rounded = (field.a * (OUTER_REACH + INNER_REACH) - OUTER_REACH) * resolution;
  float sharp = (max(min(field.r, field.g), min(max(field.r, field.g), field.b)) * 2.0 - 1.0) * CORNER_REACH;
  float edge = mix(sharp, rounded, clamp(pixel - 1.0, 0.0, 1.0));
  // Text too small to read must not grey its whole quad.
  pixel = min(pixel, 2.0 * INNER_REACH * resolution);
  float ink = clamp(edge / pixel + 0.5, 0.0, 1.0);
  vec2 effect = vSecondColor.rg * OUTER_REACH * resolution;
  if (effect.x + effect.y <= 0.0) return ink;

  // The ramp must reach nothing before the field does.
  float ramp = max(pixel, 2.0 * effect.y);
  float grown = rounded + min(effect.x, OUTER_REACH * resolution - 0.5 * ramp);
  float cover = clamp(grown / ramp + 0.5, 0.0, 1.0);
  return effect.y > 0.0 ? smoothstep(0.0, 1.0, cover) : besideFill(cover, ink);
}

float coverBitmap(vec4 grown) {
  if (vSecondColor.r <= 0.0) return grown.r;
  float pixels = vSecondColor.r * OUTER_REACH * vSecondColor.b * 255.0;
  return besideFill(pixels < 1.5 ? grown.g : pixels < 2.5 ? grown.b : grown.a, grown.r);
}

vec4 shadeGlyph(vec2 dx, vec2 dy) {
  vec2 span = sqrt(dx * dx + dy * dy);
  float widest = max(span.x, span.y);
  float narrowest = abs(dx.x * dy.y - dx.y * dy.x) / widest;
  vec2 point = vPoint.xy;
  // One distance cannot tell of both sides of a thin stroke, nor of which way a slanted edge runs.
  int side = widest > 1.0 || widest > 1.5 * narrowest ? 2 : 1;
  if ((vFlags & GLYPH_PICTURE) != 0u) side = int(clamp(ceil(0.6 * widest), 1.0, 4.0));
  if ((vFlags & FLAG_PIXEL_GLYPH) != 0u) {
    // Neighbouring texels blend only within the pixel that their seam runs through.
    vec2 seam = floor(point + 0.5);
    point = seam + clamp((point - seam) / min(span, 1.0), -0.5, 0.5);
    side = 1;
  }

  // A single call, because each one repeats the choice among all the slots.
  mat4 samples = mat4(0.0);
  for (int i = 0; i < side * side; i++) {
    vec2 offset = (vec2(i % side, i / side) + 0.5) / float(side) - 0.5;
    vec2 texel = clamp(point + dx * offset.x + dy * offset.y, vParameters.xy + 0.5, vParameters.zw - 0.5);
    samples[i & 3] += sampleSlot(vSlot, texel / vTextureSize.xy, 0.0);
  }

  vec4 color = premultiply(vColor);
  if ((vFlags & GLYPH_PICTURE) != 0u) {
    vec4 picture = samples * vec4(1.0 / float(side * side));
    // For a picture, red asks for its silhouette, and green for a tint.
    return vSecondColor.r > 0.0 ? color * picture.a : picture * (vSecondColor.g > 0.0 ? color : color.aaaa);
  }
  if ((vFlags & FLAG_PIXEL_GLYPH) != 0u) return color * coverBitmap(samples[0]);
  if (side == 1) return color * coverField(samples[0], sqrt(widest * narrowest));
  vec4 distances = vec4(samples[0].a, samples[1].a, samples[2].a, samples[3].a);
  vec2 slope = vec2(dot(distances, vec4(-1, 1, -1, 1)), dot(distances, vec4(-1, -1, 1, 1)));
  float pixel = 0.5 * clamp(length(slope) * (OUTER_REACH + INNER_REACH) * vSecondColor.b * 255.0, narrowest, widest);
  float cover = 0.0;
  for (int i = 0; i < 4; i++) cover += coverField(samples[i], pixel);
  return color * 0.25 * cover;
}
#endif
