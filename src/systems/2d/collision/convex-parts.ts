import earcut, { deviation } from 'earcut';
import { usageError } from '../../../errors';
import type { Points, Vec2 } from '../../../math/point';
import { FEW_CROSSINGS, crossesTooOften, splitAtCrossing, turn } from './crossings';

/** The corners of a polygon, in either direction. */
export type PolygonPoints = Points;

/** A polygon cut up, with its bounding box. Every ring runs anticlockwise. */
export interface ConvexParts {
  readonly outline: PolygonPoints;
  /** None if the polygon has no area. */
  readonly parts: readonly PolygonPoints[];
  readonly centerX: number;
  readonly centerY: number;
  readonly width: number;
  readonly height: number;
}

function anticlockwise(ring: PolygonPoints): PolygonPoints {
  const area = ring.reduce((sum, point, i) => sum + turn(ring[0], ring.at(i - 1)!, point), 0);
  return area < 0 ? ring.toReversed() : ring;
}

/** Removes each diagonal whose two sides together are still convex (Hertel and Mehlhorn's method). */
function mergeTriangles(ring: PolygonPoints, indices: readonly number[]): PolygonPoints[] {
  interface Edge {
    readonly from: number;
    previous: Edge;
    next: Edge;
  }
  const edges = new Map<number, Edge>();
  const keyOf = (from: number, to: number): number => from * ring.length + to;
  const live = new Set<Edge>();
  const link = (first: Edge, second: Edge): void => {
    first.next = second;
    second.previous = first;
  };
  const staysConvex = (into: Edge, out: Edge): boolean =>
    turn(ring[into.from], ring[out.from], ring[out.next.from]) >= 0;

  for (let i = 0; i < indices.length; i += 3) {
    const corners = indices.slice(i, i + 3);
    const area = turn(ring[corners[0]], ring[corners[1]], ring[corners[2]]);
    if (area === 0) continue;
    const sides = (area < 0 ? corners.reverse() : corners).map((from) => ({ from }) as Edge);
    sides.forEach((side, k) => link(side, sides[(k + 1) % 3]));
    for (const side of sides) edges.set(keyOf(side.from, side.next.from), side);
    for (const side of sides) live.add(side);
  }
  for (const edge of live) {
    const twin = edges.get(keyOf(edge.next.from, edge.from));
    if (!twin || !live.has(twin)) continue;
    if (!staysConvex(edge.previous, twin.next) || !staysConvex(twin.previous, edge.next)) continue;
    link(edge.previous, twin.next);
    link(twin.previous, edge.next);
    live.delete(edge);
    live.delete(twin);
  }
  const parts: Readonly<Vec2>[][] = [];
  for (const first of live) {
    const part: Readonly<Vec2>[] = [];
    for (let edge = first; live.delete(edge); edge = edge.next) part.push(ring[edge.from]);
    parts.push(part);
  }
  return parts;
}

function cutUp(outline: PolygonPoints): PolygonPoints[] {
  const parts: PolygonPoints[] = [];
  for (let rings = [outline], ring; (ring = rings.pop());) {
    const flat = ring.flat();
    const indices = earcut(flat);
    // Triangles that do not add up to the ring's area are the sign of one that crosses itself.
    const isCovered = indices.length > 0 && deviation(flat, null, 2, indices) < 1e-9;
    const loops = isCovered ? null : splitAtCrossing(ring);
    if (loops) rings.push(...loops);
    else parts.push(...mergeTriangles(ring, indices));
  }
  return parts;
}

function analyse(points: PolygonPoints): ConvexParts {
  const isSound = points.every(([x, y]) => Number.isFinite(x + y));
  const differs = ([x, y]: Readonly<Vec2>, i: number): boolean =>
    x !== points.at(i - 1)![0] || y !== points.at(i - 1)![1];
  const outline = anticlockwise(isSound ? points.filter(differs) : []);
  if (crossesTooOften(outline)) {
    throw usageError(`A polygon of ${points.length} points crosses itself too often. Give ${FEW_CROSSINGS}.`);
  }
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const values = outline.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  return {
    outline,
    parts: cutUp(outline),
    centerX: (left + right) / 2,
    centerY: (bottom + top) / 2,
    width: right - left,
    height: top - bottom,
  };
}

const cache = new WeakMap<PolygonPoints, { readonly copy: PolygonPoints; readonly result: ConvexParts }>();

function areSame(one: PolygonPoints, other: PolygonPoints): boolean {
  if (one.length !== other.length) return false;
  for (let i = 0; i < one.length; i++) {
    if (one[i][0] !== other[i][0] || one[i][1] !== other[i][1]) return false;
  }
  return true;
}

/** Cached. The points are compared each time, because a game may change them in place. */
export function convexPartsOf(points: PolygonPoints): ConvexParts {
  const known = cache.get(points);
  if (known && areSame(known.copy, points)) return known.result;
  const copy = points.map(([x, y]): Readonly<Vec2> => [x, y]);
  const result = analyse(copy);
  cache.set(points, { copy, result });
  return result;
}
