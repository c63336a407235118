import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../../math/rotation';
import type { Capsule } from './capsule';

const MAX_TOUCHES = 8;
/** A normal that points down by more than this belongs to something overhead. */
const OVERHEAD = -0.01;

const planes = Array.from({ length: MAX_TOUCHES }, (): Vec3 => [0, 0, 0]);
const [wish, motion, candidate] = [0, 0, 0].map((): Vec3 => [0, 0, 0]);

/** Bits for what a slide ran into. */
export const WALL = 1;
export const CEILING = 2;

/**
 * Sets `motion` to the nearest to `wish` that goes into none of the planes. Starting from the wish every
 * time, and not from the last deflection, is what keeps a capsule still in a corner.
 */
function deflect(count: number): void {
  const tolerance = -vec3.length(wish) * 1e-10;
  let longest = 0;
  vec3.zero(motion);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j <= i; j++) {
      // Along one plane, or along the crease between two.
      if (i === j) vec3.scaleAndAdd(candidate, wish, planes[i], -Math.min(0, vec3.dot(wish, planes[i])));
      else {
        vec3.normalize(candidate, vec3.cross(candidate, planes[i], planes[j]));
        vec3.scale(candidate, candidate, vec3.dot(candidate, wish));
      }
      let isFree = vec3.squaredLength(candidate) > longest;
      for (let k = 0; k < count && isFree; k++) isFree = vec3.dot(candidate, planes[k]) >= tolerance;
      if (isFree) longest = vec3.squaredLength(vec3.copy(motion, candidate));
    }
  }
  if (longest <= tolerance * tolerance) vec3.zero(motion);
}

/** Moves up or down, sliding along whatever is in the way. */
export function slideUpright(capsule: Capsule, rise: number): void {
  vec3.copy(motion, vec3.set(wish, 0, rise, 0));
  for (let count = 0; count < MAX_TOUCHES && vec3.squaredLength(motion);) {
    const left = capsule.sweep(motion);
    if (left < 0) return;
    vec3.scale(wish, wish, left);
    vec3.copy(planes[count++], capsule.impact.normal);
    deflect(count);
  }
}

/**
 * Moves sideways: up floors, whose normals' y is at least `flatness`, without losing pace, and along anything
 * steeper as if it were upright. Returns the bits for what it ran into.
 */
export function slideLevel(capsule: Capsule, x: number, z: number, flatness: number): number {
  const { normal } = capsule.impact;
  let met = 0;
  let count = 0;
  // The rise of the last floor for each unit of x and of z.
  let slopeX = 0;
  let slopeZ = 0;
  vec3.copy(motion, vec3.set(wish, x, 0, z));
  for (let touches = 0; touches < MAX_TOUCHES && vec3.squaredLength(motion); touches++) {
    const left = capsule.sweep(motion);
    if (left < 0) break;
    vec3.scale(wish, wish, left);
    if (normal[1] >= flatness) {
      slopeX = -normal[0] / normal[1];
      slopeZ = -normal[2] / normal[1];
    } else {
      met |= normal[1] < OVERHEAD ? WALL | CEILING : WALL;
      // A floor that rises to meet a ceiling makes a wall along the line where they leave too little room.
      const squeeze = motion[1] > 0 ? Math.min(0, normal[1]) : 0;
      const plane = vec3.set(planes[count++], normal[0] + squeeze * slopeX, 0, normal[2] + squeeze * slopeZ);
      vec3.normalize(plane, plane);
    }
    if (count) deflect(count);
    else vec3.copy(motion, wish);
    motion[1] = Math.max(0, motion[0] * slopeX + motion[2] * slopeZ);
  }
  return met;
}
