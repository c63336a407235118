import { math } from 'tandem-engine';
import type { ObjectData } from 'tandem-engine/tiled';

export type Point = readonly [x: number, y: number];

const CORNERS = 32;
/** Pixels across the mark of what has no size. */
const DOT = 6;

/** From the object's entity. */
export function outlineOf({ shape, points, width, height }: ObjectData): readonly Point[] {
  if (points.length) return points;
  const [x, y] = width || height ? [width / 2, height / 2] : [DOT / 2, DOT / 2];
  if (shape !== 'ellipse' && shape !== 'capsule' && shape !== 'point') {
    return [
      [x, y],
      [-x, y],
      [-x, -y],
      [x, -y],
    ];
  }
  const [radiusX, radiusY] = shape === 'capsule' ? [Math.min(x, y), Math.min(x, y)] : [x, y];
  return Array.from({ length: CORNERS }, (_, i) => {
    const angle = ((i + 0.5) * math.TAU) / CORNERS;
    const [cos, sin] = [math.cos(angle), math.sin(angle)];
    return [cos * radiusX + Math.sign(cos) * (x - radiusX), sin * radiusY + Math.sign(sin) * (y - radiusY)];
  });
}
