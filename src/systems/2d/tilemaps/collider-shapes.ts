import type { Vec2 } from '../../../math/point';
import { LINE_ROUNDING } from '../collision/shape-pair';
import { type PolygonPoints, convexPartsOf } from '../collision/convex-parts';
import { type MapShape, affine, transformShape } from './shapes';

/** What one child of a layer gets for its `Transform` and `Collider`. */
export interface ColliderShape {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly points: PolygonPoints | null;
}

/** Pixels. The least half width of a line. It leaves room for rounding in a map that is moved later. */
const FINEST_PEN = 1 / 4096;

const NO_SIZE = { width: 0, height: 0, radius: 0, points: null };

/**
 * The area that a square pen covers between two points. It is just wide enough to hold a point, despite
 * rounding. Any wider, it would make a step where it meets a box or a polygon.
 */
function stroke(
  [fromX, fromY]: Readonly<Vec2>,
  [toX, toY]: Readonly<Vec2>,
  remoteness: number,
): ColliderShape {
  const [x, y] = [(toX - fromX) / 2, (toY - fromY) / 2];
  const place = { ...NO_SIZE, x: fromX + x, y: fromY + y, angle: 0 };
  const pen = Math.max(FINEST_PEN, LINE_ROUNDING * (remoteness + Math.abs(place.x) + Math.abs(place.y)));
  if (!x || !y) return { ...place, width: 2 * (Math.abs(x) + pen), height: 2 * (Math.abs(y) + pen) };
  const [penX, penY] = [Math.sign(x) * pen, Math.sign(y) * pen];
  const tip: Readonly<Vec2>[] = [
    [x + penX, y - penY],
    [x + penX, y + penY],
    [x - penX, y + penY],
  ];
  return { ...place, points: [...tip, ...tip.map(([x, y]): Readonly<Vec2> => [-x, -y])] };
}

/** One collider for a shape, or one for each segment of a line. The layer is `remoteness` pixels from the origin. */
export function colliderShapes(shape: MapShape, remoteness = 0): ColliderShape[] {
  const { x, y, angle } = shape;
  if (shape.type === 'box') return [{ ...NO_SIZE, x, y, angle, width: shape.width, height: shape.height }];
  if (shape.type === 'circle') return [{ ...NO_SIZE, x, y, angle, radius: shape.radius }];
  const { points } = transformShape(shape, affine(0, 0, 0)) as typeof shape;
  if (shape.type === 'polygon' && convexPartsOf(points).parts.length) {
    return [{ ...NO_SIZE, x, y, angle: 0, points }];
  }
  const line = points.map(([across, up]): Readonly<Vec2> => [x + across, y + up]);
  return line
    .slice(1)
    .flatMap((to, i) => (String(to) === String(line[i]) ? [] : [stroke(line[i], to, remoteness)]));
}
