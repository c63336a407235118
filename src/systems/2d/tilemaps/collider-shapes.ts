import type { Vec2 } from '../../../math/point';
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

/** Pixels. Half the side of the square with which a polyline is drawn, which leaves no notch at a bend. */
const PEN = 0.5;

const NO_SIZE = { width: 0, height: 0, radius: 0, points: null };

/** The area that the pen covers between two points. */
function stroke([fromX, fromY]: Readonly<Vec2>, [toX, toY]: Readonly<Vec2>): ColliderShape {
  const [x, y] = [(toX - fromX) / 2, (toY - fromY) / 2];
  const place = { ...NO_SIZE, x: fromX + x, y: fromY + y, angle: 0 };
  if (!x || !y) return { ...place, width: 2 * (Math.abs(x) + PEN), height: 2 * (Math.abs(y) + PEN) };
  const [penX, penY] = [Math.sign(x) * PEN, Math.sign(y) * PEN];
  const tip: Readonly<Vec2>[] = [
    [x + penX, y - penY],
    [x + penX, y + penY],
    [x - penX, y + penY],
  ];
  return { ...place, points: [...tip, ...tip.map(([x, y]): Readonly<Vec2> => [-x, -y])] };
}

/** One collider for a shape, or one for each segment of a line. */
export function colliderShapes(shape: MapShape): ColliderShape[] {
  const { x, y, angle } = shape;
  if (shape.type === 'box') return [{ ...NO_SIZE, x, y, angle, width: shape.width, height: shape.height }];
  if (shape.type === 'circle') return [{ ...NO_SIZE, x, y, angle, radius: shape.radius }];
  const { points } = transformShape(shape, affine(0, 0, 0)) as typeof shape;
  if (shape.type === 'polygon' && convexPartsOf(points).parts.length) {
    return [{ ...NO_SIZE, x, y, angle: 0, points }];
  }
  const line = points.map(([across, up]): Readonly<Vec2> => [x + across, y + up]);
  return line.slice(1).flatMap((to, i) => (String(to) === String(line[i]) ? [] : [stroke(line[i], to)]));
}
