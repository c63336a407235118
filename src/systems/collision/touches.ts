import { type Bodies, grown } from './bodies';
import type { Forest, Tree } from './forest';
import type { Paths } from './paths';
import { SweptPair } from './swept-pair';

/** The numbers that `Touches.values` holds for each pair: for the end of the tick, then for the first touch. */
export const GAP = 0;
export const SKIN_WIDTH = 1;
export const LAST = 2;
export const FIRST_TIME = 6;
export const FIRST = 7;
export const STRIDE = 11;
/** Offsets from `FIRST` and `LAST`. */
export const POINT_X = 0;
export const POINT_Y = 1;
export const NORMAL_X = 2;
export const NORMAL_Y = 3;

const NOT_STOPPED = 0x7fffffff;

/**
 * The pairs that touched at some time in the tick. `FIRST_TIME` is Infinity for those that only came within
 * each other's skin, and `GAP` is Infinity for those that have parted again.
 */
export class Touches {
  count = 0;
  /** `a` is the lower body. */
  a = new Int32Array(0);
  b = new Int32Array(0);
  values = new Float64Array(0);
  private readonly pair: SweptPair;
  /** By body: the first slot that its search did not reach. */
  private readonly stoppedAt: Int32Array;
  private limit = 0;
  private duration = 0;

  constructor(
    private readonly bodies: Bodies,
    private readonly forest: Forest,
    private readonly paths: Paths,
  ) {
    this.pair = new SweptPair(bodies);
    this.stoppedAt = new Int32Array(bodies.capacity);
  }

  /** The bodies are at the end of the tick. */
  find(duration: number, limit: number): void {
    const { trees } = this.forest;
    this.count = 0;
    this.duration = duration;
    this.limit = limit;
    for (let i = 0; i < trees.length; i++) {
      for (let j = i; j < trees.length; j++) {
        const isSmaller = trees[i].end - trees[i].start <= trees[j].end - trees[j].start;
        const seekers = isSmaller ? trees[i] : trees[j];
        const sought = isSmaller ? trees[j] : trees[i];
        if (this.seek(seekers, sought)) this.seekBack(sought, seekers);
      }
    }
  }

  /** Each seeker takes pairs up to the limit. Returns whether any had to stop there. */
  private seek(seekers: Tree, sought: Tree): boolean {
    const { bodies, forest, stoppedAt } = this;
    let anyStopped = false;
    for (let slot = seekers.start; slot < seekers.end; slot++) {
      const body = forest.bodyIn[slot];
      stoppedAt[body] = NOT_STOPPED;
      if (!(bodies.hits[body] & (1 << sought.layer))) continue;
      forest.aimAtSlot(slot);
      forest.search(sought, seekers === sought ? slot + 1 : 0);
      for (let found = 0, other = forest.next(); other >= 0; other = forest.next()) {
        if (!bodies.meets(body, other) || !this.test(body, other) || ++found < this.limit) continue;
        stoppedAt[body] = forest.slot;
        anyStopped = true;
        break;
      }
    }
    return anyStopped;
  }

  /** Lets the other side take the pairs that were left, so that one is lost only if both are at the limit. */
  private seekBack(sought: Tree, seekers: Tree): void {
    const { bodies, forest, stoppedAt } = this;
    for (let slot = sought.start; slot < sought.end; slot++) {
      const body = forest.bodyIn[slot];
      if (!(bodies.hits[body] & (1 << seekers.layer))) continue;
      if (seekers === sought && stoppedAt[body] !== NOT_STOPPED) continue;
      forest.aimAtSlot(slot);
      forest.search(seekers, 0);
      for (let found = 0, other = forest.next(); other >= 0; other = forest.next()) {
        if (stoppedAt[other] > slot || !bodies.meets(body, other)) continue;
        if (this.test(body, other) && ++found >= this.limit) break;
      }
    }
  }

  /** Adds the pair if it touched. */
  private test(one: number, other: number): boolean {
    const { pair, bodies } = this;
    const a = Math.min(one, other);
    const b = Math.max(one, other);
    if (this.count === this.a.length) {
      this.a = grown(this.a, this.count + 1);
      this.b = grown(this.b, this.count + 1);
      this.values = grown(this.values, STRIDE * this.a.length);
    }
    const { values } = this;
    const at = STRIDE * this.count;
    pair.load(a, b);
    pair.measure();
    const touchesNow = pair.gap <= pair.skin;
    values[at + GAP] = touchesNow ? pair.gap : Infinity;
    values[at + SKIN_WIDTH] = pair.skin;
    if (touchesNow) {
      values[at + LAST + POINT_X] = bodies.x[b];
      values[at + LAST + POINT_Y] = bodies.y[b];
      this.describe(at + LAST);
    }
    if (!this.findFirstTouch(at) && !touchesNow) return false;
    this.a[this.count] = a;
    this.b[this.count++] = b;
    return true;
  }

  /** Walks the loaded pair's two paths side by side. */
  private findFirstTouch(at: number): boolean {
    const { pair, values } = this;
    const { time, x, y, speedX, speedY, next } = this.paths;
    // An impact leaves a gap of exactly nothing, give or take the last digits.
    pair.margin = 1e-4 * pair.skin;
    for (let legA = pair.a, legB = pair.b, from = 0; ;) {
      const endA = next[legA] < 0 ? this.duration : time[next[legA]];
      const endB = next[legB] < 0 ? this.duration : time[next[legB]];
      const otherX = x[legB] + speedX[legB] * (from - time[legB]);
      const otherY = y[legB] + speedY[legB] * (from - time[legB]);
      pair.x = x[legA] + speedX[legA] * (from - time[legA]) - otherX;
      pair.y = y[legA] + speedY[legA] * (from - time[legA]) - otherY;
      pair.speedX = speedX[legA] - speedX[legB];
      pair.speedY = speedY[legA] - speedY[legB];
      pair.sweep();
      if (from + pair.delay <= Math.min(endA, endB)) {
        pair.arrive();
        values[at + FIRST_TIME] = from + pair.delay;
        values[at + FIRST + POINT_X] = otherX + speedX[legB] * pair.delay;
        values[at + FIRST + POINT_Y] = otherY + speedY[legB] * pair.delay;
        this.describe(at + FIRST);
        return true;
      }
      from = Math.min(endA, endB);
      if (next[legA] >= 0 && endA <= endB) legA = next[legA];
      else if (next[legB] >= 0) legB = next[legB];
      else break;
    }
    values[at + FIRST_TIME] = Infinity;
    return false;
  }

  /** Completes a point and normal from the measured pair. The point holds the centre of `b` so far. */
  private describe(at: number): void {
    const { pair, values } = this;
    pair.locate();
    values[at + POINT_X] += pair.pointX;
    values[at + POINT_Y] += pair.pointY;
    // Adding 0 turns -0 into 0, which is what a test expects to see.
    values[at + NORMAL_X] = pair.normalX + 0;
    values[at + NORMAL_Y] = pair.normalY + 0;
  }
}
