#ifndef SPRITES_ONLY
// Texels between a stored 0 and a stored 1; the glyph's edge is at one half.
const float DISTANCE_RANGE = 8.0;

vec4 shadeGlyph(vec2 dx, vec2 dy) {
  float texelsPerPixel = sqrt(0.5 * (dot(dx, dx) + dot(dy, dy)));
  float inside = (sampleRegion(0.0, 0.0).a - 0.5) * DISTANCE_RANGE;
  return premultiply(vColor) * clamp(inside / texelsPerPixel + 0.5, 0.0, 1.0);
}
#endif
