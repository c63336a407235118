/** In cells. An overlap of less than this counts as touching, so that rounding does not close an exact fit. */
export const TOUCH = 1 / 1024;

/** The cells that a square covers as it moves along a line. Lengths are in cells, with `u` to the right and `v` down. */
export class Sweep {
  fromU = 0.5;
  fromV = 0.5;
  toU = 0.5;
  toV = 0.5;
  /** Half the square's side. Below 0, the line must pass that deep into a cell. */
  half = 0.5;
  /** The columns that `enterRow` found. */
  first = 0;
  last = 0;

  set(fromU: number, fromV: number, toU: number, toV: number, half: number): this {
    this.fromU = fromU;
    this.fromV = fromV;
    this.toU = toU;
    this.toV = toV;
    this.half = half;
    return this;
  }

  get firstRow(): number {
    return Math.floor(Math.min(this.fromV, this.toV) - this.half);
  }

  get lastRow(): number {
    return Math.ceil(Math.max(this.fromV, this.toV) + this.half) - 1;
  }

  enterRow(row: number): void {
    const { fromU, fromV, toU, toV, half } = this;
    let a = fromU;
    let b = toU;
    if (fromV !== toV) {
      a = fromU + (toU - fromU) * Math.max(0, Math.min(1, (row - half - fromV) / (toV - fromV)));
      b = fromU + (toU - fromU) * Math.max(0, Math.min(1, (row + 1 + half - fromV) / (toV - fromV)));
    }
    this.first = Math.floor(Math.min(a, b) - half);
    this.last = Math.ceil(Math.max(a, b) + half) - 1;
  }
}
