import { hypot } from '../../../math/scalar';
import { type Convex, Gap, Square, gapBetween, isNear } from './convex';
import type { Engine } from './engine';
import { Placer } from './placing';
import { Pool } from './pool';
import { Track } from './track';

/** Metres within which a sweep has arrived. */
const TOLERANCE = 1e-5;
/** Only a shape that spins along the very edge of another takes more than a few. */
const MAX_ADVANCES = 100;

const area = new Square();

/** Measures two shapes against each other as both move through this tick. Times run from 0 to 1. */
export class ShapePair {
  readonly own: Track;
  readonly other: Track;
  /** From the last measurement. Its normal points towards `own`, and its point is on `other`. */
  readonly gap = new Gap();
  private readonly trial = new Gap();
  private readonly placer = new Placer();
  private readonly ownPieces = new Pool(() => ({ index: 0 }));
  private readonly otherPieces = new Pool(() => ({ index: 0 }));

  constructor(engine: Engine) {
    this.own = new Track(engine);
    this.other = new Track(engine);
  }

  /** Comes after the tracks are set, and before a measurement. Returns whether they come near each other. */
  prepare(): boolean {
    const { own, other, ownPieces, otherPieces } = this;
    if (!own.bounds.meets(other.bounds)) return false;
    return listPieces(own, other, ownPieces) && listPieces(other, own, otherPieces);
  }

  /** In place of `prepare`, for shapes that are far apart. */
  includeAllPieces(): void {
    for (const [{ figure }, list] of [
      [this.own, this.ownPieces],
      [this.other, this.otherPieces],
    ] as const) {
      list.clear();
      figure.pieces.forEach((_, index) => (list.add().index = index));
    }
  }

  /** Metres, below 0 for an overlap. */
  distanceAt(time: number, otherTime = time): number {
    const { ownPieces, otherPieces, trial, gap } = this;
    this.own.seek(time);
    this.other.seek(otherTime);
    gap.distance = Infinity;
    for (let i = 0; i < ownPieces.length; i++) {
      for (let j = 0; j < otherPieces.length; j++) {
        this.measure(i, j);
        if (trial.distance < gap.distance) gap.copy(trial);
      }
    }
    return gap.distance;
  }

  /** The first time at which they overlap by `depth`, or Infinity. Pieces that start nearer than `apart` do not count. */
  timeOfImpact(depth: number, apart = -Infinity): number {
    let first = Infinity;
    for (let i = 0; i < this.ownPieces.length; i++) {
      for (let j = 0; j < this.otherPieces.length; j++) {
        const time = this.advance(i, j, depth, apart);
        if (!(time < first)) continue;
        first = time;
        this.gap.copy(this.trial);
      }
    }
    return first;
  }

  /** Conservative advancement: each step is as long as the gap along its normal is sure to last. */
  private advance(i: number, j: number, depth: number, apart: number): number {
    const { own, other, trial } = this;
    for (let step = 0, time = 0; step < MAX_ADVANCES; step++) {
      own.seek(time);
      other.seek(time);
      this.measure(i, j);
      if (!step && trial.distance < apart) break;
      const room = trial.distance + depth;
      if (room <= TOLERANCE) return time;
      if (time >= 1) break;
      const closing =
        (other.velocity.x - own.velocity.x) * trial.normal.x +
        (other.velocity.y - own.velocity.y) * trial.normal.y +
        own.swing +
        other.swing;
      // Stopping just short keeps the normal that the two had as they came together.
      const safe = closing > 0 ? time + (room - TOLERANCE / 2) / closing : 1;
      time = Math.min(safe, own.until, other.until);
    }
    return Infinity;
  }

  private measure(i: number, j: number): void {
    this.placer.clear();
    const own = this.placed(this.own, this.ownPieces.at(i).index);
    gapBetween(own, this.placed(this.other, this.otherPieces.at(j).index), this.trial);
  }

  private placed({ figure, placement }: Track, index: number): Convex {
    return this.placer.place(figure.pieces[index], placement);
  }
}

/** The pieces of one shape that may come near the other. Returns whether there are any. */
function listPieces(track: Track, { bounds }: Track, out: Pool<{ index: number }>): boolean {
  const { pieces } = track.figure;
  area.middle.x = (bounds.left + bounds.right) / 2;
  area.middle.y = (bounds.bottom + bounds.top) / 2;
  area.reach = hypot(bounds.right - bounds.left, bounds.top - bounds.bottom) / 2;
  area.reach += (track.motion?.length ?? 0) + track.swing;
  track.placement.toLocal(area.middle);
  out.clear();
  for (let i = 0; i < pieces.length; i++) if (isNear(pieces[i], area)) out.add().index = i;
  return out.length > 0;
}
