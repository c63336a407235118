import { Hasher } from '../../../math/hasher';
import { Lattice } from './lattice';
import { Sweep } from './sweep';

/** Above every cost but a wall's. */
export const ANY_COST = 1e30;

const sweep = new Sweep();

/** A grid's costs at one time. It never changes, so whatever is worked out from it stays right. */
export class Terrain {
  private readonly lattices = new Map<number, Lattice>();
  private hash = '';

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly costs: Float32Array,
  ) {}

  /** Tells terrains apart in the state, where a count of edits would depend on history. */
  get digest(): string {
    if (this.hash) return this.hash;
    const hasher = new Hasher().word(this.columns);
    const words = new Int32Array(this.costs.buffer);
    for (let i = 0; i < words.length; i++) hasher.word(words[i]);
    return (this.hash = hasher.digest());
  }

  /** For a square body that reaches `half` cells from its middle. */
  latticeFor(half: number): Lattice {
    const span = Math.ceil(2 * half);
    let lattice = this.lattices.get(span);
    if (!lattice) this.lattices.set(span, (lattice = new Lattice(this, span)));
    return lattice;
  }

  contains(u: number, v: number): boolean {
    return u >= 0 && v >= 0 && u < this.columns && v < this.rows;
  }

  costAt(u: number, v: number): number {
    return this.contains(u, v) ? this.costs[Math.floor(v) * this.columns + Math.floor(u)] : Infinity;
  }

  /** Whether a square can go along a line and cover no cell that costs more than `limit`. */
  isClear(fromU: number, fromV: number, toU: number, toV: number, half: number, limit = ANY_COST): boolean {
    const { columns, costs } = this;
    const { firstRow, lastRow } = sweep.set(fromU, fromV, toU, toV, half);
    if (!(firstRow >= 0 && lastRow < this.rows)) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      sweep.enterRow(row);
      const { first, last } = sweep;
      if (!(first >= 0 && last < columns)) return false;
      for (let column = first; column <= last; column++)
        if (costs[row * columns + column] > limit) return false;
    }
    return true;
  }
}
