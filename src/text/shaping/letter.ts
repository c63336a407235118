import type { LayoutTable, Subtable } from './layout-table';

/** A glyph while the basic shaper works on it. Lengths are in font units. */
export interface Letter {
  id: number;
  readonly cluster: number;
  /** The glyphs of the combining marks that follow it. */
  readonly marks: number[];
  /** Whether a non-joiner follows it. */
  endsLigature: boolean;
  advance: number;
  offsetX: number;
  offsetY: number;
}

/** Applies a subtable at a letter. Returns how many letters to move on by, or 0 if it does not apply. */
export type Apply = (table: LayoutTable, subtable: Subtable, letters: Letter[], index: number) => number;
