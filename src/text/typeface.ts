import type { GlyphImage, Job } from './glyph-image';

/** One step of a glyph's outline: a move, a line, a quadratic or cubic curve, or the end of a contour. */
export interface PathCommand {
  readonly type: string;
  /** x and y of the control points, then of the end; in ems, with y up. */
  readonly values: readonly number[];
}

/** A font's number for a glyph, or the characters of an emoji. */
export type GlyphId = number | string;

/** Lengths are in ems. */
export interface ShapedGlyph {
  /** 0 where the font has none. */
  readonly id: GlyphId;
  /** The index in the text of the first character that the glyph stands for. */
  readonly cluster: number;
  readonly advance: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

/** A part of a text that has one font, script and direction. */
export interface Run {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  /** An ISO 15924 code, or empty when it is unknown or the run has only digits and signs. */
  readonly script: string;
  readonly rightToLeft: boolean;
  readonly ligatures: boolean;
}

/** Ems above and below the baseline, and between lines. */
export interface LineMetrics {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
}

export type Direction = 'auto' | 'ltr' | 'rtl';

export interface Embedding {
  /** Unicode's embedding levels, of a paragraph and of each UTF-16 unit in it. Odd ones read right to left. */
  readonly base: number;
  readonly levels: Uint8Array;
  /** The paragraph with its right-to-left brackets turned round, for shapers that do not do that themselves. */
  readonly mirrored: string;
}

export type Bidi = (paragraph: string, direction: Direction) => Embedding;

export interface GlyphDrawer {
  /** Null for a glyph without ink. */
  draw(glyph: GlyphId): Job<GlyphImage | null>;
}

/** A glyph that lies ready in a texture of its font's own. It is tinted by the text's colour. */
export interface BakedGlyph {
  readonly texture: number;
  readonly x: number;
  readonly y: number;
  /** A crisp one keeps the edges of its texels. */
  readonly image: Omit<GlyphImage, 'kind' | 'data'> & { readonly kind: 'crisp' | 'smooth' };
}

/** What shapes characters into glyphs, and draws those. */
export interface GlyphSource extends GlyphDrawer {
  /** Draws the same glyphs in more detail. */
  readonly fine?: GlyphDrawer;
  /** A bitmap font's glyphs that have ink, which need no drawing. */
  readonly baked?: ReadonlyMap<GlyphId, BakedGlyph>;
  /** From left to right. */
  shape(run: Run): ShapedGlyph[];
  /** Comes with the basic shaper, which does not place combining marks. */
  loadFullShaper?(): Promise<Shaper>;
}

export type Shaper = Pick<GlyphSource, 'shape'>;

/** A font file as either shaper reads it. */
export interface FontProgram extends Pick<GlyphSource, 'shape' | 'loadFullShaper'> {
  /** Ascending. */
  readonly codePoints: Uint32Array;
  /** Comes with the full shaper. A font without it has no letter that reads from right to left. */
  readonly bidi?: Bidi;
  has(codePoint: number): boolean;
  outline(glyph: number): PathCommand[];
}

/** An opened font. Every answer depends on its bytes and settings alone. */
export interface Typeface extends FontProgram, GlyphSource, LineMetrics {
  /** Its emoji are colour pictures, which outlines cannot stand for. */
  readonly hasPictures: boolean;
}

/** How to read a font file. */
export interface FontSettings {
  /** For a variable font. By default 400, or the nearest that it has. */
  readonly weight?: number;
  /** A variable font's other axes, such as `{ wdth: 75 }`. */
  readonly variations?: Readonly<Record<string, number>>;
  /** OpenType features to turn on or off, such as `{ tnum: true }`. */
  readonly features?: Readonly<Record<string, boolean>>;
  /** A BCP 47 tag, for a font whose letters differ by language. It takes the full shaper. */
  readonly language?: string;
  /** By default the font's characters and rules decide whether HarfBuzz, the full shaper, is downloaded. */
  readonly shaper?: 'auto' | 'basic' | 'full';
  /** A pixel font's pixels to the em. By default it is found from the outlines; 0 draws them as outlines. */
  readonly pixelSize?: number;
  /** Which font of a collection, from 0. */
  readonly index?: number;
}
