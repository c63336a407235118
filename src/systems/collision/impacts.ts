import { type Bodies, FIXED, MOVABLE, SENSOR } from './bodies';
import type { Forest, Tree } from './forest';
import { ImpactQueue } from './impact-queue';
import type { Paths } from './paths';
import { ShapePair } from './shape-pair';

/** After this many impacts on fixed bodies in one tick, a body waits where it is for the next tick. */
const MAX_FIXED_IMPACTS = 64;
/** After this many on movable ones, it is left to overlap them and be pushed apart. */
const MAX_MOVABLE_IMPACTS = 8;
/** A body that overlaps this many movable ones is in a crowd, which pushing apart handles for far less. */
const CROWD = 2;
/** Bodies that lean on each other may sink in by this share of their thickness before it is an impact. */
const GIVE = 0.5;

/** Moves solid bodies through a tick, from one impact to the next in order of time. */
export class Impacts {
  private readonly pair: ShapePair;
  private readonly queue: ImpactQueue;
  /** Each body's next impact: on whom, how often that one had turned by then, and the normal. */
  private readonly partner: Int32Array;
  private readonly partnerTurns: Int32Array;
  private readonly normalX: Float64Array;
  private readonly normalY: Float64Array;
  private readonly turns: Int32Array;
  private readonly fixedImpacts: Uint8Array;
  private readonly movableImpacts: Uint8Array;
  private readonly crowded: Uint8Array;
  /** The normal of the last impact on a still, fixed body. */
  private readonly wallX: Float64Array;
  private readonly wallY: Float64Array;
  private contactLimit = 0;
  private duration = 0;
  private now = 0;
  /** Among impacts at one time the lowest goes first: a floor before the corner of its next tile. */
  private rank = 0;
  private kickX = 0;
  private kickY = 0;

  constructor(
    private readonly bodies: Bodies,
    private readonly forest: Forest,
    private readonly paths: Paths,
    private readonly changed: Uint8Array,
  ) {
    const { capacity } = bodies;
    this.pair = new ShapePair(bodies, forest);
    this.queue = new ImpactQueue(capacity);
    this.partner = new Int32Array(capacity);
    this.partnerTurns = new Int32Array(capacity);
    this.normalX = new Float64Array(capacity);
    this.normalY = new Float64Array(capacity);
    this.turns = new Int32Array(capacity);
    this.fixedImpacts = new Uint8Array(capacity);
    this.movableImpacts = new Uint8Array(capacity);
    this.crowded = new Uint8Array(capacity);
    this.wallX = new Float64Array(capacity);
    this.wallY = new Float64Array(capacity);
  }

  resolve(duration: number, contactLimit: number): void {
    const { bodies, queue, turns } = this;
    this.duration = duration;
    this.contactLimit = contactLimit;
    this.now = 0;
    for (const column of [
      turns,
      this.fixedImpacts,
      this.movableImpacts,
      this.crowded,
      this.wallX,
      this.wallY,
    ]) {
      column.fill(0, 0, bodies.count);
    }
    for (const { kind, start, end } of this.forest.trees) {
      if (kind === MOVABLE) for (let slot = start; slot < end; slot++) this.predict(this.forest.bodyIn[slot]);
    }
    while (queue.size) {
      const body = queue.first;
      const other = this.partner[body];
      this.now = queue.time[body];
      if (turns[other] === this.partnerTurns[body] && this.mayCollide(body, other)) this.collide(body, other);
      else this.predict(body);
    }
    this.finish();
  }

  private mayCollide(a: number, b: number): boolean {
    const { kind } = this.bodies;
    const { fixedImpacts, movableImpacts } = this;
    if (kind[a] === FIXED) return fixedImpacts[b] < MAX_FIXED_IMPACTS;
    if (kind[b] === FIXED) return fixedImpacts[a] < MAX_FIXED_IMPACTS;
    if (this.crowded[a] && this.crowded[b]) return false;
    return movableImpacts[a] < MAX_MOVABLE_IMPACTS && movableImpacts[b] < MAX_MOVABLE_IMPACTS;
  }

  /** Queues the body's first impact from now on, if everything keeps its course. */
  private predict(body: number): void {
    const { bodies, forest, queue } = this;
    this.partner[body] = -1;
    if (bodies.kind[body] !== SENSOR && this.fixedImpacts[body] < MAX_FIXED_IMPACTS) {
      this.catchUp(body);
      forest.until = this.duration;
      forest.aim(body);
      // Fixed trees come first, so a crowd never hides a wall.
      for (let i = 0; i < forest.trees.length; i++) {
        const tree = forest.trees[i];
        if (tree.kind === SENSOR || !forest.mayMeet(body, tree)) continue;
        if (tree.kind === MOVABLE || bodies.kind[body] === MOVABLE) this.predictIn(tree, body);
      }
    }
    if (this.partner[body] < 0) return queue.remove(body);
    queue.time[body] = forest.until;
    queue.update(body);
  }

  private predictIn(tree: Tree, body: number): void {
    const { bodies, forest, pair } = this;
    const bothMove = tree.kind === MOVABLE && bodies.kind[body] === MOVABLE;
    if (bothMove && (this.crowded[body] || this.movableImpacts[body] >= MAX_MOVABLE_IMPACTS)) return;
    let overlaps = 0;
    forest.search(tree.root, 0);
    for (let other = forest.next(); other >= 0; other = forest.next()) {
      if (!bodies.meets(body, other)) continue;
      pair.load(body, other);
      pair.measure();
      if (pair.gap < -pair.skin && ++overlaps >= (bothMove ? CROWD : this.contactLimit + 1)) {
        if (bothMove) this.crowded[body] = 1;
        return;
      }
      if (!this.mayCollide(body, other) || (bothMove && this.leans())) continue;
      pair.horizon = forest.until - this.now;
      if (!pair.findImpact()) continue;
      const time = Math.min(this.now + pair.delay, forest.until);
      const rank = (pair.delay > 0 ? 0 : pair.gap) + (pair.atCorners ? pair.skin : 0);
      if (this.partner[body] >= 0 && time === forest.until && rank >= this.rank) continue;
      this.rank = rank;
      this.partner[body] = other;
      this.partnerTurns[body] = this.turns[other];
      this.normalX[body] = pair.normalX;
      this.normalY[body] = pair.normalY;
      forest.until = time;
      forest.aim(body);
    }
  }

  /** Whether the measured pair is better left to pushing apart: a pile would trade impacts without end. */
  private leans(): boolean {
    const { pair } = this;
    const { restitution } = this.bodies;
    if (pair.gap < -pair.skin) return true;
    if (pair.gap > pair.skin || restitution[pair.a] > 0 || restitution[pair.b] > 0) return false;
    const closing = -(pair.speedX * pair.normalX + pair.speedY * pair.normalY);
    return closing * (this.duration - this.now) < GIVE * pair.thickness;
  }

  private collide(a: number, b: number): void {
    const { speedX, speedY, inverseMass, restitution, kind } = this.bodies;
    const normalX = this.normalX[a];
    const normalY = this.normalY[a];
    const closing = (speedX[b] - speedX[a]) * normalX + (speedY[b] - speedY[a]) * normalY;
    const change = closing * (1 + Math.max(restitution[a], restitution[b]));
    for (let side = 1; side >= -1; side -= 2) {
      const body = side > 0 ? a : b;
      const other = side > 0 ? b : a;
      if (kind[body] !== MOVABLE) continue;
      const share = inverseMass[body] / (inverseMass[a] + inverseMass[b]);
      this.kickX = side * normalX * change * share;
      this.kickY = side * normalY * change * share;
      if (kind[other] === MOVABLE) this.movableImpacts[body]++;
      else this.meetFixed(body, other);
      this.kick(body);
    }
    this.predictFamily(a);
    if (kind[b] === MOVABLE) this.predictFamily(b);
  }

  /** Changes the kick to a full stop for a body that slides into a corner, or that is out of impacts. */
  private meetFixed(body: number, fixed: number): void {
    const { speedX, speedY, restitution, time } = this.bodies;
    const intoLastWall =
      (speedX[body] + this.kickX) * this.wallX[body] + (speedY[body] + this.kickY) * this.wallY[body] < 0;
    const isStill = speedX[fixed] === 0 && speedY[fixed] === 0;
    const kickSquared = this.kickX * this.kickX + this.kickY * this.kickY;
    const isAcute = this.kickX * this.wallX[body] + this.kickY * this.wallY[body] < 0;
    const justTurned = this.now - time[body] < 1e-9 && this.movableImpacts[body] === 0;
    const isCornered = intoLastWall && isAcute && isStill && justTurned && restitution[body] === 0;
    const scale = isStill && kickSquared > 0 ? 1 / Math.sqrt(kickSquared) : 0;
    this.wallX[body] = this.kickX * scale;
    this.wallY[body] = this.kickY * scale;
    if (++this.fixedImpacts[body] < MAX_FIXED_IMPACTS && !isCornered) return;
    if (this.fixedImpacts[body] === MAX_FIXED_IMPACTS) {
      this.movableImpacts[body] = MAX_MOVABLE_IMPACTS;
      // It meets no more walls, so their normal makes room for the velocity that `finish` gives back.
      this.wallX[body] = speedX[body] + this.kickX;
      this.wallY[body] = speedY[body] + this.kickY;
    }
    this.kickX = -speedX[body];
    this.kickY = -speedY[body];
  }

  /** Brings every body to the end of the tick. */
  private finish(): void {
    const { bodies, paths } = this;
    this.now = this.duration;
    for (let body = 0; body < bodies.count; body++) {
      this.catchUp(body);
      if (this.fixedImpacts[body] < MAX_FIXED_IMPACTS) continue;
      // A halted body goes on next tick, but no faster than it came: a closing vice would pump it up.
      const x = this.wallX[body];
      const y = this.wallY[body];
      const before = paths.speedX[body] * paths.speedX[body] + paths.speedY[body] * paths.speedY[body];
      const scale = x * x + y * y > before ? Math.sqrt(before / (x * x + y * y)) : 1;
      bodies.speedX[body] = x * scale;
      bodies.speedY[body] = y * scale;
    }
  }

  private kick(carrier: number): void {
    const { bodies, forest } = this;
    forest.until = this.duration;
    for (let body = carrier; body >= 0; body = bodies.nextRider[body]) {
      this.catchUp(body);
      bodies.speedX[body] += this.kickX;
      bodies.speedY[body] += this.kickY;
      this.turns[body]++;
      this.changed[body] = 1;
      this.paths.turn(bodies, body);
      forest.extend(body);
    }
  }

  private predictFamily(first: number): void {
    const { kind, nextRider } = this.bodies;
    this.predict(first);
    if (kind[first] !== MOVABLE) return;
    for (let body = nextRider[first]; body >= 0; body = nextRider[body]) this.predict(body);
  }

  private catchUp(body: number): void {
    const { x, y, time, speedX, speedY } = this.bodies;
    x[body] += speedX[body] * (this.now - time[body]);
    y[body] += speedY[body] * (this.now - time[body]);
    time[body] = this.now;
  }
}
