import type { ShaderUse } from './effects';
import type { Span } from './frame';
import { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from './segments';

/** A quad's record is 16 words, or 64 bytes. shaders/quad.vert.glsl reads this layout. */
export const QUAD_WORDS = 16;
export const QUADS_PER_SEGMENT = (MAX_SEGMENT_ROWS * WORDS_PER_ROW) / QUAD_WORDS;
export const MAX_TEXTURE_SLOTS = 16;

/** Word offsets. Plain constants, because the packing loops must not look up properties. */
export const X = 0;
export const Y = 1;
export const PREVIOUS_X = 2;
export const PREVIOUS_Y = 3;
/** World units; negative when mirrored. */
export const WIDTH = 4;
export const HEIGHT = 5;
/** Now and before, as 16-bit fractions of a turn. */
export const ANGLES = 6;
/** The previous width and height over the present ones, as two half floats. */
export const PREVIOUS_SIZE = 7;
export const Z = 8;
/** The quad's centre from the entity's origin, in widths and heights. A fan's first corner. */
export const CENTER_X = 9;
export const CENTER_Y = 10;
/** The kind and flags, and in the high 16 bits a texture id, or a shape's x scale over its y scale. */
export const META = 11;
/** Straight RGBA. */
export const COLOR = 12;
/** A sprite's flash, or an outline. */
export const SECOND_COLOR = 13;
/** A region's corner and size as 16-bit texels; a shape's radius and outline; a fan's second corner. */
export const PARAMETER_A = 14;
export const PARAMETER_B = 15;

/** Rare values go in a second record, which draws nothing itself. Offsets count from the first record. */
export const EXTRA_VECTOR = 16;
/** Quaternions now and before, as four signed 16-bit fractions each; 0 for a quad that lies in its plane. */
export const EXTRA_ROTATIONS = 20;
export const EXTRA_PREVIOUS_Z = 24;
export const EXTRA_A = 25;
export const EXTRA_B = 26;
export const EXTRA_C = 28;
/** A user shader's four values. The last takes the extra record's META, which such a draw steps over. */
export const SHADER_VALUES = [29, 30, 31, 27];

export const KIND_NONE = 0;
export const KIND_SPRITE = 1;
export const KIND_GLYPH = 2;
export const KIND_SHAPE = 3;
/** One triangle of a convex polygon. */
export const KIND_FAN = 4;
export const KIND_MASK = 7;

export const FLAG_EXTRA = 8;
export const FLAG_ADDITIVE = 16;
/** Needs another blend function, and so another draw. */
export const FLAG_MULTIPLY = 32;
export const FLAG_FLIP_X = 64;
export const FLAG_FLIP_Y = 128;
/** The region is in EXTRA_VECTOR, as floats. */
export const FLAG_FLOAT_REGION = 256;

export const FLAG_PIXEL_GLYPH = 512;
/** The same bit, on a sprite that shares its edges with others. */
export const FLAG_JOINED = 512;

export interface QuadSpan extends Span {
  readonly renderer: 'quads';
  readonly multiply: boolean;
  readonly segment: number;
  /** Records. */
  readonly first: number;
  count: number;
  /** At most as many as the renderer has slots. */
  readonly textures: number[];
  /** Whether a shader for nothing but sprites will do. */
  spritesOnly: boolean;
  /** With one, every quad has an extra record. */
  readonly shader?: ShaderUse;
}

/** A user's shader keeps some of the samplers for its own images. */
export function slotsFor(shader: ShaderUse | undefined, slots: number): number {
  return Math.max(slots - (shader?.images ?? 0), 1);
}
