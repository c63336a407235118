import { hypot } from '../../math/scalar';
import type { Segment } from './flatten';

/** Bit masks of two channels each, so that any two of them share exactly one. */
const PAIRS = [0b011, 0b110, 0b101];
const ALL = 0b111;
/** Of 20 degrees. */
const CORNER_COSINE = 0.94;

/** The channels that each segment of a loop is stored in. They change at corners, which keeps those sharp. */
export function colorEdges(loop: readonly Segment[]): number[] {
  const isCorner = loop.map((segment, i) => turnsSharply(loop.at(i - 1)!, segment));
  const corners = isCorner.filter(Boolean).length;
  const colors = loop.map(() => ALL);
  const first = isCorner.indexOf(true);
  for (let step = 0, edge = -1; corners && step < loop.length; step++) {
    const i = (first + step) % loop.length;
    if (isCorner[i]) edge++;
    // A teardrop has one edge, whose two ends must still differ.
    if (corners === 1) colors[i] = [PAIRS[0], ALL, PAIRS[1]][Math.floor((3 * step) / loop.length)];
    else colors[i] = PAIRS[edge === corners - 1 && edge % 3 === 0 ? 1 : edge % 3];
  }
  return colors;
}

function turnsSharply(a: Segment, b: Segment): boolean {
  const [ax, ay, bx, by] = [a.x1 - a.x0, a.y1 - a.y0, b.x1 - b.x0, b.y1 - b.y0];
  return ax * bx + ay * by < CORNER_COSINE * hypot(ax, ay) * hypot(bx, by);
}
