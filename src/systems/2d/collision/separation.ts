import { type Bodies, FIXED, MOVABLE, SENSOR } from './bodies';
import { grown } from './growth';
import type { BroadPhase } from './broad-phase';
import { ShapePair } from './shape-pair';
import { GAP, LAST, NORMAL_X, NORMAL_Y, SKIN_WIDTH, STRIDE, type Touches } from './touches';

const ROUNDS = 4;
/** Weight passes down a stack one body a round, so stacks get more. A crowd would gain little for the cost. */
const STACK_ROUNDS = 20;
const MAX_STACK_NEIGHBOURS = 4;
/** How many fixed bodies a push may slide along. */
const MAX_SLIDES = 3;

/** Pushes apart the solids that overlap at the end of a tick, and takes away the speed at which they close. */
export class Separation {
  private readonly pair: ShapePair;
  private readonly shiftX: Float64Array;
  private readonly shiftY: Float64Array;
  /** How many solids each movable body touches. */
  private readonly neighbours: Int32Array;
  /** Which touches are between solids, and the least speed at which each should part. */
  private solid = new Int32Array(0);
  private parting = new Float64Array(0);
  private count = 0;

  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
    private readonly touches: Touches,
    private readonly changed: Uint8Array,
  ) {
    this.pair = new ShapePair(bodies, broadPhase);
    this.shiftX = new Float64Array(bodies.capacity);
    this.neighbours = new Int32Array(bodies.capacity);
    this.shiftY = new Float64Array(bodies.capacity);
  }

  resolve(contactLimit: number): void {
    const { bodies, shiftX, shiftY } = this;
    this.collect();
    if (!this.count) return;
    shiftX.fill(0, 0, bodies.count);
    shiftY.fill(0, 0, bodies.count);
    for (let round = 0; round < ROUNDS; round++) this.relax();
    this.keepStacks();
    for (let round = 0; round < STACK_ROUNDS; round++) this.relax();
    for (let body = 0; body < bodies.count; body++) {
      if (shiftX[body] !== 0 || shiftY[body] !== 0) this.shift(body, contactLimit);
    }
  }

  private collect(): void {
    const { touches } = this;
    const { values } = touches;
    const { kind, speedX, speedY, restitution } = this.bodies;
    this.solid = grown(this.solid, touches.count);
    this.parting = grown(this.parting, touches.count);
    this.count = 0;
    this.neighbours.fill(0, 0, this.bodies.count);
    for (let touch = 0; touch < touches.count; touch++) {
      const a = touches.a[touch];
      const b = touches.b[touch];
      const at = STRIDE * touch;
      if (values[at + GAP] === Infinity || kind[a] === SENSOR || kind[b] === SENSOR) continue;
      if (kind[a] === FIXED && kind[b] === FIXED) continue;
      const closing =
        (speedX[b] - speedX[a]) * values[at + LAST + NORMAL_X] +
        (speedY[b] - speedY[a]) * values[at + LAST + NORMAL_Y];
      const bounciness = Math.max(restitution[a], restitution[b]);
      // The sweep has judged a light touch already: it is a graze, or an impact yet to come.
      const isSwept = kind[a] !== kind[b] || bounciness > 0;
      const isLight = values[at + GAP] >= -values[at + SKIN_WIDTH];
      this.parting[this.count] = Math.max(0, closing) * (isSwept && isLight ? -1 : bounciness);
      this.solid[this.count++] = touch;
      if (kind[a] === MOVABLE) this.neighbours[a]++;
      if (kind[b] === MOVABLE) this.neighbours[b]++;
    }
  }

  private keepStacks(): void {
    const { touches, neighbours, solid, parting } = this;
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const most = Math.max(neighbours[touches.a[solid[i]]], neighbours[touches.b[solid[i]]]);
      if (most < 2 || most > MAX_STACK_NEIGHBOURS) continue;
      parting[kept] = parting[i];
      solid[kept++] = solid[i];
    }
    this.count = kept;
  }

  private relax(): void {
    const { touches, shiftX, shiftY, changed } = this;
    const { values } = touches;
    const { speedX, speedY, inverseMass } = this.bodies;
    for (let i = 0; i < this.count; i++) {
      const touch = this.solid[i];
      const a = touches.a[touch];
      const b = touches.b[touch];
      const normalX = values[STRIDE * touch + LAST + NORMAL_X];
      const normalY = values[STRIDE * touch + LAST + NORMAL_Y];
      const shareA = inverseMass[a] / (inverseMass[a] + inverseMass[b]);
      const shareB = 1 - shareA;
      const opened = (shiftX[a] - shiftX[b]) * normalX + (shiftY[a] - shiftY[b]) * normalY;
      const depth = -values[STRIDE * touch + GAP] - opened;
      if (depth > 0) {
        shiftX[a] += normalX * depth * shareA;
        shiftY[a] += normalY * depth * shareA;
        shiftX[b] -= normalX * depth * shareB;
        shiftY[b] -= normalY * depth * shareB;
      }
      const lack = this.parting[i] - (speedX[a] - speedX[b]) * normalX - (speedY[a] - speedY[b]) * normalY;
      if (lack > 0) {
        speedX[a] += normalX * lack * shareA;
        speedY[a] += normalY * lack * shareA;
        speedX[b] -= normalX * lack * shareB;
        speedY[b] -= normalY * lack * shareB;
        changed[a] = changed[b] = 1;
      }
    }
  }

  /** Sweeps the push as one more second of motion, so that no crowd can force a body through a wall. */
  private shift(body: number, contactLimit: number): void {
    const { bodies, broadPhase, pair } = this;
    const { x, y, speedX, speedY } = bodies;
    if (bodies.kind[body] !== MOVABLE) return;
    const keptX = speedX[body];
    const keptY = speedY[body];
    speedX[body] = this.shiftX[body];
    speedY[body] = this.shiftY[body];
    broadPhase.until = bodies.time[body] + 1;
    for (let slide = 0; slide < MAX_SLIDES; slide++) {
      let normalX = 0;
      let normalY = 0;
      pair.horizon = 1;
      broadPhase.aim(body);
      for (let i = 0; i < broadPhase.trees.length && broadPhase.trees[i].kind === FIXED; i++) {
        if (!broadPhase.mayMeet(body, broadPhase.trees[i])) continue;
        broadPhase.search(broadPhase.trees[i].root, 0);
        for (let overlaps = 0, other = broadPhase.next(); other >= 0; other = broadPhase.next()) {
          if (!bodies.meets(body, other)) continue;
          pair.load(body, other);
          pair.measure();
          if (pair.gap < -pair.skin && ++overlaps > contactLimit) break;
          pair.speedX = speedX[body];
          pair.speedY = speedY[body];
          if (!pair.findImpact()) continue;
          pair.horizon = pair.delay;
          normalX = pair.normalX;
          normalY = pair.normalY;
        }
      }
      x[body] += speedX[body] * pair.horizon;
      y[body] += speedY[body] * pair.horizon;
      if (pair.horizon === 1) break;
      const into = speedX[body] * normalX + speedY[body] * normalY;
      speedX[body] = (speedX[body] - into * normalX) * (1 - pair.horizon);
      speedY[body] = (speedY[body] - into * normalY) * (1 - pair.horizon);
    }
    speedX[body] = keptX;
    speedY[body] = keptY;
    this.changed[body] = 1;
  }
}
