import { type Bodies, ROUNDING, SKIN } from './bodies';

/**
 * The geometry of two bodies, `a` as seen from `b`. Numbers go in and out through fields, because a number
 * that is passed to a function or returned from it may be boxed on the heap.
 */
export class Pair {
  a = 0;
  b = 0;
  /** The centre and the velocity of `a`, counted from those of `b`. */
  x = 0;
  y = 0;
  speedX = 0;
  speedY = 0;
  /** The widest gap that counts as touching. */
  skin = 0;
  /** Half the least width of the thinner body. */
  thickness = 0;

  /** From `measure`; negative for an overlap. For two boxes corner to corner, it is less than the distance. */
  gap = 0;
  /** From `b` towards `a`. */
  normalX = 0;
  normalY = 0;
  /** Whether two boxes meet only at their corners. */
  atCorners = false;
  /** The gap at right angles to the normal, beside a box: below 0 by as much as they are clear of its corners. */
  across = 0;
  /** From `locate`: where they touch, counted from the centre of `b`. */
  pointX = 0;
  pointY = 0;
  /** Of two boxes, the one whose side gave the normal. */
  private facing = 0;

  constructor(readonly bodies: Bodies) {}

  /** Takes both bodies as they are at the later of their two times. */
  load(a: number, b: number): void {
    const { x, y, time, speedX, speedY, halfWidth, halfHeight } = this.bodies;
    const lagA = Math.max(0, time[b] - time[a]);
    const lagB = Math.max(0, time[a] - time[b]);
    this.a = a;
    this.b = b;
    this.x = x[a] + speedX[a] * lagA - (x[b] + speedX[b] * lagB);
    this.y = y[a] + speedY[a] * lagA - (y[b] + speedY[b] * lagB);
    this.speedX = speedX[a] - speedX[b];
    this.speedY = speedY[a] - speedY[b];
    this.thickness = Math.min(halfWidth[a], halfHeight[a], halfWidth[b], halfHeight[b]);
    const remoteness = Math.abs(x[a]) + Math.abs(y[a]) + Math.abs(x[b]) + Math.abs(y[b]);
    this.skin = SKIN * this.thickness + (ROUNDING / 2) * remoteness;
  }

  measure(): void {
    const { isBox } = this.bodies;
    this.atCorners = false;
    if (isBox[this.a] && isBox[this.b]) this.measureBoxes();
    else if (isBox[this.b]) this.measureCircleAndBox(this.a, this.b, 1);
    else if (isBox[this.a]) this.measureCircleAndBox(this.b, this.a, -1);
    else this.measureCircles();
  }

  /** Follows `measure`. */
  locate(): void {
    const { a, b, normalX, normalY } = this;
    const { isBox, halfWidth } = this.bodies;
    if (isBox[a] && isBox[b]) return this.locateOnBoxes();
    // On the surface of the box, if there is one.
    const reach = isBox[a] ? halfWidth[b] + this.gap : -halfWidth[a] - this.gap;
    this.pointX = (isBox[a] ? 0 : this.x) + normalX * reach;
    this.pointY = (isBox[a] ? 0 : this.y) + normalY * reach;
  }

  private measureCircles(): void {
    const { halfWidth, entity } = this.bodies;
    let { x, y } = this;
    let distance = Math.sqrt(x * x + y * y);
    this.gap = distance - halfWidth[this.a] - halfWidth[this.b];
    this.across = -Infinity;
    if (distance === 0) {
      // Any direction is right. A different one for each pair opens a heap into a disc, not a line.
      const mixed = Math.imul(entity[this.a] + entity[this.b], 0x9e3779b1);
      const side = this.a < this.b ? 1 : -1;
      x = side * ((mixed >> 24) + 0.5);
      y = side * (((mixed << 8) >> 24) + 0.5);
      distance = Math.sqrt(x * x + y * y);
    }
    this.normalX = x / distance;
    this.normalY = y / distance;
  }

  private measureCircleAndBox(circle: number, box: number, side: number): void {
    const { halfWidth, halfHeight } = this.bodies;
    const cos = this.bodies.cos[box];
    const sin = this.bodies.sin[box];
    const x = side * (this.x * cos + this.y * sin);
    const y = side * (this.y * cos - this.x * sin);
    const beyondX = Math.abs(x) - halfWidth[box];
    const beyondY = Math.abs(y) - halfHeight[box];
    let distance = Math.max(beyondX, beyondY);
    let outX = beyondX > beyondY ? 1 : 0;
    let outY = 1 - outX;
    if (beyondX > 0 && beyondY > 0) {
      distance = Math.sqrt(beyondX * beyondX + beyondY * beyondY);
      outX = beyondX / distance;
      outY = beyondY / distance;
    }
    outX *= x < 0 ? -side : side;
    outY *= y < 0 ? -side : side;
    this.gap = distance - halfWidth[circle];
    this.across = Math.min(beyondX, beyondY);
    this.normalX = outX * cos - outY * sin;
    this.normalY = outX * sin + outY * cos;
  }

  /** The widest gap along the four directions in which their sides face. */
  private measureBoxes(): void {
    const { cos, sin, halfWidth, halfHeight } = this.bodies;
    this.gap = -Infinity;
    for (let turn = 0; turn < 2; turn++) {
      const own = turn ? this.a : this.b;
      const other = turn ? this.b : this.a;
      const aligned = Math.abs(cos[own] * cos[other] + sin[own] * sin[other]);
      const crossed = Math.abs(cos[own] * sin[other] - sin[own] * cos[other]);
      const x = this.x * cos[own] + this.y * sin[own];
      const y = this.y * cos[own] - this.x * sin[own];
      const gapX = Math.abs(x) - halfWidth[own] - halfWidth[other] * aligned - halfHeight[other] * crossed;
      const gapY = Math.abs(y) - halfHeight[own] - halfWidth[other] * crossed - halfHeight[other] * aligned;
      if (Math.max(gapX, gapY) <= this.gap) continue;
      const side = (gapX > gapY ? x : y) < 0 ? -1 : 1;
      this.gap = Math.max(gapX, gapY);
      this.normalX = side * (gapX > gapY ? cos[own] : -sin[own]);
      this.normalY = side * (gapX > gapY ? sin[own] : cos[own]);
      this.facing = own;
      this.across = Math.min(gapX, gapY);
    }
    this.atCorners = this.across > -this.skin;
  }

  /** On the facing side: under the other box's nearest corner, or in the middle of what two sides share. */
  private locateOnBoxes(): void {
    const { cos, sin, halfWidth, halfHeight } = this.bodies;
    const own = this.facing;
    const other = own === this.b ? this.a : this.b;
    const side = own === this.b ? 1 : -1;
    const outX = side * this.normalX;
    const outY = side * this.normalY;
    const facesAlongX = Math.abs(outX * cos[own] + outY * sin[own]) > 0.5;
    const depth = facesAlongX ? halfWidth[own] : halfHeight[own];
    const span = facesAlongX ? halfHeight[own] : halfWidth[own];
    const tiltX = outX * cos[other] + outY * sin[other];
    const tiltY = outY * cos[other] - outX * sin[other];
    const isFlatX = Math.abs(tiltX) < PARALLEL;
    const isFlatY = Math.abs(tiltY) < PARALLEL;
    let middle = side * (this.y * outX - this.x * outY);
    if (!isFlatX) middle += Math.sign(tiltX) * halfWidth[other] * tiltY;
    if (!isFlatY) middle -= Math.sign(tiltY) * halfHeight[other] * tiltX;
    const reach = isFlatX ? halfWidth[other] : isFlatY ? halfHeight[other] : 0;
    const from = Math.min(span, Math.max(-span, middle - reach));
    const to = Math.min(span, Math.max(-span, middle + reach));
    const along = (from + to) / 2;
    this.pointX = (own === this.b ? 0 : this.x) + outX * depth - outY * along;
    this.pointY = (own === this.b ? 0 : this.y) + outY * depth + outX * along;
  }
}

/** Radians. A quarter turn that is stored as an f32 is not exact. */
const PARALLEL = 1e-5;
