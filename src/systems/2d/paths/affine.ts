import type { Vec2 } from '../../../math/point';
import { type Bounds, boundsOf, cornersOf } from '../tilemaps/extent';
import type { Affine } from '../tilemaps/shapes';

export const applyAffine = (by: Affine, x: number, y: number): Vec2 => [
  by[0] * x + by[2] * y + by[4],
  by[1] * x + by[3] * y + by[5],
];

/** Does `inner` first. */
export function compose(outer: Affine, [a, b, c, d, x, y]: Affine): Affine {
  const [p, q, r, s] = outer;
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, ...applyAffine(outer, x, y)];
}

export function invert([a, b, c, d, x, y]: Affine): Affine {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * y - d * x) / area, (b * x - a * y) / area];
}

/** False if it holds a NaN or an infinity, or flattens what it moves. */
export const isSound = (by: Affine): boolean => by.every(Number.isFinite) && by[0] * by[3] !== by[1] * by[2];

/** The level box round a box that has been moved. */
export function movedBounds(bounds: Bounds, by: Affine): Bounds {
  return boundsOf(cornersOf(bounds).map(([x, y]) => applyAffine(by, x, y)));
}
