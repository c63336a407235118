import type { ConvexParts, PolygonPoints } from './convex-parts';
import { grown } from './growth';

/** The numbers of a vertex: x, y, and the outward normal of the edge that starts there. */
export const VERTEX = 4;

/**
 * How many of a polygon's parts are in the run that starts at this one. The first run holds them all, and the others
 * are as long as their start's lowest bit, so that runs nest as a binary tree does.
 */
export const runLength = (part: number, partCount: number): number => (part ? part & -part : partCount);

/** The polygons of some bodies, along the world's axes and counted from each body's centre. */
export class Rings {
  count = 0;
  /** Each ring's, anticlockwise. */
  vertices = new Float64Array(0);
  /** Where each ring begins in `vertices`, and then where the last one ends. */
  starts = new Int32Array(1);
  /** Left, bottom, right and top of each ring. */
  bounds = new Float64Array(0);
  /** The same around the run of parts that starts at each ring. */
  runBounds = new Float64Array(0);
  /** For `add`: where the polygon's x axis goes, and then its y axis. */
  readonly matrix = new Float64Array(4);

  /** Adds a ring for each convex part, and then one for the outline if there are several parts. */
  add(polygon: ConvexParts): void {
    const { parts, outline } = polygon;
    for (let i = 0; i < parts.length; i++) this.addRing(parts[i], polygon);
    this.boundRuns(this.count - parts.length);
    if (parts.length > 1) this.addRing(outline, polygon);
  }

  /** For the parts from the ring `first` on. */
  private boundRuns(first: number): void {
    const { bounds, count } = this;
    const runs = (this.runBounds = grown(this.runBounds, 4 * count));
    for (let at = 4 * first; at < 4 * count; at++) runs[at] = bounds[at];
    for (let part = count - first - 1; part > 0; part--) {
      const inner = 4 * (first + part);
      const outer = inner - 4 * runLength(part, count - first);
      for (let axis = 0; axis < 2; axis++) {
        runs[outer + axis] = Math.min(runs[outer + axis], runs[inner + axis]);
        runs[outer + axis + 2] = Math.max(runs[outer + axis + 2], runs[inner + axis + 2]);
      }
    }
  }

  private addRing(points: PolygonPoints, polygon: ConvexParts): void {
    const { matrix } = this;
    const ring = this.count++;
    const start = this.starts[ring];
    const end = start + VERTEX * points.length;
    const vertices = (this.vertices = grown(this.vertices, end));
    const bounds = (this.bounds = grown(this.bounds, 4 * this.count));
    this.starts = grown(this.starts, this.count + 1);
    this.starts[this.count] = end;
    const isMirrored = matrix[0] * matrix[3] < matrix[1] * matrix[2];
    for (let i = 0, at = start; at < end; i++, at += VERTEX) {
      const point = points[isMirrored ? points.length - 1 - i : i];
      for (let axis = 0; axis < 2; axis++) {
        const value =
          (point[0] - polygon.centerX) * matrix[axis] + (point[1] - polygon.centerY) * matrix[2 + axis];
        vertices[at + axis] = value;
        if (!i || value < bounds[4 * ring + axis]) bounds[4 * ring + axis] = value;
        if (!i || value > bounds[4 * ring + 2 + axis]) bounds[4 * ring + 2 + axis] = value;
      }
    }
    for (let at = start; at < end; at += VERTEX) {
      const next = at + VERTEX < end ? at + VERTEX : start;
      const x = vertices[next] - vertices[at];
      const y = vertices[next + 1] - vertices[at + 1];
      const length = Math.sqrt(x * x + y * y);
      // An edge of no length gets no normal, and is passed over.
      vertices[at + 2] = length && y / length;
      vertices[at + 3] = length && -x / length;
    }
  }
}
