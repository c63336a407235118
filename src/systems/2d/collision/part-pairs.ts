import type { Bodies } from './bodies';
import { runLength } from './rings';
import type { SweptPair } from './swept-pair';

/** Goes through the pairs of two bodies' convex parts, and leaves out whole runs of parts by their bounds. */
export class PartPairs {
  /** Left, bottom, right and top of what some of `a`'s parts sweep, counted from `b`'s centre. */
  private readonly swept = new Float64Array(4);

  constructor(
    private readonly bodies: Bodies,
    private readonly pair: SweptPair,
  ) {}

  /** The first pair from this index on whose bounds meet within so many seconds; -1 if there is none. */
  next(index: number, seconds: number): number {
    const { a, b } = this.pair;
    const countA = this.bodies.partCount[a];
    const countB = this.bodies.partCount[b];
    let partB = index % countB;
    for (let partA = (index - partB) / countB; partA < countA; partB = 0) {
      if (countA > 1) {
        this.sweep(partA, true, seconds);
        if (!this.meets(0, true)) {
          partA += runLength(partA, countA);
          continue;
        }
      }
      this.sweep(partA, false, seconds);
      while (partB < countB) {
        if (countB > 1 && !this.meets(partB, true)) partB += runLength(partB, countB);
        else if (this.meets(partB, false)) return partA * countB + partB;
        else partB++;
      }
      partA++;
    }
    return -1;
  }

  /** Sets `swept` for a part of `a`, or for the run that starts there. */
  private sweep(part: number, isRun: boolean, seconds: number): void {
    const { pair, swept } = this;
    for (let axis = 0; axis < 2; axis++) {
      const speed = axis ? pair.speedY : pair.speedX;
      const start = axis ? pair.y : pair.x;
      const end = speed ? start + speed * seconds : start;
      swept[axis] = Math.min(start, end) + this.bodies.bound(pair.a, part, axis, isRun) - pair.skin;
      swept[axis + 2] = Math.max(start, end) + this.bodies.bound(pair.a, part, axis + 2, isRun) + pair.skin;
    }
  }

  /** Whether `swept` meets a part of `b`, or the run that starts there. */
  private meets(part: number, isRun: boolean): boolean {
    const { bodies, swept } = this;
    const { b } = this.pair;
    for (let axis = 0; axis < 2; axis++) {
      if (swept[axis] > bodies.bound(b, part, axis + 2, isRun)) return false;
      if (swept[axis + 2] < bodies.bound(b, part, axis, isRun)) return false;
    }
    return true;
  }
}
