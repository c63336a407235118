import { type Bodies, MOVABLE } from './bodies';
import type { BroadPhase } from './broad-phase';
import type { Paths } from './paths';

/** After this many impacts on fixed bodies in one tick, a body is halted: it waits where it is for the next tick. */
export const MAX_FIXED_IMPACTS = 64;
/** After this many on movable ones, it is left to overlap them and be pushed apart. */
export const MAX_MOVABLE_IMPACTS = 8;
/** Seconds within which two impacts count as simultaneous. */
const INSTANT = 1e-9;

/** Changes the velocities of two bodies that meet. All arrays are by body, and hold for one tick. */
export class ImpactResponse {
  /** Seconds into the tick. */
  now = 0;
  /** How often each body's course has changed. A prediction that was made about an earlier course is void. */
  readonly courseChanges: Int32Array;
  readonly fixedImpacts: Uint8Array;
  readonly movableImpacts: Uint8Array;
  private duration = 0;
  /** The normal of the last impact on a still, fixed body. */
  private readonly lastWallX: Float64Array;
  private readonly lastWallY: Float64Array;
  /** The velocity that a halted body would have gone on with. */
  private readonly heldSpeedX: Float64Array;
  private readonly heldSpeedY: Float64Array;
  /** The change of velocity that is being applied. */
  private readonly kick = { x: 0.5, y: 0.5 };

  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
    private readonly paths: Paths,
    private readonly changed: Uint8Array,
  ) {
    const { capacity } = bodies;
    this.courseChanges = new Int32Array(capacity);
    this.fixedImpacts = new Uint8Array(capacity);
    this.movableImpacts = new Uint8Array(capacity);
    this.lastWallX = new Float64Array(capacity);
    this.lastWallY = new Float64Array(capacity);
    this.heldSpeedX = new Float64Array(capacity);
    this.heldSpeedY = new Float64Array(capacity);
  }

  begin(duration: number): void {
    this.now = 0;
    this.duration = duration;
    for (const column of [
      this.courseChanges,
      this.fixedImpacts,
      this.movableImpacts,
      this.lastWallX,
      this.lastWallY,
    ]) {
      column.fill(0, 0, this.bodies.count);
    }
  }

  isHalted(body: number): boolean {
    return this.fixedImpacts[body] >= MAX_FIXED_IMPACTS;
  }

  /** Moves a body along its course to the present. Bodies are moved only when they are looked at. */
  catchUp(body: number): void {
    const { x, y, time, speedX, speedY } = this.bodies;
    x[body] += speedX[body] * (this.now - time[body]);
    y[body] += speedY[body] * (this.now - time[body]);
    time[body] = this.now;
  }

  /** Takes away the speed at which they close, gives back a share of it, and splits that by mass. The normal points to `a`. */
  collide(a: number, b: number, normalX: number, normalY: number): void {
    const { speedX, speedY, inverseMass, restitution, kind } = this.bodies;
    const closing = (speedX[b] - speedX[a]) * normalX + (speedY[b] - speedY[a]) * normalY;
    const change = closing * (1 + Math.max(restitution[a], restitution[b]));
    for (let side = 1; side >= -1; side -= 2) {
      const body = side > 0 ? a : b;
      const other = side > 0 ? b : a;
      if (kind[body] !== MOVABLE) continue;
      const share = inverseMass[body] / (inverseMass[a] + inverseMass[b]);
      this.kick.x = side * normalX * change * share;
      this.kick.y = side * normalY * change * share;
      if (kind[other] === MOVABLE) this.movableImpacts[body]++;
      else this.meetFixed(body, other);
      this.applyKick(body);
    }
  }

  /** Brings every body to the end of the tick. */
  finish(): void {
    const { bodies, paths } = this;
    this.now = this.duration;
    for (let body = 0; body < bodies.count; body++) {
      this.catchUp(body);
      if (!this.isHalted(body)) continue;
      // A halted body goes on next tick, but no faster than it came: a closing vice would pump it up.
      const x = this.heldSpeedX[body];
      const y = this.heldSpeedY[body];
      const before = paths.speedX[body] * paths.speedX[body] + paths.speedY[body] * paths.speedY[body];
      const scale = x * x + y * y > before ? Math.sqrt(before / (x * x + y * y)) : 1;
      bodies.speedX[body] = x * scale;
      bodies.speedY[body] = y * scale;
    }
  }

  /** Turns the kick into a full stop for a body that slides into a corner, or that has used up its impacts. */
  private meetFixed(body: number, fixed: number): void {
    const { speedX, speedY } = this.bodies;
    const { kick } = this;
    const isStill = speedX[fixed] === 0 && speedY[fixed] === 0;
    const isCornered = isStill && this.isCornered(body);
    const kickSquared = kick.x * kick.x + kick.y * kick.y;
    const toNormal = isStill && kickSquared > 0 ? 1 / Math.sqrt(kickSquared) : 0;
    this.lastWallX[body] = kick.x * toNormal;
    this.lastWallY[body] = kick.y * toNormal;
    this.fixedImpacts[body]++;
    if (this.isHalted(body)) {
      this.movableImpacts[body] = MAX_MOVABLE_IMPACTS;
      this.heldSpeedX[body] = speedX[body] + kick.x;
      this.heldSpeedY[body] = speedY[body] + kick.y;
    } else if (!isCornered) return;
    kick.x = -speedX[body];
    kick.y = -speedY[body];
  }

  /** Whether the kick would slide the body back into the wall that it met a moment ago, and so to and fro for ever. */
  private isCornered(body: number): boolean {
    const { speedX, speedY, restitution, time } = this.bodies;
    const { kick } = this;
    const wallX = this.lastWallX[body];
    const wallY = this.lastWallY[body];
    const headsIntoIt = (speedX[body] + kick.x) * wallX + (speedY[body] + kick.y) * wallY < 0;
    const isAcute = kick.x * wallX + kick.y * wallY < 0;
    const metItJustNow = this.now - time[body] < INSTANT && this.movableImpacts[body] === 0;
    return headsIntoIt && isAcute && metItJustNow && restitution[body] === 0;
  }

  /** To a body and to those that ride on it. */
  private applyKick(carrier: number): void {
    const { bodies, broadPhase, kick } = this;
    broadPhase.until = this.duration;
    for (let body = carrier; body >= 0; body = bodies.nextRider[body]) {
      this.catchUp(body);
      bodies.speedX[body] += kick.x;
      bodies.speedY[body] += kick.y;
      this.courseChanges[body]++;
      this.changed[body] = 1;
      this.paths.turn(bodies, body);
      broadPhase.extend(body);
    }
  }
}
