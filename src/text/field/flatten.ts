import { hypot } from '../../math/scalar';
import type { PathCommand } from '../typeface';

/** Flattened points are whole numbers of these units, which makes the tests for crossings exact. */
export const UNITS_PER_EM = 65536;
/** How far a chord may stray from its curve: a fifth of a pixel at 500 px. */
const TOLERANCE = UNITS_PER_EM / 2500;
const MAX_STEPS = 64;

export interface Segment {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

/** An outline as straight segments, with every contour closed. */
export function flatten(outline: readonly PathCommand[]): Segment[] {
  const segments: Segment[] = [];
  let [x, y, startX, startY] = [0, 0, 0, 0];
  const lineTo = (toX: number, toY: number): void => {
    const segment = { x0: x, y0: y, x1: (x = Math.round(toX)), y1: (y = Math.round(toY)) };
    if (segment.x0 !== x || segment.y0 !== y) segments.push(segment);
  };
  for (const { type, values } of outline) {
    const points = values.map((value) => value * UNITS_PER_EM);
    if (type === 'M' || type === 'Z') lineTo(startX, startY);
    if (type === 'M') [x, y] = [startX, startY] = points.map(Math.round);
    else if (type === 'L') lineTo(points[0], points[1]);
    else if (type !== 'Z') followCurve([x, y, ...points], lineTo);
  }
  lineTo(startX, startY);
  return segments;
}

function followCurve(points: number[], lineTo: (x: number, y: number) => void): void {
  const steps = stepsFor(points);
  for (let step = 1; step <= steps; step++) {
    const mixed = points.slice();
    for (let count = points.length - 2; count > 0; count -= 2) {
      for (let i = 0; i < count; i++) mixed[i] += ((mixed[i + 2] - mixed[i]) * step) / steps;
    }
    lineTo(mixed[0], mixed[1]);
  }
}

/** Enough to keep within the tolerance, and to keep each turn too slight to pass for a corner. */
function stepsFor(points: number[]): number {
  const degree = points.length / 2 - 1;
  let bend = 0;
  let turn = 0;
  for (let i = 0; i + 4 < points.length; i += 2) {
    const [ax, ay] = [points[i + 2] - points[i], points[i + 3] - points[i + 1]];
    const [bx, by] = [points[i + 4] - points[i + 2], points[i + 5] - points[i + 3]];
    bend = Math.max(bend, hypot(bx - ax, by - ay));
    const lengths = hypot(ax, ay) * hypot(bx, by);
    if (lengths) turn += Math.sqrt(Math.max(0, 2 - (2 * (ax * bx + ay * by)) / lengths));
  }
  const steps = Math.max(Math.sqrt((degree * (degree - 1) * bend) / (8 * TOLERANCE)), turn * 5, 1);
  return Math.min(Math.ceil(steps), MAX_STEPS);
}
