import { hypot } from '../../../math/scalar';
import { EDGE_NUMBERS, Outline } from './outline';

/** World units within which two places count as one. */
const TOLERANCE = 1 / 1024;
/** A shape that is thinner must not be joined, since its own two faces might cancel. */
export const THINNEST_JOINED = 8 * TOLERANCE;

/** An end of an edge: where it is along its line, and how the count of edges that run forwards changes there. */
interface End {
  readonly along: number;
  readonly x: number;
  readonly y: number;
  readonly change: number;
}

/**
 * Makes one wall of shapes that lie side by side: it drops the edges between them, and joins those that continue
 * each other. Otherwise every seam would cast a shadow across the wall's lit face.
 */
export function joinEdges({ numbers, length }: Outline): Outline {
  const lines = new Map<string, { depth: number; ends: End[] }>();
  for (let i = 0; i < length; i += EDGE_NUMBERS) {
    const [fromX, fromY, toX, toY, depth] = numbers.slice(i, i + EDGE_NUMBERS);
    const sense = Math.sign(toX - fromX) || Math.sign(toY - fromY);
    const size = hypot(toX - fromX, toY - fromY) * sense;
    const [x, y] = [(toX - fromX) / size, (toY - fromY) / size];
    const key = `${Math.round(x * 1e6)} ${Math.round(y * 1e6)} ${Math.round((x * fromY - y * fromX) / TOLERANCE)} ${depth}`;
    if (!lines.has(key)) lines.set(key, { depth, ends: [] });
    lines
      .get(key)!
      .ends.push(
        { along: x * fromX + y * fromY, x: fromX, y: fromY, change: 1 },
        { along: x * toX + y * toY, x: toX, y: toY, change: -1 },
      );
  }
  const joined = new Outline();
  joined.x = joined.y = 0;
  for (const { depth, ends } of lines.values()) {
    joined.depth = depth;
    sweep(ends, joined);
  }
  return joined;
}

function sweep(ends: End[], out: Outline): void {
  ends.sort((a, b) => a.along - b.along);
  let [start] = ends;
  let count = 0;
  let sense = 0;
  ends.forEach((end, i) => {
    count += end.change;
    if (ends[i + 1]?.along - end.along < TOLERANCE || Math.sign(count) === sense) return;
    if (sense > 0) out.edge(start.x, start.y, end.x, end.y);
    if (sense < 0) out.edge(end.x, end.y, start.x, start.y);
    start = end;
    sense = Math.sign(count);
  });
}
