import type { Vec2 } from '../../math/point';
import { hypot } from '../../math/scalar';
import type { Job } from '../glyph-image';
import type { Segment } from './flatten';

/** How far beside a segment to look for ink, in the flattened units. */
const PROBE = 0.01;

/** What closed contours fill by the non-zero rule, as fonts mean them. */
export class Shape {
  readonly left: number = Infinity;
  readonly right: number = -Infinity;
  readonly bottom: number = Infinity;
  readonly top: number = -Infinity;
  /** The segments that reach into each horizontal strip. */
  private readonly strips: Segment[][];

  constructor(private readonly segments: readonly Segment[]) {
    for (const { x0, y0 } of segments) {
      this.left = Math.min(this.left, x0);
      this.right = Math.max(this.right, x0);
      this.bottom = Math.min(this.bottom, y0);
      this.top = Math.max(this.top, y0);
    }
    this.strips = Array.from({ length: Math.min(256, 1 + (segments.length >> 2)) }, () => []);
    for (const segment of segments) {
      const last = this.stripAt(Math.max(segment.y0, segment.y1));
      for (let i = this.firstStrip(segment); i <= last; i++) this.strips[i].push(segment);
    }
  }

  contains(x: number, y: number): boolean {
    if (y < this.bottom || y > this.top) return false;
    const strip = this.strips[this.stripAt(y)];
    let winding = 0;
    for (let i = 0; i < strip.length; i++) {
      const { x0, y0, x1, y1 } = strip[i];
      if (y0 <= y !== y1 <= y && x0 + ((y - y0) * (x1 - x0)) / (y1 - y0) > x) winding += y1 > y0 ? 1 : -1;
    }
    return winding !== 0;
  }

  /** Whether there is ink this far to the left of a segment's middle; to the right, if negative. */
  containsBeside({ x0, y0, x1, y1 }: Segment, distance: number): boolean {
    const scale = distance / hypot(x1 - x0, y1 - y0);
    return this.contains((x0 + x1) / 2 - (y1 - y0) * scale, (y0 + y1) / 2 + (x1 - x0) * scale);
  }

  /** The loops between ink and paper, with the ink on their left. Edges buried in an overlap are left out. */
  *boundary(): Job<Segment[][]> {
    const leaving = new Map<number, Segment[]>();
    for (const piece of yield* this.pieces()) {
      yield 50 + 2 * this.strips[this.stripAt(piece.y0)].length;
      const inkOnLeft = this.containsBeside(piece, PROBE);
      if (inkOnLeft === this.containsBeside(piece, -PROBE)) continue;
      const edge = inkOnLeft ? piece : { x0: piece.x1, y0: piece.y1, x1: piece.x0, y1: piece.y0 };
      const others = leaving.get(keyOf(edge.x0, edge.y0)) ?? [];
      if (others.every(({ x1, y1 }) => keyOf(x1, y1) !== keyOf(edge.x1, edge.y1))) others.push(edge);
      leaving.set(keyOf(edge.x0, edge.y0), others);
    }
    const loops: Segment[][] = [];
    for (const starts of leaving.values()) {
      while (starts.length) {
        const loop: Segment[] = [];
        for (let edge = starts.pop(); edge; edge = leaving.get(keyOf(edge.x1, edge.y1))?.pop())
          loop.push(edge);
        loops.push(loop);
      }
    }
    return loops;
  }

  /** The segments, cut wherever another crosses or touches them. */
  private *pieces(): Job<Segment[]> {
    const cuts = new Map<Segment, Readonly<Vec2>[]>();
    const cut = (segment: Segment, point: Readonly<Vec2>): void => {
      if (!cuts.get(segment)?.push(point)) cuts.set(segment, [point]);
    };
    for (const [index, strip] of this.strips.entries()) {
      const firsts = strip.map((segment) => this.firstStrip(segment));
      for (let i = 0; i < strip.length; i++) {
        // A pair is looked at in the first strip that holds both.
        for (let j = 0; j < i; j++)
          if (Math.max(firsts[i], firsts[j]) === index) meet(strip[i], strip[j], cut);
      }
      yield strip.length * strip.length;
    }
    return this.segments.flatMap((segment) => {
      const points = cuts.get(segment);
      if (!points) return segment;
      points.push([segment.x0, segment.y0], [segment.x1, segment.y1]);
      points.sort((a, b) => along(segment, ...a) - along(segment, ...b));
      return points.slice(1).flatMap(([x1, y1], i) => {
        const [x0, y0] = points[i];
        return keyOf(x0, y0) === keyOf(x1, y1) ? [] : { x0, y0, x1, y1 };
      });
    });
  }

  private stripAt(y: number): number {
    return Math.floor(((y - this.bottom) * this.strips.length) / (this.top - this.bottom + 1));
  }

  private firstStrip({ y0, y1 }: Segment): number {
    return this.stripAt(Math.min(y0, y1));
  }
}

const keyOf = (x: number, y: number): number => Math.round(x * 4) * 0x4000000 + Math.round(y * 4);

const side = ({ x0, y0, x1, y1 }: Segment, x: number, y: number): number =>
  (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);

const along = ({ x0, y0, x1, y1 }: Segment, x: number, y: number): number =>
  (x1 - x0) * (x - x0) + (y1 - y0) * (y - y0);

function meet(a: Segment, b: Segment, cut: (segment: Segment, point: Readonly<Vec2>) => void): void {
  if (Math.max(a.x0, a.x1) < Math.min(b.x0, b.x1) || Math.max(b.x0, b.x1) < Math.min(a.x0, a.x1)) return;
  const from = side(a, b.x0, b.y0);
  const to = side(a, b.x1, b.y1);
  if (from * to < 0 && side(b, a.x0, a.y0) * side(b, a.x1, a.y1) < 0) {
    const t = from / (from - to);
    const crossing: Readonly<Vec2> = [b.x0 + (b.x1 - b.x0) * t, b.y0 + (b.y1 - b.y0) * t];
    cut(a, crossing);
    cut(b, crossing);
    return;
  }
  if (runsThrough(a, b.x0, b.y0)) cut(a, [b.x0, b.y0]);
  if (runsThrough(a, b.x1, b.y1)) cut(a, [b.x1, b.y1]);
  if (runsThrough(b, a.x0, a.y0)) cut(b, [a.x0, a.y0]);
  if (runsThrough(b, a.x1, a.y1)) cut(b, [a.x1, a.y1]);
}

function runsThrough(segment: Segment, x: number, y: number): boolean {
  if (side(segment, x, y) !== 0) return false;
  const distance = along(segment, x, y);
  return distance > 0 && distance < along(segment, segment.x1, segment.y1);
}
