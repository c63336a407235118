import { Hasher } from '../../../math/hasher';
import { Lattice, type Mover, type Spot } from './lattice';
import { Sweep } from './sweep';

/** Above every cost but a wall's. */
const ANY_COST = 1e30;

const sweep = new Sweep();
const swept = { limit: 0.5 };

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

  /** Whether a square can go along a line without meeting a wall. */
  isClear(fromU: number, fromV: number, toU: number, toV: number, half: number): boolean {
    sweep.set(fromU, fromV, toU, toV, half);
    swept.limit = ANY_COST;
    return this.isSweepClear();
  }

  /** The same for a body. Given the cost of some ground, it must also cover none that is dearer. */
  canSee(from: Readonly<Mover>, to: Readonly<Spot>, ground?: { readonly cost: number }): boolean {
    sweep.set(from.u, from.v, to.u, to.v, from.half);
    swept.limit = ground ? Math.min(ANY_COST, ground.cost) : ANY_COST;
    return this.isSweepClear();
  }

  private isSweepClear(): boolean {
    const { columns, costs } = this;
    const { firstRow, lastRow } = sweep;
    if (!(firstRow >= 0 && lastRow < this.rows)) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      sweep.enterRow(row);
      const { first, last } = sweep;
      if (!(first >= 0 && last < columns)) return false;
      for (let column = first; column <= last; column++)
        if (costs[row * columns + column] > swept.limit) return false;
    }
    return true;
  }
}
