import type { Span } from './frame';
import { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from './segments';
import type { ShaderUse } from './shader-use';

/**
 * A quad's record has three parts, each in a segment of its own, so that one that only moves sends 16 bytes:
 * its place and its form, of four words each, and its details. shaders/quad-record.glsl reads this layout.
 */
export const PART_WORDS = 4;
/** The words in a record's details. */
export const DETAIL_WORDS = 8;
/** The most records that one texture holds. */
export const QUADS_PER_SEGMENT = (MAX_SEGMENT_ROWS * WORDS_PER_ROW) / DETAIL_WORDS;
/** The samplers that every WebGL2 device has. */
export const MAX_TEXTURE_SLOTS = 16;

/** Word offsets in a place. Plain constants, because the packing loops must not look up properties. */
export const X = 0;
/** The y at the frame's tick. */
export const Y = 1;
/** The x at the previous frame's tick. */
export const PREVIOUS_X = 2;
/** The y at that tick. */
export const PREVIOUS_Y = 3;

/** In a form. World units; negative when mirrored. */
export const WIDTH = 0;
/** Like `WIDTH`. */
export const HEIGHT = 1;
/** Now and before, as 16-bit fractions of a turn. */
export const ANGLES = 2;
/** The kind and flags, and in the high 16 bits a texture id, or a shape's x scale over its y scale. */
export const META = 3;

/** In the details. */
export const Z = 0;
/** The quad's centre from the entity's origin, in widths and heights. A fan's first corner. */
export const CENTER_X = 1;
/** Like `CENTER_X`. */
export const CENTER_Y = 2;
/** The previous width and height over the present ones, as two half floats. */
export const PREVIOUS_SIZE = 3;
/** Straight RGBA. */
export const COLOR = 4;
/** A sprite's flash, or an outline. */
export const SECOND_COLOR = 5;
/** A region's corner and size as 16-bit texels; a shape's radius and outline; a fan's second corner. */
export const PARAMETER_A = 6;
/** The second of those two. */
export const PARAMETER_B = 7;

/**
 * Rare values go in a second record, which draws nothing itself. These offsets count from the first one's details.
 * Its place holds quaternions now and before, as four signed 16-bit fractions each, or 0 for a quad that lies in
 * its plane. Its form holds a user shader's four values, since such a draw steps over it, and is otherwise 0.
 */
export const EXTRA_VECTOR = 8;
/** The z at the previous frame's tick. */
export const EXTRA_PREVIOUS_Z = 12;
/** A word whose meaning depends on the kind. */
export const EXTRA_A = 13;
/** A second such word. */
export const EXTRA_B = 14;
/** A third such word. */
export const EXTRA_C = 15;

/** Draws nothing. */
export const KIND_NONE = 0;
/** An image, or a region of one. */
export const KIND_SPRITE = 1;
/** A glyph from the text atlas. */
export const KIND_GLYPH = 2;
/** A rounded box. */
export const KIND_SHAPE = 3;
/** One triangle of a convex polygon. */
export const KIND_FAN = 4;
/** The bits of `META` that hold the kind. */
export const KIND_MASK = 7;

/** A second record follows. */
export const FLAG_EXTRA = 8;
/** Adds its colour to what lies below. */
export const FLAG_ADDITIVE = 16;
/** Needs another blend function, and so another draw. */
export const FLAG_MULTIPLY = 32;
/** Mirrors the image from left to right. */
export const FLAG_FLIP_X = 64;
/** Mirrors the image from top to bottom. */
export const FLAG_FLIP_Y = 128;
/** The region is in EXTRA_VECTOR, as floats. */
export const FLAG_FLOAT_REGION = 256;

/** A glyph of a pixel font. */
export const FLAG_PIXEL_GLYPH = 512;
/** The same bit, on a sprite that shares its edges with others. */
export const FLAG_JOINED = 512;

/** A sprite without details: a whole image, centred and untinted, that keeps its size, where z does not show. */
export const FLAG_PLAIN = 2048;

/** What a span holds, which decides how lean its shader can be. Each includes those before it. */
export const HOLDS_PLAIN_SPRITES = 0;
/** Any sprites without a second record. */
export const HOLDS_SPRITES = 1;
/** Quads of any kind. */
export const HOLDS_ANYTHING = 2;

/** A span of quads. */
export interface QuadSpan extends Span {
  readonly renderer: 'quads';
  readonly multiply: boolean;
  readonly segments: readonly [places: number, forms: number, details: number];
  /** Records. The first counts on from earlier segments. */
  readonly first: number;
  count: number;
  /** Those that need a slot each. */
  readonly textures: number[];
  /** Those that can share one. The list ends once it is longer than any device's slots. */
  readonly packable: number[];
  holds: number;
  /** With one, every quad has an extra record. */
  readonly shader?: ShaderUse;
}

/** Whether one draw can have this many textures that need a slot each, and this many packable ones. */
export function fitsSlots(textures: number, packable: number, slots: number): boolean {
  return textures + Math.min(packable, 1) <= slots;
}

/** A user's shader keeps some of the samplers for its own images. */
export function slotsFor(shader: ShaderUse | undefined, slots: number): number {
  return Math.max(slots - (shader?.images ?? 0), 1);
}
