import type { RigidBody } from '@dimforge/rapier2d-deterministic-compat';
import { ScratchPoint } from '../../../math/point';
import { Gap, convexOf, pointOf, sweep } from './convex';
import { type Mover, Obstacle, SKIN } from './mover';
import { Pool } from './pool';

/** How often one move may change direction. */
const MAX_TURNS = 5;
/** A surface that faces down more than this is a ceiling. */
const OVERHEAD = -0.3;
const DOWN = pointOf({ x: 0, y: -1 });
const UP = pointOf({ x: 0, y: 1 });

const probe = convexOf([UP], 0);
const probed = new Gap();
const beforeStep = new ScratchPoint();
const heading = new ScratchPoint();
const vector = new ScratchPoint();

/** One tick of a character's movement: on the ground, through the air, or seen from above. */
export class Stride {
  /** Metres a second. What is hit changes it. */
  readonly velocity = new ScratchPoint();
  /** Metres. */
  stepHeight = NaN;
  /** The most that it can give a body in this tick, in kilogram metres a second. */
  impulse = NaN;
  ground: Obstacle | null = null;
  wall = 0;
  ceiling = false;
  readonly met = new Pool(() => new Obstacle());
  private readonly footing = new Obstacle();

  constructor(readonly mover: Mover) {}

  /** Forgets what the last character met. */
  begin(): void {
    this.ground = null;
    this.wall = 0;
    this.ceiling = false;
    this.met.clear();
  }

  /** Follows the ground at a steady horizontal speed, and stays on it over crests and down steps. */
  walk(distance: number, normal: ScratchPoint): void {
    const { mover } = this;
    const startY = mover.at.y;
    for (let turn = 0, left = distance; turn < MAX_TURNS; turn++) {
      const hit = this.advance(left, (-left * normal.x) / normal.y);
      if (!hit) break;
      left *= 1 - hit.fraction;
      if (this.isFooting(hit)) normal = hit.gap.normal;
      else {
        if (!this.stepUp(left)) this.stopAt(hit);
        break;
      }
    }
    const steepest = Math.sqrt(1 - mover.leastUpward * mover.leastUpward) / mover.leastUpward;
    const risen = Math.max(mover.at.y - startY, 0);
    this.ground = this.snapToGround(Math.abs(distance) * steepest + risen + this.stepHeight + 2 * SKIN);
  }

  fly(dx: number, dy: number): void {
    const { velocity } = this;
    let leaning = 0;
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const hit = this.advance(dx, dy);
      if (!hit) return;
      const { normal } = hit.gap;
      dx *= 1 - hit.fraction;
      dy *= 1 - hit.fraction;
      if (this.isFooting(hit)) {
        if (velocity.y <= 0) return this.walk(dx, normal);
      } else if (normal.y < OVERHEAD && dy > 0) {
        this.ceiling = true;
        velocity.y = dy = 0;
      } else if (normal.y > 0 && dy < 0 && leaning * normal.x < 0) {
        // Wedged between two steep sides, it could otherwise never jump out.
        this.ground = this.footing.copy(hit);
        this.ground.gap.normal.copy(UP);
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
      const { normal } = hit.gap;
      const into = dx * normal.x + dy * normal.y;
      dx = (dx - normal.x * into) * (1 - hit.fraction);
      dy = (dy - normal.y * into) * (1 - hit.fraction);
      if (!drives) continue;
      heading.x = -normal.x;
      heading.y = -normal.y;
      this.press(hit);
    }
  }

  private advance(dx: number, dy: number): Obstacle | null {
    const hit = this.mover.advance(dx, dy);
    return hit && this.met.add().copy(hit);
  }

  private isFooting({ piece, gap: { normal } }: Obstacle): boolean {
    const { mover } = this;
    const { radius } = mover.figure.pieces[0];
    if (normal.y >= mover.leastUpward) return true;
    // A round foot meets the edge of a step at a steep angle. What counts is the surface behind that edge.
    if (!radius || normal.y < 0.1 || radius * (1 - normal.y) > this.stepHeight) return false;
    const edge = mover.gapTo(piece).point;
    probe.corners[0].x = edge.x - Math.sign(normal.x) * SKIN;
    probe.corners[0].y = edge.y + 2 * SKIN;
    return sweep(probe, DOWN, piece.convex, probed) && probed.normal.y >= mover.leastUpward;
  }

  /** Comes down onto ground that is within reach, or else stays. */
  private snapToGround(reach: number): Obstacle | null {
    const hit = this.mover.cast(0, -reach);
    if (!hit || !this.isFooting(hit)) return null;
    this.mover.at.y -= reach * hit.fraction;
    return this.footing.copy(hit);
  }

  private stepUp(distance: number): boolean {
    const { mover } = this;
    if (!this.stepHeight) return false;
    beforeStep.copy(mover.at);
    const trailLength = mover.trail.length;
    mover.advance(0, this.stepHeight + SKIN);
    // Far enough to have a toe on the step.
    const blocked = mover.advance(Math.sign(distance) * Math.max(Math.abs(distance), 3 * SKIN), 0);
    if (!blocked && this.snapToGround(this.stepHeight + 2 * SKIN)) return true;
    mover.at.copy(beforeStep);
    mover.trail.length = trailLength;
    return false;
  }

  private stopAt(hit: Obstacle): void {
    this.wall = Math.sign(this.velocity.x);
    if (!this.wall) return;
    heading.x = this.wall;
    heading.y = 0;
    this.press(hit);
  }

  /** Pushes a dynamic body towards the character's speed along `heading`, and keeps only the obstacle's speed. */
  private press({ piece }: Obstacle): void {
    const { velocity } = this;
    const { body } = piece;
    if (body?.isDynamic()) {
      const impulse = Math.min((along(velocity) - speedOf(body)) * body.mass(), this.impulse);
      vector.x = heading.x * impulse;
      vector.y = heading.y * impulse;
      if (impulse > 0) body.applyImpulse(vector, true);
    }
    const lost = Math.max(along(velocity) - Math.max(body ? speedOf(body) : 0, 0), 0);
    velocity.x -= heading.x * lost;
    velocity.y -= heading.y * lost;
  }
}

const along = ({ x, y }: ScratchPoint): number => x * heading.x + y * heading.y;

function speedOf(body: RigidBody): number {
  body.linvel(vector);
  return along(vector);
}
