import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../../math/rotation';
import type { Triangles } from './mesh-sources';

const pointAt = (positions: number[], index: number): Vec3 =>
  positions.slice(index * 3, index * 3 + 3) as Vec3;

/** Moves the points so that the box around them is centred. Returns where that box was, and half its size. */
export function recentre(positions: number[]): { center: Vec3; half: Vec3 } {
  const [min, max] = [Infinity, -Infinity].map((far): Vec3 => [far, far, far]);
  positions.forEach((value, i) => {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  });
  const center = vec3.lerp([0, 0, 0], min, max, 0.5) as Vec3;
  positions.forEach((value, i) => (positions[i] = value - center[i % 3]));
  return { center, half: vec3.subtract(max, max, center) as Vec3 };
}

/** Tells centred triangles that make a solid box or a ball, for which Rapier has quicker and truer shapes. */
export function recognise(
  { positions, indices }: Triangles,
  half: Readonly<Vec3>,
): 'box' | 'sphere' | undefined {
  const radius = Math.max(...half);
  let volume = 0;
  let isOnBox = true;
  let isOnBall = true;
  for (let i = 0; i < indices.length && (isOnBox || isOnBall); i += 3) {
    const [a, b, c] = [0, 1, 2].map((offset) => pointAt(positions, indices[i + offset]));
    const liesInFace = (reach: number, axis: number): boolean =>
      Math.abs(a[axis] + b[axis] + c[axis]) >= 3 * reach * (1 - 1e-5);
    isOnBox &&= half.some(liesInFace);
    isOnBall &&= [a, b, c].every((point) => Math.abs(vec3.length(point) - radius) < radius * 0.01);
    volume += vec3.dot(a, vec3.cross(b, b, c)) / 6;
  }
  // The volume rules out what is open, or faces inwards as a room does.
  if (isOnBox && Math.abs(volume / (8 * half[0] * half[1] * half[2]) - 1) < 1e-3) return 'box';
  return isOnBall && volume > 3.8 * radius * radius * radius ? 'sphere' : undefined;
}

export function hasArea({ positions, indices }: Triangles): boolean {
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((offset) => pointAt(positions, indices[i + offset]));
    if (vec3.length(vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a))) > 1e-10) return true;
  }
  return false;
}

/** Rapier makes no solid of points that lie in one plane. Each of such points becomes six, `by` metres around it. */
export function thicken(positions: number[], by: number): number[] {
  const first = pointAt(positions, 0);
  const rest = Array.from({ length: positions.length / 3 }, (_, i) => pointAt(positions, i));
  for (const point of rest) vec3.subtract(point, point, first);
  // Takes away the longest direction three times over. Nothing must be gone before the last.
  for (let dimension = 0; dimension < 3; dimension++) {
    const longest = rest.reduce((a, b) => (vec3.squaredLength(b) > vec3.squaredLength(a) ? b : a));
    if (vec3.length(longest) < by) {
      return rest.flatMap((_, i) =>
        [0, 1, 2, 3, 4, 5].flatMap((side) =>
          pointAt(positions, i).map((value, axis) =>
            axis === side % 3 ? value + (side < 3 ? by : -by) : value,
          ),
        ),
      );
    }
    const way = vec3.normalize([0, 0, 0], longest);
    for (const point of rest) vec3.scaleAndAdd(point, point, way, -vec3.dot(point, way));
  }
  return positions;
}
