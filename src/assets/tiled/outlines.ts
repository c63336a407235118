import type { Vec2 } from '../../math/point';
import { cos, sin } from '../../math/trigonometry';
import type { ObjectData } from './map-data';

const STEPS_PER_CORNER = 4;

/** The corners of a rectangle, ellipse or capsule, anticlockwise about its centre. */
export function roundOutline(shape: ObjectData['shape'], width: number, height: number): Readonly<Vec2>[] {
  const round = shape === 'capsule' ? Math.min(width, height) / 2 : 0;
  const [radiusX, radiusY] = shape === 'ellipse' ? [width / 2, height / 2] : [round, round];
  const points: Readonly<Vec2>[] = [];
  for (let corner = 0; corner < 4; corner++) {
    const x = (width / 2 - radiusX) * (corner === 0 || corner === 3 ? 1 : -1);
    const y = (height / 2 - radiusY) * (corner < 2 ? 1 : -1);
    for (let step = 0; step <= STEPS_PER_CORNER; step++) {
      const angle = ((corner + step / STEPS_PER_CORNER) * Math.PI) / 2;
      points.push([x + radiusX * cos(angle), y + radiusY * sin(angle)]);
    }
  }
  return points.filter(
    ([x, y], i) => Math.abs(x - points.at(i - 1)![0]) + Math.abs(y - points.at(i - 1)![1]) > 1e-9,
  );
}
