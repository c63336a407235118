// For game code. Only arithmetic, square roots and the portable functions, so every engine gives the same bits.
import { vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from './rotation';
import { hypot } from './scalar';
import { atan2 } from './trigonometry';
import { exp } from './exponential';

type In = Readonly<Vec3>;
const create = (): Vec3 => [0, 0, 0];

/** The vector of anything with `x`, `y` and `z`, such as a `Transform`'s values. */
export function from({ x, y, z }: Readonly<Record<'x' | 'y' | 'z', number>>, out = create()): Vec3 {
  return vec3.set(out, x, y, z) as Vec3;
}

/** Values for a `Transform`, a `Velocity` or the like. */
export function fields([x, y, z]: In): { x: number; y: number; z: number } {
  return { x, y, z };
}

/** `a + b`. */
export function add(a: In, b: In, out = create()): Vec3 {
  return vec3.add(out, a, b) as Vec3;
}

/** `a - b`, which leads from `b` to `a`. */
export function subtract(a: In, b: In, out = create()): Vec3 {
  return vec3.subtract(out, a, b) as Vec3;
}

/** `v × factor`. */
export function scale(v: In, factor: number, out = create()): Vec3 {
  return vec3.scale(out, v, factor) as Vec3;
}

/** `a + b × factor`, as for a point along a ray. */
export function addScaled(a: In, b: In, factor: number, out = create()): Vec3 {
  return vec3.scaleAndAdd(out, a, b, factor) as Vec3;
}

/** The dot product. */
export function dot(a: In, b: In): number {
  return vec3.dot(a, b);
}

/** The cross product, by the right hand. */
export function cross(a: In, b: In, out = create()): Vec3 {
  return vec3.cross(out, a, b) as Vec3;
}

/** How long a vector is. */
export function length(v: In): number {
  return hypot(v[0], v[1], v[2]);
}

/** How far apart two points are. */
export function distance(a: In, b: In): number {
  return hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** The same direction with a length of 1. A vector of zeros stays so. */
export function normalize(v: In, out = create()): Vec3 {
  return vec3.normalize(out, v) as Vec3;
}

/** The vector, shortened to `max` if it is longer. */
export function clampLength(v: In, max: number, out = create()): Vec3 {
  const size = length(v);
  return scale(v, size > max ? max / size : 1, out);
}

/** `a` at a fraction of 0 and `b` at 1, and on beyond both. */
export function lerp(a: In, b: In, fraction: number, out = create()): Vec3 {
  return vec3.lerp(out, a, b, fraction) as Vec3;
}

/** Steps towards the target, without passing it. */
export function moveTowards(point: In, target: In, maxStep: number, out = create()): Vec3 {
  const gap = distance(point, target);
  return gap <= maxStep || !gap ? (vec3.copy(out, target) as Vec3) : lerp(point, target, maxStep / gap, out);
}

/** Eases towards a target alike at any tick rate: the gap shrinks by a factor of e every 1/`rate` seconds. */
export function damp(point: In, target: In, rate: number, dt: number, out = create()): Vec3 {
  return lerp(target, point, exp(-rate * dt), out);
}

const normal = create();

/** The angle between two directions, from 0 to π. */
export function angle(a: In, b: In): number {
  return atan2(length(cross(a, b, normal)), dot(a, b) + 0);
}

/** What is left of a vector along a surface that has this normal. */
export function projectOnPlane(v: In, planeNormal: In, out = create()): Vec3 {
  return addScaled(v, normal, -dot(v, normalize(planeNormal, normal)), out);
}

/** A vector after it bounces off a surface that has this normal. */
export function reflect(v: In, planeNormal: In, out = create()): Vec3 {
  return addScaled(v, normal, -2 * dot(v, normalize(planeNormal, normal)), out);
}

/** A vector turned by a rotation. */
export function rotate(v: In, rotation: Readonly<Quat>, out = create()): Vec3 {
  return vec3.transformQuat(out, v, rotation) as Vec3;
}
