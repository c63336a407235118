import earcut from 'earcut';
import type { Vec3 } from '../../../math/rotation';

/** At right angles to a polygon, on the side from which it winds anticlockwise, and as long as twice its area. */
export function areaVector(positions: readonly number[], vertices: readonly number[]): Vec3 {
  const sum: Vec3 = [0, 0, 0];
  const origin = vertices[0] * 3;
  for (let i = 2; i < vertices.length; i++) {
    const a = vertices[i - 1] * 3;
    const b = vertices[i] * 3;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      sum[axis] +=
        (positions[a + u] - positions[origin + u]) * (positions[b + v] - positions[origin + v]) -
        (positions[a + v] - positions[origin + v]) * (positions[b + u] - positions[origin + u]);
    }
  }
  return sum;
}

const TRIANGLE = [0, 1, 2];
const QUAD = [0, 1, 2, 0, 2, 3];

/** Cuts a polygon, convex or not, into triangles that wind as it does. Returns places in `vertices`. */
export function triangulate(
  positions: readonly number[],
  vertices: readonly number[],
  normal: Vec3,
): readonly number[] {
  if (vertices.length === 3) return TRIANGLE;
  const sizes = normal.map(Math.abs);
  const along = sizes.indexOf(Math.max(...sizes));
  const flat: number[] = [];
  for (const vertex of vertices)
    flat.push(
      positions[vertex * 3 + ((along + 1) % 3)],
      positions[vertex * 3 + ((along + 2) % 3)] * Math.sign(normal[along]),
    );
  const turn = (a: number, b: number, c: number): number =>
    (flat[b * 2] - flat[a * 2]) * (flat[c * 2 + 1] - flat[a * 2 + 1]) -
    (flat[b * 2 + 1] - flat[a * 2 + 1]) * (flat[c * 2] - flat[a * 2]);
  // A bent quad's shape depends on its diagonal, and this is the one that modelling programs show.
  if (vertices.length === 4 && turn(0, 1, 2) >= 0 && turn(0, 2, 3) >= 0) return QUAD;
  const cut = earcut(flat);
  for (let i = 0; i < cut.length; i += 3)
    if (turn(cut[i], cut[i + 1], cut[i + 2]) < 0) [cut[i + 1], cut[i + 2]] = [cut[i + 2], cut[i + 1]];
  return cut;
}
