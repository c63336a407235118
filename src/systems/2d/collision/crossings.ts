import type { Vec2 } from '../../../math/point';
import { type Box, BoxIndex } from './box-index';
import type { PolygonPoints } from './convex-parts';

/** How often an outline may cross itself. Each crossing means cutting the polygon up once more. */
const MAX_CROSSINGS = 256;
/** What an error asks for in place of an outline that is past that. */
export const FEW_CROSSINGS =
  `an outline that crosses itself at most ${MAX_CROSSINGS} times: ` +
  'list the points in order around the edge, or split it into several polygons';

/** Two edges that cross, each by the index of its first point, and where they do. */
interface Crossing {
  readonly earlier: number;
  readonly later: number;
  readonly point: Readonly<Vec2>;
}

/** Above 0 where the way from `a` through `b` to `c` turns left. */
export const turn = (a: Readonly<Vec2>, b: Readonly<Vec2>, c: Readonly<Vec2>): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

const boxAround = (a: Readonly<Vec2>, b: Readonly<Vec2>): Box => ({
  left: Math.min(a[0], b[0]),
  bottom: Math.min(a[1], b[1]),
  right: Math.max(a[0], b[0]),
  top: Math.max(a[1], b[1]),
});

const earlierEdges = new BoxIndex();

/** Goes along a ring, and stops after the edge that brings it to `enough` crossings. */
function findCrossings(ring: PolygonPoints, enough: number): Crossing[] {
  const crossings: Crossing[] = [];
  earlierEdges.clear();
  for (let later = 0; later < ring.length && crossings.length < enough; later++) {
    const [a, b] = [ring[later], ring[(later + 1) % ring.length]];
    const box = boxAround(a, b);
    for (let i = 0, count = earlierEdges.search(box); i < count; i++) {
      const earlier = earlierEdges.found[i];
      const [c, d] = [ring[earlier], ring[earlier + 1]];
      const before = turn(c, d, a);
      const after = turn(c, d, b);
      if (before * after >= 0 || turn(a, b, c) * turn(a, b, d) >= 0) continue;
      const share = before / (before - after);
      crossings.push({ earlier, later, point: [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share] });
    }
    earlierEdges.add(box);
  }
  return crossings;
}

export function crossesTooOften(ring: PolygonPoints): boolean {
  const mostPossible = (ring.length * (ring.length - 3)) / 2;
  return mostPossible > MAX_CROSSINGS && findCrossings(ring, MAX_CROSSINGS + 1).length > MAX_CROSSINGS;
}

/** The two loops on either side of the first place where a ring crosses itself, if it does. */
export function splitAtCrossing(ring: PolygonPoints): PolygonPoints[] | null {
  const crossings = findCrossings(ring, 1);
  if (!crossings.length) return null;
  const { earlier, later, point } = crossings.reduce((a, b) => (a.earlier < b.earlier ? a : b));
  return [
    [point, ...ring.slice(earlier + 1, later + 1)],
    [point, ...ring.slice(later + 1), ...ring.slice(0, earlier + 1)],
  ];
}
