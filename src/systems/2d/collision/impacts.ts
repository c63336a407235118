// Within a tick every body moves in straight lines, from one impact to the next. So this is a simulation by events:
//
//   1. predict each movable body's first impact, as if everything kept its course, and queue those by time;
//   2. take the earliest. If the other body has changed course since, just predict again;
//   3. otherwise change both velocities, and predict again for both;
//   4. when the queue is empty, move everything on to the end of the tick.
import { type Bodies, FIXED, MOVABLE, SENSOR } from './bodies';
import type { BroadPhase, Tree } from './broad-phase';
import { ImpactQueue } from './impact-queue';
import { ImpactResponse, MAX_MOVABLE_IMPACTS } from './impact-response';
import type { Paths } from './paths';
import { ShapePair } from './shape-pair';

/** A body that overlaps this many movable ones is in a crowd, which pushing apart handles for far less. */
const CROWD = 2;
/** Bodies that lean on each other may sink in by this share of their thickness before it is an impact. */
const GIVE = 0.5;
const NO_BODY = -1;

/** Moves solid bodies through a tick, from one impact to the next in order of time. */
export class Impacts {
  private readonly pair: ShapePair;
  private readonly queue: ImpactQueue;
  private readonly response: ImpactResponse;
  /** Each body's next impact: on which other body, how often that one had changed course by then, and the normal. */
  private readonly partner: Int32Array;
  private readonly partnerCourse: Int32Array;
  private readonly normalX: Float64Array;
  private readonly normalY: Float64Array;
  private readonly isInCrowd: Uint8Array;
  private contactLimit = 0;
  private duration = 0;
  /** Of the best impact found so far. Among those at one time the lowest wins: a floor before the corner of its next tile. */
  private tieBreak = 0;

  /** `changed` gets a 1 for each body whose course changes. */
  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
    paths: Paths,
    changed: Uint8Array,
  ) {
    const { capacity } = bodies;
    this.pair = new ShapePair(bodies, broadPhase);
    this.queue = new ImpactQueue(capacity);
    this.response = new ImpactResponse(bodies, broadPhase, paths, changed);
    this.partner = new Int32Array(capacity);
    this.partnerCourse = new Int32Array(capacity);
    this.normalX = new Float64Array(capacity);
    this.normalY = new Float64Array(capacity);
    this.isInCrowd = new Uint8Array(capacity);
  }

  resolve(duration: number, contactLimit: number): void {
    const { bodies, queue, response } = this;
    this.duration = duration;
    this.contactLimit = contactLimit;
    this.isInCrowd.fill(0, 0, bodies.count);
    response.begin(duration);
    for (const { kind, start, end } of this.broadPhase.trees) {
      if (kind === MOVABLE)
        for (let slot = start; slot < end; slot++) this.predict(this.broadPhase.bodyIn[slot]);
    }
    while (queue.size) {
      const body = queue.first;
      const other = this.partner[body];
      response.now = queue.time[body];
      const stillHolds =
        response.courseChanges[other] === this.partnerCourse[body] && this.mayCollide(body, other);
      if (stillHolds) this.collide(body, other);
      else this.predict(body);
    }
    response.finish();
  }

  private collide(a: number, b: number): void {
    this.response.collide(a, b, this.normalX[a], this.normalY[a]);
    this.predictWithRiders(a);
    if (this.bodies.kind[b] === MOVABLE) this.predictWithRiders(b);
  }

  /** Whether the limits on a tick's work leave these two an impact. */
  private mayCollide(a: number, b: number): boolean {
    const { kind } = this.bodies;
    const { response } = this;
    if (kind[a] === FIXED) return !response.isHalted(b);
    if (kind[b] === FIXED) return !response.isHalted(a);
    if (this.isInCrowd[a] && this.isInCrowd[b]) return false;
    return (
      response.movableImpacts[a] < MAX_MOVABLE_IMPACTS && response.movableImpacts[b] < MAX_MOVABLE_IMPACTS
    );
  }

  private predictWithRiders(first: number): void {
    const { kind, nextRider } = this.bodies;
    this.predict(first);
    if (kind[first] !== MOVABLE) return;
    for (let body = nextRider[first]; body >= 0; body = nextRider[body]) this.predict(body);
  }

  /** Queues the body's first impact from now on, or takes it out of the queue if it has none. */
  private predict(body: number): void {
    const { bodies, broadPhase, queue, response } = this;
    this.partner[body] = NO_BODY;
    if (bodies.kind[body] !== SENSOR && !response.isHalted(body)) {
      response.catchUp(body);
      // The search covers the course up to `until`, which shrinks to each earlier impact that is found.
      broadPhase.until = this.duration;
      broadPhase.aim(body);
      // Fixed trees come first, so a crowd never hides a wall.
      for (let i = 0; i < broadPhase.trees.length; i++) {
        const tree = broadPhase.trees[i];
        if (tree.kind === SENSOR || !broadPhase.mayMeet(body, tree)) continue;
        if (tree.kind === MOVABLE || bodies.kind[body] === MOVABLE) this.predictIn(tree, body);
      }
    }
    if (this.partner[body] === NO_BODY) return queue.remove(body);
    queue.time[body] = broadPhase.until;
    queue.update(body);
  }

  /** Looks among one tree's bodies for an impact that is earlier than the best so far. */
  private predictIn(tree: Tree, body: number): void {
    const { bodies, broadPhase, pair, response } = this;
    const bothMove = tree.kind === MOVABLE && bodies.kind[body] === MOVABLE;
    if (bothMove && (this.isInCrowd[body] || response.movableImpacts[body] >= MAX_MOVABLE_IMPACTS)) return;
    const maxOverlaps = bothMove ? CROWD : this.contactLimit + 1;
    let overlaps = 0;
    broadPhase.search(tree.root, 0);
    for (let other = broadPhase.next(); other >= 0; other = broadPhase.next()) {
      if (!bodies.meets(body, other)) continue;
      pair.load(body, other);
      pair.measure();
      if (pair.gap < -pair.skin && ++overlaps >= maxOverlaps) {
        if (bothMove) this.isInCrowd[body] = 1;
        return;
      }
      if (!this.mayCollide(body, other) || (bothMove && this.leans())) continue;
      pair.horizon = broadPhase.until - response.now;
      if (pair.findImpact()) this.keepIfEarliest(body, other);
    }
  }

  /** For the impact that the pair has just found. */
  private keepIfEarliest(body: number, other: number): void {
    const { broadPhase, pair, response } = this;
    const time = Math.min(response.now + pair.delay, broadPhase.until);
    const tieBreak = (pair.delay > 0 ? 0 : pair.gap) + (pair.atCorners ? pair.skin : 0);
    if (this.partner[body] !== NO_BODY && time === broadPhase.until && tieBreak >= this.tieBreak) return;
    this.tieBreak = tieBreak;
    this.partner[body] = other;
    this.partnerCourse[body] = response.courseChanges[other];
    this.normalX[body] = pair.normalX;
    this.normalY[body] = pair.normalY;
    broadPhase.until = time;
    broadPhase.aim(body);
  }

  /** Whether the measured pair is better left to pushing apart: a pile would trade impacts without end. */
  private leans(): boolean {
    const { pair } = this;
    const { restitution } = this.bodies;
    if (pair.gap < -pair.skin) return true;
    if (pair.gap > pair.skin || restitution[pair.a] > 0 || restitution[pair.b] > 0) return false;
    const closing = -(pair.speedX * pair.normalX + pair.speedY * pair.normalY);
    return closing * (this.duration - this.response.now) < GIVE * pair.thickness;
  }
}
