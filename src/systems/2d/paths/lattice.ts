import { clamp } from '../../../math/scalar';
import { TOUCH } from './sweep';
import type { Terrain } from './terrain';

export const NO_NODE = -1;

/** A place in cells from a terrain's top left. */
export interface Spot {
  u: number;
  v: number;
}

/** A square body at a place. */
export interface Mover extends Spot {
  /** Half its side. */
  half: number;
  /** The most that its way may cost. */
  limit: number;
}

export const createMover = (half = 0.5, limit = 0.5): Mover => ({ u: 0.5, v: 0.5, half, limit });

export const isWithinReach = (a: Readonly<Spot>, b: Readonly<Spot>, reach: number): boolean =>
  (a.u - b.u) * (a.u - b.u) + (a.v - b.v) * (a.v - b.v) <= reach * reach;

/**
 * The places where a body can stand. A node is a square of `span` cells each way, and costs as much as the dearest of them.
 * With an even span its middle is a corner of cells, which lets a body two cells wide down a passage two cells wide.
 */
export class Lattice {
  /** Nodes in a row. A border of closed nodes spares the search its tests of bounds. */
  readonly stride: number;
  readonly costs: Float32Array;
  readonly leastCost: number;

  constructor(
    readonly terrain: Terrain,
    readonly span: number,
  ) {
    const { columns, rows, costs: cells } = terrain;
    const stride = (this.stride = columns + 2);
    const costs = (this.costs = new Float32Array(stride * (rows + 2)).fill(Infinity));
    for (let row = 0; row < rows; row++)
      costs.set(cells.subarray(row * columns, (row + 1) * columns), (row + 1) * stride + 1);
    // Each pass widens the squares by as much as they already have.
    for (let size = 1; size < span; size *= 2) {
      for (const step of [1, stride]) {
        const offset = Math.min(size, span - size) * step;
        for (let node = 0; node < costs.length; node++)
          costs[node] = node + offset < costs.length ? Math.max(costs[node], costs[node + offset]) : Infinity;
      }
    }
    let least = Infinity;
    for (let node = 0; node < costs.length; node++) if (costs[node] < least) least = costs[node];
    this.leastCost = least;
  }

  uOf(node: number): number {
    return (node % this.stride) - 1 + this.span / 2;
  }

  vOf(node: number): number {
    return ((node / this.stride) | 0) - 1 + this.span / 2;
  }

  /** The node whose middle is nearest, if it is open. It always is where the body fits. */
  nodeAt(u: number, v: number): number {
    const shift = (this.span - 1) / 2;
    if (!this.terrain.contains(u - shift, v - shift)) return NO_NODE;
    const node = (((v - shift) | 0) + 1) * this.stride + ((u - shift) | 0) + 1;
    return this.costs[node] < Infinity ? node : NO_NODE;
  }

  /** The nearest open node whose square holds the point. */
  nodeOver(u: number, v: number): number {
    const node = this.nodeAt(u, v);
    return node === NO_NODE ? this.nearestIn(u, v, this.span / 2, Infinity) : node;
  }

  /** The nearest open node within `reach` cells, even beyond a wall. */
  nodeNear(u: number, v: number, reach: number): number {
    return this.nearestIn(u, v, reach, reach * reach);
  }

  /** Where a body sets out from. One that has been pushed a little way into a wall steps out of it first. */
  nodeFrom({ u, v }: Readonly<Spot>): number {
    let node = this.nodeAt(u, v);
    if (node === NO_NODE) node = this.nodeOver(u, v);
    if (node !== NO_NODE) return node;
    node = this.nodeNear(u, v, this.span / 2 + 1);
    if (node === NO_NODE || this.terrain.costAt(u, v) === Infinity) return node;
    return this.terrain.isClear(u, v, this.uOf(node), this.vOf(node), TOUCH) ? node : NO_NODE;
  }

  /** Where a body that has come to a goal's node stops: on the goal if it can, or else as near as the node's square allows. */
  endAt(node: number, goal: Readonly<Spot>, half: number, out: Spot): Spot {
    const u = this.uOf(node);
    const v = this.vOf(node);
    const play = this.terrain.isClear(u, v, goal.u, goal.v, half)
      ? Infinity
      : Math.max(0, this.span / 2 - half - TOUCH);
    out.u = clamp(goal.u, u - play, u + play);
    out.v = clamp(goal.v, v - play, v + play);
    return out;
  }

  /**
   * For a body that cannot see `next` for a corner: moves `aim` from the middle of the body's node along the line to `next`.
   * Heading for the middle itself, a body in a doorway would back into those behind it.
   */
  lineUp({ u, v, half }: Readonly<Mover>, next: Readonly<Spot>, aim: Spot): void {
    const du = next.u - aim.u;
    const dv = next.v - aim.v;
    const length = Math.sqrt(du * du + dv * dv);
    const play = Math.max(0, this.span / 2 - half - TOUCH);
    // A round body that has been pushed past a corner is already where a square does not fit.
    const passed = this.terrain.isClear(u, v, u, v, half)
      ? 0
      : ((u - aim.u) * du + (v - aim.v) * dv) / length;
    const share = Math.min(1, Math.max(play, passed) / length);
    aim.u += du * share;
    aim.v += dv * share;
  }

  /** The cost of a straight line, in cells. */
  costAlong(from: Readonly<Spot>, to: Readonly<Spot>): number {
    const shift = (this.span - 1) / 2;
    const [du, dv] = [to.u - from.u, to.v - from.v];
    const firstEdge = (start: number, way: number): number =>
      way ? (Math.floor(start - shift) + Number(way > 0) - (start - shift)) / way : Infinity;
    let [nextU, nextV] = [firstEdge(from.u, du), firstEdge(from.v, dv)];
    let sum = 0;
    for (let at = 0; at < 1;) {
      const end = Math.min(nextU, nextV, 1);
      const node = this.nodeAt(from.u + (du * (at + end)) / 2, from.v + (dv * (at + end)) / 2);
      sum += (end - at) * (node === NO_NODE ? 1 : this.costs[node]);
      if (end === nextU) nextU += 1 / Math.abs(du);
      if (end === nextV) nextV += 1 / Math.abs(dv);
      at = end;
    }
    return sum * Math.sqrt(du * du + dv * dv);
  }

  /** Of two that are as near, the upper wins, and then the left. */
  private nearestIn(u: number, v: number, reach: number, limitSquared: number): number {
    const { stride, span, terrain } = this;
    const left = Math.max(0, Math.ceil(u - span / 2 - reach));
    const right = Math.min(terrain.columns - 1, u - span / 2 + reach);
    const bottom = Math.min(terrain.rows - 1, v - span / 2 + reach);
    let best = NO_NODE;
    for (let row = Math.max(0, Math.ceil(v - span / 2 - reach)); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const node = (row + 1) * stride + column + 1;
        const du = column + span / 2 - u;
        const dv = row + span / 2 - v;
        if (this.costs[node] === Infinity || du * du + dv * dv >= limitSquared) continue;
        limitSquared = du * du + dv * dv;
        best = node;
      }
    }
    return best;
  }
}
