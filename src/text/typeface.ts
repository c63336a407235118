/** One step of a glyph's outline: a move, a line, a quadratic or cubic curve, or the end of a contour. */
export interface PathCommand {
  readonly type: string;
  /** x and y of the control points, then of the end; in ems, with y up. */
  readonly values: readonly number[];
}

/** Lengths are in ems. */
export interface ShapedGlyph {
  id: number;
  /** The index in the text of the first character that the glyph stands for. */
  cluster: number;
  advance: number;
  offsetX: number;
  offsetY: number;
}

/** A part of a text that has one font, script and direction. */
export interface Run {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  readonly rightToLeft: boolean;
  readonly ligatures: boolean;
}

/** A parsed font file. Every answer depends on its bytes alone. Lengths are in ems. */
export interface Typeface {
  readonly ascent: number;
  /** Positive below the baseline. */
  readonly descent: number;
  readonly lineGap: number;
  has(codePoint: number): boolean;
  /** From left to right. */
  shape(run: Run): ShapedGlyph[];
  outline(glyph: number): PathCommand[];
}
