import * as Quad from '../../frame/quads';
import type { BakedGlyph } from '../../text/typeface';
import type { QuadWriter } from '../core/quads/quad-writer';

/** What shaders/glyph.frag.glsl takes from a picture's second colour. */
const [SILHOUETTE, TINTED] = [0xff, 0xff00];
const MOST_RINGS = 3;

/**
 * Draws a bitmap font's glyph where `quads` has been placed. A picture cannot grow as a distance field does, so an
 * outline of `reach` world units is made of copies, in rings of eight around it.
 */
export function stampGlyph(
  quads: QuadWriter,
  entity: number,
  flags: number,
  { texture, x, y, image }: BakedGlyph,
  color: number,
  isSilhouette: boolean,
  reach: number,
): void {
  const { centerX, centerY } = quads;
  const isCrisp = image.kind === 'crisp';
  const texel = quads.width / image.width;
  const texels = reach > 0 ? Math.max(1, Math.round(reach / texel)) : 0;
  const rings = Math.min(texels, MOST_RINGS);
  for (let ring = 0; ring <= rings; ring++) {
    const radius = ring && (isCrisp ? Math.round((texels * ring) / rings) * texel : (reach * ring) / rings);
    for (let i = 0; i < 9; i++) {
      // Ring 0 is the middle alone, and the others are all but the middle.
      if ((i === 4) !== (ring === 0)) continue;
      const across = (i % 3) - 1;
      const up = Math.floor(i / 3) - 1;
      const step = across && up && !isCrisp ? radius * Math.SQRT1_2 : radius;
      quads.centerX = centerX + across * step;
      quads.centerY = centerY + up * step;
      const at = quads.add(entity, flags, texture);
      if (at < 0) continue;
      const { words } = quads.records.details;
      words[at + Quad.COLOR] = color;
      words[at + Quad.SECOND_COLOR] = isSilhouette ? SILHOUETTE : TINTED;
      words[at + Quad.PARAMETER_A] = x | (y << 16);
      words[at + Quad.PARAMETER_B] = image.width | (image.height << 16);
    }
  }
}
