import type { Pixels } from '../frame/media';

/** How far a field's alpha reaches out of the ink and into it, in ems. shaders/glyph.frag.glsl has the same. */
export const OUTER_REACH = 3 / 16;
export const INNER_REACH = 1 / 16;

/** A glyph as the atlas stores it. */
export interface GlyphImage extends Pixels {
  /** Texels to the em. */
  readonly resolution: number;
  /** The lower left corner, in texels from the glyph's origin. */
  readonly left: number;
  readonly bottom: number;
  /** Texels on every side that only outlines and shadows need. */
  readonly margin: number;
}

/** Work that can be put down at each yield, which tells what the last step cost, in about 10 ns. */
export type Job<Result> = Generator<number, Result, void>;
