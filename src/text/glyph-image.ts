import type { Pixels } from '../frame/media';

/** How far a field's alpha reaches out of the ink and into it, in ems. shaders/glyph.frag.glsl has the same. */
export const OUTER_REACH = 3 / 16;
export const INNER_REACH = 1 / 16;
/** The longest side of an image. */
export const MAX_TEXELS = 512;

/** A glyph as the atlas stores it. */
export interface GlyphImage extends Pixels {
  /** A distance field, a pixel font's bitmap, or premultiplied colour. */
  readonly kind: 'field' | 'bitmap' | 'picture';
  /** Texels to the em, below 256. */
  readonly resolution: number;
  /** The lower left corner, in texels from the glyph's origin. */
  readonly left: number;
  readonly bottom: number;
  /** Texels on every side that only outlines and shadows need. */
  readonly margin: number;
}

/** Work that can be put down at each yield, which tells what the last step cost, in about 10 ns. */
export type Job<Result> = Generator<number, Result, void>;
