import { exp } from './exponential';

/** A full turn, in radians. */
export const TAU = 2 * Math.PI;

/** The value, held between `min` and `max`. */
export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** `from` at a fraction of 0 and `to` at 1, and on beyond both. */
export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** The length of a vector, with the same bits in every engine. */
export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** Converts degrees to radians. */
export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** The same direction, between -π and π. */
export function wrapAngle(angle: number): number {
  return angle - TAU * Math.round(angle / TAU);
}

/** Steps towards the target, without passing it. */
export function moveTowards(value: number, target: number, maxStep: number): number {
  return Math.abs(target - value) <= maxStep ? target : value + Math.sign(target - value) * maxStep;
}

/** Eases towards a target alike at any tick rate: the gap shrinks by a factor of e every 1/`rate` seconds. */
export function damp(value: number, target: number, rate: number, dt: number): number {
  return lerp(target, value, exp(-rate * dt));
}
