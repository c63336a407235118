import { Pair } from './pair';

/** Two circles or boxes in straight, steady motion. */
export class SweptPair extends Pair {
  /** For `findTouch`: how much to fatten the pair by, or to slim it if negative. */
  margin = 0;
  /** How many seconds to look ahead. */
  horizon = 0;
  /** Seconds until they touch: 0 if they do already, Infinity if they never will. */
  delay = 0;
  private leaving = 0;
  /** One direction's view of the motion: `a` is at `offset`, and touches while within `reach` of 0. */
  private offset = 0;
  private rate = 0;
  private reach = 0;

  /** Whether they touch within `horizon`; if so, arrives there. */
  findTouch(): boolean {
    this.sweep();
    if (!(this.delay <= this.horizon) || this.delay === Infinity) return false;
    this.arrive();
    return true;
  }

  private sweep(): void {
    const { isBox } = this.bodies;
    this.delay = 0;
    this.leaving = Infinity;
    if (isBox[this.a] && isBox[this.b]) {
      this.sweepSides(this.a, this.b);
      this.sweepSides(this.b, this.a);
    } else if (isBox[this.a]) this.sweepCircle(this.b, this.a, -1);
    else this.sweepCircle(this.a, this.b, 1);
  }

  /** Moves on by `delay`, and measures there. */
  private arrive(): void {
    this.x += this.speedX * this.delay;
    this.y += this.speedY * this.delay;
    this.measure();
  }

  /**
   * Whether they run into each other within `horizon`; if so, arrives there. A course that would never get
   * under the skin is no impact, which lets a body slide over the seams of a tiled floor.
   */
  findImpact(): boolean {
    const { a, b, speedX, speedY } = this;
    const { halfWidth, halfHeight } = this.bodies;
    if (speedX === 0 && speedY === 0) return false;
    this.margin = 0;
    this.sweep();
    const { delay } = this;
    if (!(delay <= this.horizon)) return false;
    const core = Math.min(halfWidth[a], halfHeight[a]) + Math.min(halfWidth[b], halfHeight[b]);
    this.margin = -Math.min(this.skin, core / 2);
    this.sweep();
    if (this.delay === Infinity) return false;
    this.delay = delay;
    this.arrive();
    return this.isClosing();
  }

  protected isClosing(): boolean {
    const { speedX, speedY } = this;
    const closing = -(speedX * this.normalX + speedY * this.normalY);
    return closing > 1e-9 * (Math.abs(speedX) + Math.abs(speedY));
  }

  private sweepSides(own: number, other: number): void {
    const { cos, sin, halfWidth, halfHeight } = this.bodies;
    const aligned = Math.abs(cos[own] * cos[other] + sin[own] * sin[other]);
    const crossed = Math.abs(cos[own] * sin[other] - sin[own] * cos[other]);
    this.offset = this.x * cos[own] + this.y * sin[own];
    this.rate = this.speedX * cos[own] + this.speedY * sin[own];
    this.reach = halfWidth[own] + halfWidth[other] * aligned + halfHeight[other] * crossed + this.margin;
    this.narrow();
    this.offset = this.y * cos[own] - this.x * sin[own];
    this.rate = this.speedY * cos[own] - this.speedX * sin[own];
    this.reach = halfHeight[own] + halfWidth[other] * crossed + halfHeight[other] * aligned + this.margin;
    this.narrow();
  }

  /** The circle's centre against the other shape, fattened by the radius: a box with round corners. */
  private sweepCircle(circle: number, other: number, side: number): void {
    const { isBox, halfWidth, halfHeight } = this.bodies;
    const cos = this.bodies.cos[other];
    const sin = this.bodies.sin[other];
    let x = side * (this.x * cos + this.y * sin);
    let y = side * (this.y * cos - this.x * sin);
    const speedX = side * (this.speedX * cos + this.speedY * sin);
    const speedY = side * (this.speedY * cos - this.speedX * sin);
    const radius = halfWidth[circle] + (isBox[other] ? 0 : halfWidth[other]) + this.margin;
    if (isBox[other]) {
      this.offset = x;
      this.rate = speedX;
      this.reach = halfWidth[other] + radius;
      this.narrow();
      this.offset = y;
      this.rate = speedY;
      this.reach = halfHeight[other] + radius;
      this.narrow();
      if (this.delay === Infinity || radius <= 0) return;
      const entryX = x + speedX * this.delay;
      const entryY = y + speedY * this.delay;
      if (Math.abs(entryX) <= halfWidth[other] || Math.abs(entryY) <= halfHeight[other]) return;
      x -= Math.sign(entryX) * halfWidth[other];
      y -= Math.sign(entryY) * halfHeight[other];
    }
    const closing = -(x * speedX + y * speedY);
    const speedSquared = speedX * speedX + speedY * speedY;
    const aside = x * speedY - y * speedX;
    // In this form, a long path to a small circle loses no digits.
    const room = radius * radius * speedSquared - aside * aside;
    const outside = x * x + y * y - radius * radius;
    if (outside <= 0) this.delay = 0;
    else this.delay = closing > 0 && room >= 0 ? outside / (closing + Math.sqrt(room)) : Infinity;
  }

  /** Cuts the span from `delay` to `leaving` down to when they overlap in one direction. */
  private narrow(): void {
    const { offset, rate, reach } = this;
    if (rate === 0) {
      if (Math.abs(offset) > reach) this.delay = Infinity;
      return;
    }
    const edge = rate > 0 ? reach : -reach;
    this.delay = Math.max(this.delay, (-edge - offset) / rate);
    this.leaving = Math.min(this.leaving, (edge - offset) / rate);
    if (this.delay > this.leaving) this.delay = Infinity;
  }
}
