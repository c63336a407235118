import type { Bodies } from './bodies';
import { grown } from './growth';
import { Hull } from './hull';
import { VERTEX } from './rings';

/** The numbers of an axis: its direction, from `b` towards `a`, and the gap along it. */
export const AXIS = 3;

/** Two convex hulls, compared by separating axes. */
export class HullPair {
  readonly a: Hull;
  readonly b: Hull;
  /** The centre and the velocity of `a`'s body, counted from those of `b`'s. */
  x = 0;
  y = 0;
  speedX = 0;
  speedY = 0;

  /** From `measure`: every direction that could part the two, up to `end`, and the one with the widest gap. */
  axes = new Float64Array(0);
  end = 0;
  widest = 0;
  /** From `locate`: a point on `b`, or on `a` if only `b` is round, counted from the centre of `b`'s body. */
  pointX = 0;
  pointY = 0;

  constructor(bodies: Bodies) {
    this.a = new Hull(bodies);
    this.b = new Hull(bodies);
  }

  get gap(): number {
    return this.axes[this.widest + 2];
  }

  measure(): void {
    const { a, b } = this;
    this.axes = grown(this.axes, AXIS * ((a.end - a.start + b.end - b.start) / VERTEX + 1));
    this.end = this.widest = 0;
    this.addFaces(b, a, 1);
    this.addFaces(a, b, -1);
    if (a.isRound) this.addNearestVertex(b, 1);
    else if (b.isRound) this.addNearestVertex(a, -1);
  }

  /** Follows `measure`. Seconds until the gap is down to `margin`: 0 if it is already, Infinity if never. */
  sweep(margin: number): number {
    const { a, b, axes, speedX, speedY } = this;
    let entry = 0;
    let exit = Infinity;
    for (let at = 0; at < this.end; at += AXIS) {
      const rate = axes[at] * speedX + axes[at + 1] * speedY;
      const gap = axes[at + 2] - margin;
      if (rate < 0) entry = Math.max(entry, -gap / rate);
      else if (gap > 0) return Infinity;
      else if (rate > 0) exit = Math.min(exit, -gap / rate);
    }
    if (entry > exit) return Infinity;
    const radius = a.radius + b.radius + margin;
    if (entry === 0 || radius <= 0 || !(a.isRound || b.isRound)) return entry;
    return a.isRound ? this.sweepCircle(b, 1, radius) : this.sweepCircle(a, -1, radius);
  }

  /** In the middle of what the two share along a normal. */
  locate(normalX: number, normalY: number): void {
    const { a, b } = this;
    a.project(-normalX, -normalY);
    b.project(normalX, normalY);
    const shift = this.y * normalX - this.x * normalY;
    const isOnA = b.isRound && !a.isRound;
    const from = isOnA ? shift - a.to : b.from;
    const to = isOnA ? shift - a.from : b.to;
    const first = Math.min(to, Math.max(from, isOnA ? b.from : shift - a.to));
    const last = Math.min(to, Math.max(from, isOnA ? b.to : shift - a.from));
    const height = isOnA ? this.x * normalX + this.y * normalY - a.height : b.height;
    this.pointX = normalX * height - (normalY * (first + last)) / 2;
    this.pointY = normalY * height + (normalX * (first + last)) / 2;
  }

  private addFaces(own: Hull, other: Hull, side: number): void {
    const { vertices } = own;
    for (let at = own.start; at < own.end; at += VERTEX) {
      const x = vertices[at + 2];
      const y = vertices[at + 3];
      if (x === 0 && y === 0) continue;
      const centre = (side * this.x - vertices[at]) * x + (side * this.y - vertices[at + 1]) * y;
      this.add(side * x, side * y, centre - other.reach(-x, -y));
    }
  }

  private addNearestVertex(own: Hull, side: number): void {
    const { vertices } = own;
    let least = Infinity;
    let x = 0;
    let y = 1;
    for (let at = own.start; at < own.end; at += VERTEX) {
      const offsetX = this.x - side * vertices[at];
      const offsetY = this.y - side * vertices[at + 1];
      const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
      if (distance >= least) continue;
      least = distance;
      x = distance ? offsetX / distance : 0;
      y = distance ? offsetY / distance : 1;
    }
    // Right on a corner there is no direction from it, and the faces serve.
    if (least < 1e-9 * (Math.abs(this.x) + Math.abs(this.y)) && this.end) return;
    this.add(x, y, this.x * x + this.y * y - this.a.reach(-x, -y) - this.b.reach(x, y));
  }

  private add(x: number, y: number, gap: number): void {
    const { axes, end } = this;
    axes[end] = x;
    axes[end + 1] = y;
    axes[end + 2] = gap;
    if (gap > this.gap) this.widest = end;
    this.end += AXIS;
  }

  /** The circle's centre, from outside, against the other hull grown by `radius`. */
  private sweepCircle(hull: Hull, side: number, radius: number): number {
    const { vertices } = hull;
    const speedX = side * this.speedX;
    const speedY = side * this.speedY;
    let first = Infinity;
    for (let at = hull.start; at < hull.end; at += VERTEX) {
      const x = side * this.x - vertices[at];
      const y = side * this.y - vertices[at + 1];
      const closing = -(x * speedX + y * speedY);
      const aside = x * speedY - y * speedX;
      const room = radius * radius * (speedX * speedX + speedY * speedY) - aside * aside;
      if (closing > 0 && room >= 0) {
        first = Math.min(first, (x * x + y * y - radius * radius) / (closing + Math.sqrt(room)));
      }
      const normalX = vertices[at + 2];
      const normalY = vertices[at + 3];
      const rate = -(speedX * normalX + speedY * normalY);
      const height = x * normalX + y * normalY;
      if (rate <= 0 || height < 0) continue;
      const time = Math.max(0, (height - radius) / rate);
      const next = hull.next(at);
      const along = (y + speedY * time) * normalX - (x + speedX * time) * normalY;
      const length =
        (vertices[next + 1] - vertices[at + 1]) * normalX - (vertices[next] - vertices[at]) * normalY;
      if (along >= 0 && along <= length) first = Math.min(first, time);
    }
    return Math.max(0, first);
  }
}
