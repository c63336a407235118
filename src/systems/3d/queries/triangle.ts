import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../../math/rotation';
import { clamp } from '../../../math/scalar';

/** The nearest points of a triangle and an upright segment. */
export interface Nearest {
  /** On the triangle. */
  readonly point: Vec3;
  /** From there towards the segment; the triangle's own where they cross. */
  readonly normal: Vec3;
}

/** Of a triangle's size: how far past its edges a point still counts, so that no ray slips through a seam. */
const SEAM = 1e-9;
const u: Vec3 = [0, 0, 0];
const v: Vec3 = [0, 0, 0];
const spot: Vec3 = [0, 0, 0];

/** A triangle of a mesh, in world space. */
export class Triangle {
  readonly corners: readonly [Vec3, Vec3, Vec3] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  /** Of its front, with a length of 1. */
  readonly normal: Vec3 = [0, 0, 0];
  private doubleArea = 0;

  /** Call when the corners are set. Returns whether it has any area. */
  measure(): boolean {
    const { corners, normal } = this;
    vec3.cross(normal, vec3.subtract(u, corners[1], corners[0]), vec3.subtract(v, corners[2], corners[0]));
    const squared = vec3.squaredLength(normal);
    this.doubleArea = Math.sqrt(squared);
    vec3.scale(normal, normal, 1 / this.doubleArea);
    return squared > 1e-24 * vec3.squaredLength(u) * vec3.squaredLength(v);
  }

  /** How far a point is in front of its plane. */
  heightOf(point: Readonly<Vec3>): number {
    return vec3.dot(vec3.subtract(u, point, this.corners[0]), this.normal);
  }

  /** How far along a ray it lies, from either side, or Infinity. */
  alongRay(origin: Readonly<Vec3>, direction: Readonly<Vec3>): number {
    const distance = -this.heightOf(origin) / vec3.dot(direction, this.normal);
    if (!(distance >= 0 && distance < Infinity)) return Infinity;
    return this.covers(vec3.scaleAndAdd(spot, origin, direction, distance) as Vec3) ? distance + 0 : Infinity;
  }

  /** The distance to the segment that rises by `length` from `base`. */
  distanceTo(base: Readonly<Vec3>, length: number, out: Nearest): number {
    const { corners, normal } = this;
    const low = this.heightOf(base);
    const high = low + normal[1] * length;
    // The point of the segment that is nearest to the plane settles it, if it lies over the triangle.
    const crosses = low * high < 0;
    const isLow = Math.abs(low) <= Math.abs(high);
    const height = crosses ? 0 : isLow ? low : high;
    vec3.copy(spot, base)[1] += crosses ? -low / normal[1] : isLow ? 0 : length;
    if (this.covers(spot)) {
      vec3.scaleAndAdd(out.point, spot, normal, -height);
      vec3.scale(out.normal, normal, height < 0 ? -1 : 1);
      return Math.abs(height);
    }

    let least = Infinity;
    for (let i = 0; i < 3; i++) {
      const squared = nearestOnEdge(corners[i], corners[(i + 1) % 3], base, length, spot, v);
      if (squared >= least) continue;
      least = squared;
      vec3.copy(out.point, spot);
      vec3.copy(out.normal, squared ? v : normal);
    }
    vec3.normalize(out.normal, out.normal);
    return Math.sqrt(least);
  }

  /** Whether it lies wholly outside a box. */
  isOutside(min: Readonly<Vec3>, max: Readonly<Vec3>): boolean {
    const a = this.corners[0];
    const b = this.corners[1];
    const c = this.corners[2];
    for (let i = 0; i < 3; i++) {
      if (Math.min(a[i], b[i], c[i]) > max[i] || Math.max(a[i], b[i], c[i]) < min[i]) return true;
    }
    return false;
  }

  /** Whether a point is straight in front of it or behind it. */
  private covers(point: Readonly<Vec3>): boolean {
    const { corners, normal } = this;
    for (let i = 0; i < 3; i++) {
      vec3.subtract(u, corners[(i + 1) % 3], corners[i]);
      vec3.cross(u, u, vec3.subtract(v, point, corners[i]));
      if (vec3.dot(u, normal) < -SEAM * this.doubleArea) return false;
    }
    return true;
  }
}

/**
 * Finds the point of an edge that is nearest to the segment which rises by `length` from `base`, and the way from
 * there to the segment. Returns the square of their distance.
 */
export function nearestOnEdge(
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  base: Readonly<Vec3>,
  length: number,
  point: Vec3,
  away: Vec3,
): number {
  const top = base[1] + length;
  const edge = vec3.subtract(u, to, from);
  const level = edge[0] * edge[0] + edge[2] * edge[2];
  const levelDot = (base[0] - from[0]) * edge[0] + (base[2] - from[2]) * edge[2];
  // Nearest as seen from above, then corrected for the segment's ends.
  const y = clamp(from[1] + edge[1] * (level ? clamp(levelDot / level, 0, 1) : 0), base[1], top);
  const squared = level + edge[1] * edge[1];
  vec3.scaleAndAdd(point, from, edge, squared && clamp((levelDot + (y - from[1]) * edge[1]) / squared, 0, 1));
  vec3.set(away, base[0] - point[0], clamp(point[1], base[1], top) - point[1], base[2] - point[2]);
  return vec3.squaredLength(away);
}

export function createNearest(): Nearest {
  return { point: [0, 0, 0], normal: [0, 0, 0] };
}
