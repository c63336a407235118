import { vec3 } from 'gl-matrix';
import { Hasher } from '../../../math/hasher';
import type { Vec2 } from '../../../math/point';
import type { Vec3 } from '../../../math/rotation';
import type { Placement } from '../space/placement';
import type { Part } from './pieces';
import type { Settings } from './settings';

/** The ground under an obstacle. The heights in its box are those of the floors that it affects. */
export interface Footprint extends Part {
  /** A convex outline, with three numbers to a corner. */
  readonly outline: number[];
  readonly cost: number;
}

/** A box in an entity's own units, and where that entity is. */
export interface Block {
  readonly min: Readonly<Vec3>;
  readonly max: Readonly<Vec3>;
  readonly placement: Placement;
}

/** Undefined for a block whose place is not a number. */
export function footprintOf(
  { min, max, placement }: Block,
  cost: number,
  settings: Settings,
): Footprint | undefined {
  const { cellSize, cellHeight, height, stepHeight } = settings;
  const points: Vec2[] = [];
  let [low, high] = [Infinity, -Infinity];
  for (let corner = 0; corner < 8; corner++) {
    const point = [0, 1, 2].map((i) => ((corner >> i) & 1 ? max : min)[i] * placement.scale[i]) as Vec3;
    vec3.add(point, vec3.transformQuat(point, point, placement.rotation), placement.position);
    if (!Number.isFinite(point[0] + point[1] + point[2])) return undefined;
    [low, high] = [Math.min(low, point[1]), Math.max(high, point[1])];
    // The corners of the cell that it is in, so that a thin door takes cells, and a small move changes nothing.
    const [column, row] = [Math.floor(point[0] / cellSize), Math.floor(point[2] / cellSize)];
    points.push([column, row], [column + 1, row], [column, row + 1], [column + 1, row + 1]);
  }
  // A gate opens once it is overhead or has sunk into the floor. A flat patch counts for the floor that it lies on.
  const top =
    cost === Infinity && high - low > stepHeight ? high - cellHeight : high + stepHeight + cellHeight;
  const snap = (y: number): number => (Math.floor(y / cellHeight) + 0.5) * cellHeight;
  const outline = convexHull(points).flatMap(([column, row]) => [column * cellSize, 0, row * cellSize]);
  const [xs, zs] = [0, 2].map((axis) => outline.filter((_, i) => i % 3 === axis));
  const box = [
    Math.min(...xs),
    snap(low - height) + cellHeight * 2,
    Math.min(...zs),
    Math.max(...xs),
    snap(top),
    Math.max(...zs),
  ];
  const hasher = new Hasher().number(cost);
  for (const value of [...box, ...outline]) hasher.number(value);
  return { box, outline, cost, digest: hasher.digest() };
}

/** Andrew's monotone chain. */
function convexHull(points: Vec2[]): Vec2[] {
  const turnsLeft = (a: Vec2, b: Vec2, c: Vec2): boolean =>
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const half = (): Vec2[] => {
    const chain: Vec2[] = [];
    for (const point of points) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2)!, chain.at(-1)!, point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const lower = half();
  points.reverse();
  return [...lower, ...half()];
}
