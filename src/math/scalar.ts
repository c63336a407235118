import { exp } from './exponential';

export const TAU = 2 * Math.PI;

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** The same direction, between -π and π. */
export function wrapAngle(angle: number): number {
  return angle - TAU * Math.round(angle / TAU);
}

export function moveTowards(value: number, target: number, maxStep: number): number {
  return Math.abs(target - value) <= maxStep ? target : value + Math.sign(target - value) * maxStep;
}

/** Eases towards a target alike at any tick rate: the gap shrinks by a factor of e every 1/`rate` seconds. */
export function damp(value: number, target: number, rate: number, dt: number): number {
  return lerp(target, value, exp(-rate * dt));
}
