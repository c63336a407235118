import type { Vector } from '@dimforge/rapier2d-deterministic-compat';
import { sweep } from './convex';
import { type Hit, type Mover, type Obstacle, SKIN } from './mover';

/** How often one move may change direction. */
const MAX_TURNS = 5;
/** A surface that faces down more than this is a ceiling. */
const OVERHEAD = -0.3;

export interface Gait {
  /** Metres. */
  readonly stepHeight: number;
  /** The most that it can give a body in this tick, in kilogram metres a second. */
  readonly impulse: number;
}

/** One tick of a character's movement: on the ground, through the air, or seen from above. */
export class Stride {
  ground: Obstacle | null = null;
  wall = 0;
  ceiling = false;
  readonly met: Obstacle[] = [];

  /** `velocity` is in metres a second, and is changed by what is hit. */
  constructor(
    private readonly mover: Mover,
    private readonly velocity: Vector,
    private readonly gait: Gait,
  ) {}

  /** Follows the ground at a steady horizontal speed, and stays on it over crests and down steps. */
  walk(distance: number, normal: Vector): void {
    const { mover, gait } = this;
    const startY = mover.at.y;
    for (let turn = 0, left = distance; turn < MAX_TURNS; turn++) {
      const hit = this.advance(left, (-left * normal.x) / normal.y);
      if (!hit) break;
      left *= 1 - hit.fraction;
      if (this.isFooting(hit)) normal = hit.normal;
      else {
        if (!this.stepUp(left)) this.stopAt(hit);
        break;
      }
    }
    const steepest = Math.sqrt(1 - mover.leastUpward * mover.leastUpward) / mover.leastUpward;
    const risen = Math.max(mover.at.y - startY, 0);
    this.ground = this.settle(Math.abs(distance) * steepest + risen + gait.stepHeight + 2 * SKIN);
  }

  fly(dx: number, dy: number): void {
    const { velocity } = this;
    let leaning = 0;
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const hit = this.advance(dx, dy);
      if (!hit) return;
      const { normal } = hit;
      dx *= 1 - hit.fraction;
      dy *= 1 - hit.fraction;
      if (this.isFooting(hit)) {
        if (velocity.y <= 0) return this.walk(dx, normal);
      } else if (normal.y < OVERHEAD && dy > 0) {
        this.ceiling = true;
        velocity.y = dy = 0;
      } else if (normal.y > 0 && dy < 0 && leaning * normal.x < 0) {
        // Wedged between two steep sides, it could otherwise never jump out.
        this.ground = { ...hit, normal: { x: 0, y: 1 } };
        return;
      } else {
        leaning = normal.x;
        if (dx * normal.x < 0) {
          this.stopAt(hit);
          dx = 0;
        }
      }
      const into = Math.min(dx * normal.x + dy * normal.y, 0);
      dx -= normal.x * into;
      dy -= normal.y * into;
    }
  }

  /** Slides along whatever it meets. With `drives`, that also takes its speed, and is pushed. */
  glide(dx: number, dy: number, drives: boolean): void {
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const hit = this.advance(dx, dy);
      if (!hit) return;
      const { normal } = hit;
      const into = dx * normal.x + dy * normal.y;
      dx = (dx - normal.x * into) * (1 - hit.fraction);
      dy = (dy - normal.y * into) * (1 - hit.fraction);
      if (drives) this.press(hit, { x: -normal.x, y: -normal.y });
    }
  }

  private advance(dx: number, dy: number): Hit | null {
    const hit = this.mover.advance(dx, dy);
    if (hit) this.met.push(hit);
    return hit;
  }

  private isFooting(obstacle: Obstacle): boolean {
    const { mover, gait } = this;
    const { normal, convex } = obstacle;
    const [{ radius }] = mover.figure.pieces;
    if (normal.y >= mover.leastUpward) return true;
    // A round foot meets the edge of a step at a steep angle. What counts is the surface behind that edge.
    if (!radius || normal.y < 0.1 || radius * (1 - normal.y) > gait.stepHeight) return false;
    const edge = mover.gapTo(obstacle).point;
    const probe = { corners: [{ x: edge.x - Math.sign(normal.x) * SKIN, y: edge.y + 2 * SKIN }], radius: 0 };
    return (sweep(probe, { x: 0, y: -1 }, convex)?.normal.y ?? 0) >= mover.leastUpward;
  }

  /** Comes down onto ground that is within reach, or else stays. */
  private settle(reach: number): Hit | null {
    const hit = this.mover.cast(0, -reach);
    if (!hit || !this.isFooting(hit)) return null;
    this.mover.at.y -= reach * hit.fraction;
    return hit;
  }

  private stepUp(distance: number): boolean {
    const { mover, gait } = this;
    if (!gait.stepHeight) return false;
    const start = { ...mover.at };
    mover.advance(0, gait.stepHeight + SKIN);
    // Far enough to have a toe on the step.
    const blocked = mover.advance(Math.sign(distance) * Math.max(Math.abs(distance), 3 * SKIN), 0);
    if (!blocked && this.settle(gait.stepHeight + 2 * SKIN)) return true;
    Object.assign(mover.at, start);
    return false;
  }

  private stopAt(hit: Hit): void {
    this.wall = Math.sign(this.velocity.x);
    if (this.wall) this.press(hit, { x: this.wall, y: 0 });
  }

  /** Pushes a dynamic body towards the character's speed, and keeps only the speed that the obstacle has. */
  private press({ collider }: Hit, direction: Vector): void {
    const { velocity, gait } = this;
    const body = collider.parent();
    const along = ({ x, y }: Vector): number => x * direction.x + y * direction.y;
    if (body?.isDynamic()) {
      const impulse = Math.min((along(velocity) - along(body.linvel())) * body.mass(), gait.impulse);
      if (impulse > 0) body.applyImpulse({ x: direction.x * impulse, y: direction.y * impulse }, true);
    }
    const lost = Math.max(along(velocity) - Math.max(body ? along(body.linvel()) : 0, 0), 0);
    velocity.x -= direction.x * lost;
    velocity.y -= direction.y * lost;
  }
}
