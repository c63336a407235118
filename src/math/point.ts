/** A point or a direction in the plane. */
export interface Point {
  x: number;
  y: number;
}

/** The same as a pair, for lists of corners. */
export type Vec2 = [x: number, y: number];
/** The corners of a polygon or a line. */
export type Points = readonly Readonly<Vec2>[];

/**
 * A point to write to in hot loops. A literal would share its hidden class with every other `{ x, y }`, and V8 would
 * then box each fraction. These fields only ever hold numbers, so they are changed in place.
 */
export class ScratchPoint implements Point {
  x = NaN;
  y = NaN;

  /** Only from a `ScratchPoint`: a read that meets other kinds of object too allocates each fraction. */
  copy({ x, y }: ScratchPoint): void {
    this.x = x;
    this.y = y;
  }
}
