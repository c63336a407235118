import type { Bodies } from './bodies';
import { VERTEX } from './rings';

/** Radians. Normals that differ by less are those of one face. */
const PARALLEL = 1e-4;

export function areAligned(x: number, y: number, otherX: number, otherY: number): boolean {
  return x * otherX + y * otherY > 0 && Math.abs(x * otherY - y * otherX) < PARALLEL;
}

/** A convex part of a body, counted from the body's centre. A circle is one vertex with a radius. */
export class Hull {
  body = 0;
  part = 0;
  private readonly own = new Float64Array(4 * VERTEX);
  vertices = this.own;
  start = 0;
  end = 0;
  radius = 0;
  isRound = false;

  /** From `project`: how far the hull reaches in the direction, and whether it has a face there. */
  height = 0;
  hasFace = false;
  /** Where that face or vertex begins and ends, measured a quarter turn anticlockwise from the direction. */
  from = 0;
  to = 0;

  constructor(private readonly bodies: Bodies) {}

  load(body: number, part: number): void {
    const { bodies, own } = this;
    this.body = body;
    this.part = part;
    this.isRound = !bodies.isBox[body];
    this.radius = this.isRound ? bodies.halfWidth[body] : 0;
    if (bodies.firstRing[body] >= 0) {
      const { vertices, starts } = bodies.rings;
      this.vertices = vertices;
      this.start = starts[bodies.firstRing[body] + part];
      this.end = starts[bodies.firstRing[body] + part + 1];
      return;
    }
    this.vertices = own;
    this.start = 0;
    this.end = this.isRound ? VERTEX : 4 * VERTEX;
    if (this.isRound) return void own.fill(0);
    let normalX = bodies.cos[body];
    let normalY = bodies.sin[body];
    for (let side = 0, at = 0; side < 4; side++, at += VERTEX) {
      const out = side & 1 ? bodies.halfHeight[body] : bodies.halfWidth[body];
      const back = side & 1 ? bodies.halfWidth[body] : bodies.halfHeight[body];
      own[at] = normalX * out + normalY * back;
      own[at + 1] = normalY * out - normalX * back;
      own[at + 2] = normalX;
      own[at + 3] = normalY;
      normalX = -normalY;
      normalY = own[at + 2];
    }
  }

  /** The vertex after this one. */
  next(at: number): number {
    return at + VERTEX < this.end ? at + VERTEX : this.start;
  }

  /** How far the hull reaches in a direction. */
  reach(x: number, y: number): number {
    const { vertices } = this;
    let most = -Infinity;
    for (let at = this.start; at < this.end; at += VERTEX) {
      most = Math.max(most, vertices[at] * x + vertices[at + 1] * y);
    }
    return most + this.radius;
  }

  /** Finds the face or vertex that lies furthest in a direction. */
  project(x: number, y: number): void {
    const { vertices } = this;
    let furthest = 0;
    this.height = this.to = -Infinity;
    this.from = Infinity;
    this.hasFace = false;
    for (let at = this.start; at < this.end; at += VERTEX) {
      const height = vertices[at] * x + vertices[at + 1] * y + this.radius;
      const along = vertices[at + 1] * x - vertices[at] * y;
      if (height > this.height) {
        this.height = height;
        furthest = along;
      }
      if (!areAligned(x, y, vertices[at + 2], vertices[at + 3])) continue;
      const next = this.next(at);
      this.hasFace = true;
      this.from = Math.min(this.from, along);
      this.to = Math.max(this.to, vertices[next + 1] * x - vertices[next] * y);
    }
    if (!this.hasFace) this.from = this.to = furthest;
  }
}
