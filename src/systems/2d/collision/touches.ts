import { type Bodies, SENSOR } from './bodies';
import { grown } from './growth';
import type { BroadPhase, Tree } from './broad-phase';
import type { Paths } from './paths';
import { ShapePair } from './shape-pair';
import { WayOut } from './way-out';

/** The numbers that `Touches.values` holds for each pair: for the end of the tick, then for the first touch. */
export const GAP = 0;
export const SKIN_WIDTH = 1;
export const LAST = 2;
export const FIRST_TIME = 6;
export const FIRST = 7;
/** Where the pair's further sides begin and end in `Touches.sides`. */
export const SIDES = 11;
export const STRIDE = 13;
/** Offsets from `FIRST` and `LAST`. */
export const POINT_X = 0;
export const POINT_Y = 1;
export const NORMAL_X = 2;
export const NORMAL_Y = 3;
export const SIDE = 4;

/** A cosine. Normals that are nearer to each other than this belong to one side. */
export const SAME_SIDE = 0.99;

/**
 * The pairs that touched at some time in the tick. `FIRST_TIME` is Infinity for those that were renewed or
 * only came within each other's skin, and `GAP` is Infinity for those that have parted again.
 */
export class Touches {
  count = 0;
  /** `a` is the lower body. */
  a = new Int32Array(0);
  b = new Int32Array(0);
  values = new Float64Array(0);
  /** A point and normal for each further side of a concave polygon that is touched, up to `sidesEnd`. */
  sides = new Float64Array(0);
  sidesEnd = 0;
  readonly pair: ShapePair;
  private readonly wayOut: WayOut;
  /** Each body's touches as a linked list. A link is twice the touch, plus 1 if the body is its `b`. */
  private readonly firstLink: Int32Array;
  private nextLink = new Int32Array(0);
  private readonly linkCount: Int32Array;
  /** Whether the limit cut the body's search short. */
  private readonly stopped: Uint8Array;
  private limit = 0;
  private duration = 0;

  constructor(
    readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
    private readonly paths: Paths,
  ) {
    this.pair = new ShapePair(bodies, broadPhase);
    this.wayOut = new WayOut(bodies, broadPhase);
    this.firstLink = new Int32Array(bodies.capacity);
    this.linkCount = new Int32Array(bodies.capacity);
    this.stopped = new Uint8Array(bodies.capacity);
  }

  /** The bodies are at the end of the tick. */
  begin(): void {
    this.count = this.sidesEnd = 0;
    this.firstLink.fill(-1, 0, this.bodies.count);
    this.linkCount.fill(0, 0, this.bodies.count);
  }

  /** Takes a contact from before if it still holds. These come first, so the limit never ends one. */
  renew(a: number, b: number): void {
    const { bodies } = this;
    if (!(bodies.hits[a] & (1 << bodies.layer[b])) || !bodies.meets(a, b) || !this.touchesNow(a, b)) return;
    this.values[STRIDE * this.count + FIRST_TIME] = Infinity;
    this.add(a, b);
  }

  /** Adds all other pairs. */
  find(duration: number, limit: number): void {
    const { trees } = this.broadPhase;
    this.duration = duration;
    this.limit = Math.min(limit, this.bodies.count) | 0;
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
    const { broadPhase, stopped } = this;
    let anyStopped = false;
    for (let slot = seekers.start; slot < seekers.end; slot++) {
      const body = broadPhase.bodyIn[slot];
      stopped[body] = 0;
      if (!broadPhase.mayMeet(body, sought)) continue;
      let room = this.roomFor(body, sought);
      broadPhase.aimAtSlot(slot);
      broadPhase.search(sought.root, seekers === sought ? slot + 1 : 0);
      for (let other; room && (other = broadPhase.next()) >= 0;) if (this.test(body, other)) room--;
      if (room) continue;
      stopped[body] = 1;
      anyStopped = true;
    }
    return anyStopped;
  }

  /** Lets the other side take the pairs that were left, so that one is lost only if both are at the limit. */
  private seekBack(sought: Tree, seekers: Tree): void {
    const { broadPhase, stopped } = this;
    for (let slot = sought.start; slot < sought.end; slot++) {
      const body = broadPhase.bodyIn[slot];
      if (!broadPhase.mayMeet(body, seekers)) continue;
      let room = this.roomFor(body, seekers);
      broadPhase.aimAtSlot(slot);
      broadPhase.search(seekers.root, 0);
      for (let other; room && (other = broadPhase.next()) >= 0;) {
        if (stopped[other] && this.test(body, other)) room--;
      }
    }
  }

  /** How many more of a tree's bodies this one may take. */
  private roomFor(body: number, tree: Tree): number {
    let room = this.limit;
    for (let link = this.firstLink[body]; link >= 0 && room; link = this.nextLink[link]) {
      if (this.broadPhase.treeOf((link & 1 ? this.a : this.b)[link >> 1]) === tree) room--;
    }
    return room;
  }

  private has(a: number, b: number): boolean {
    const owner = this.linkCount[a] < this.linkCount[b] ? a : b;
    for (let link = this.firstLink[owner]; link >= 0; link = this.nextLink[link]) {
      if (this.a[link >> 1] === a && this.b[link >> 1] === b) return true;
    }
    return false;
  }

  /** Adds the pair if it is new and touched. */
  private test(one: number, other: number): boolean {
    const a = Math.min(one, other);
    const b = Math.max(one, other);
    if (!this.bodies.meets(one, other) || this.has(a, b)) return false;
    const touchesNow = this.touchesNow(a, b);
    const at = STRIDE * this.count;
    if (!this.findFirstTouch(at)) {
      if (!touchesNow) return false;
      // They met where the contact did not count yet, such as at the side of a one-way body.
      if (!this.pair.isPlain && this.values[at + GAP] <= this.pair.margin) {
        this.values[at + FIRST_TIME] = this.duration;
        this.values.copyWithin(at + FIRST, at + LAST, at + LAST + SIDE);
      }
    }
    this.add(a, b);
    return true;
  }

  /** Loads the pair, and writes how it ends the tick into the next free place. */
  private touchesNow(a: number, b: number): boolean {
    const { pair, bodies } = this;
    if (this.count === this.a.length) {
      this.a = grown(this.a, this.count + 1);
      this.b = grown(this.b, this.count + 1);
      this.nextLink = grown(this.nextLink, 2 * this.a.length);
      this.values = grown(this.values, STRIDE * this.a.length);
    }
    const { values } = this;
    const at = STRIDE * this.count;
    pair.load(a, b);
    pair.measure();
    values[at + GAP] = Infinity;
    if (pair.gap > pair.skin) return false;
    values[at + GAP] = pair.gap;
    values[at + SKIN_WIDTH] = pair.skin;
    values[at + LAST + POINT_X] = bodies.x[b];
    values[at + LAST + POINT_Y] = bodies.y[b];
    this.describe(at + LAST);
    values[at + SIDES] = this.sidesEnd;
    if (!pair.isPlain && pair.partPairs > 1 && bodies.kind[a] !== SENSOR && bodies.kind[b] !== SENSOR) {
      if (pair.gap >= -pair.skin || bodies.oneWay[a] || bodies.oneWay[b]) this.addSides(at);
      else this.aimOutwards(at);
    }
    values[at + SIDES + 1] = this.sidesEnd;
    return true;
  }

  /** A body in the corner of a concave polygon stands on the floor and leans on the wall. */
  private addSides(at: number): void {
    const { pair, bodies, values } = this;
    for (let index = -1; (index = pair.measureParts(index + 1)) >= 0;) {
      let isNew = pair.gap <= pair.skin && !this.faces(values, at + LAST);
      for (let side = values[at + SIDES] | 0; isNew && side < this.sidesEnd; side += SIDE) {
        isNew = !this.faces(this.sides, side);
      }
      if (!isNew) continue;
      const sides = (this.sides = grown(this.sides, this.sidesEnd + SIDE));
      sides[this.sidesEnd + POINT_X] = bodies.x[pair.b];
      sides[this.sidesEnd + POINT_Y] = bodies.y[pair.b];
      this.describe(this.sidesEnd, sides);
      this.sidesEnd += SIDE;
    }
  }

  /** Whether the measured pair has much the same normal as one that was written down. */
  private faces(values: Float64Array, at: number): boolean {
    return values[at + NORMAL_X] * this.pair.normalX + values[at + NORMAL_Y] * this.pair.normalY > SAME_SIDE;
  }

  /** Makes an overlap's depth and normal those of the whole polygon, not of one part. */
  private aimOutwards(at: number): void {
    const { pair, wayOut, values } = this;
    if (!wayOut.find(pair.a, pair.b)) return;
    const depth = Math.sqrt(wayOut.x * wayOut.x + wayOut.y * wayOut.y);
    values[at + GAP] = -depth;
    values[at + LAST + NORMAL_X] = wayOut.x / depth + 0;
    values[at + LAST + NORMAL_Y] = wayOut.y / depth + 0;
  }

  private add(a: number, b: number): void {
    this.a[this.count] = a;
    this.b[this.count] = b;
    for (let side = 0; side < 2; side++) {
      const body = side ? b : a;
      this.nextLink[2 * this.count + side] = this.firstLink[body];
      this.firstLink[body] = 2 * this.count + side;
      this.linkCount[body]++;
    }
    this.count++;
  }

  /** Walks the loaded pair's two paths side by side. */
  private findFirstTouch(at: number): boolean {
    const { pair, values } = this;
    const { time, x, y, speedX, speedY, next, first } = this.paths;
    const { mapLayer } = this.bodies;
    // An impact leaves a gap of exactly nothing, give or take the last digits.
    // What slides along a map at the gap that rounding left must touch the next piece too.
    pair.margin = (mapLayer[pair.a] || mapLayer[pair.b] ? 0.5 : 1e-4) * pair.skin;
    for (let legA = first[pair.a], legB = first[pair.b], from = 0; ;) {
      const endA = next[legA] < 0 ? this.duration : time[next[legA]];
      const endB = next[legB] < 0 ? this.duration : time[next[legB]];
      const otherX = x[legB] + speedX[legB] * (from - time[legB]);
      const otherY = y[legB] + speedY[legB] * (from - time[legB]);
      pair.x = x[legA] + speedX[legA] * (from - time[legA]) - otherX;
      pair.y = y[legA] + speedY[legA] * (from - time[legA]) - otherY;
      pair.speedX = speedX[legA] - speedX[legB];
      pair.speedY = speedY[legA] - speedY[legB];
      pair.horizon = Math.min(endA, endB) - from;
      if (pair.findTouch()) {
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
  private describe(at: number, values = this.values): void {
    const { pair } = this;
    pair.locate();
    values[at + POINT_X] += pair.pointX;
    values[at + POINT_Y] += pair.pointY;
    // Adding 0 turns -0 into 0, which is what a test expects to see.
    values[at + NORMAL_X] = pair.normalX + 0;
    values[at + NORMAL_Y] = pair.normalY + 0;
  }
}
