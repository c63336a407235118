// Engines disagree in the last bits of Math.sin and its kin. These use only + - * / and sqrt, which
// IEEE 754 defines exactly.
import { polynomial, series } from './series';

const HALF_PI = Math.PI / 2;
// π/2 in three parts; the first two have 33 bits, so multiplying them by a quadrant count is exact.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_MIDDLE = 6.077100506303966e-11;
const HALF_PI_LOW = 2.0222662487959506e-21;
/** Past this the quadrant count needs more than the 20 spare bits. */
const EXACT_REDUCTION_LIMIT = 1.6e6;

const SINE = /* @__PURE__ */ series(9, (n, previous) => -previous / (2 * n * (2 * n + 1)));
const COSINE = /* @__PURE__ */ series(10, (n, previous) => -previous / (2 * n * (2 * n - 1)));
const ARCTANGENT = /* @__PURE__ */ series(21, (n) => (n % 2 ? -1 : 1) / (2 * n + 1));

function shiftedSine(angle: number, quarterTurns: number): number {
  const x = Math.abs(angle) < EXACT_REDUCTION_LIMIT ? angle : angle % (2 * Math.PI);
  const quadrants = Math.round(x / HALF_PI);
  const rest = x - quadrants * HALF_PI_HIGH - quadrants * HALF_PI_MIDDLE - quadrants * HALF_PI_LOW;
  const quadrant = (quadrants + quarterTurns) & 3;
  const value = quadrant & 1 ? polynomial(COSINE, rest * rest) : rest * polynomial(SINE, rest * rest);
  return quadrant & 2 ? -value : value;
}

/** `Math.sin`, with the same bits in every engine. */
export function sin(angle: number): number {
  return angle === 0 ? angle : shiftedSine(angle, 0);
}

/** `Math.cos`, with the same bits in every engine. */
export function cos(angle: number): number {
  return angle === 0 ? 1 : shiftedSine(angle, 1);
}

/** `Math.tan`, with the same bits in every engine. */
export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

/** `Math.atan`, with the same bits in every engine. */
export function atan(x: number): number {
  if (x < 0) return -atan(-x);
  // The series is short only near zero, so fold the argument below tan(π/8).
  if (x > Math.SQRT2 + 1) return HALF_PI - atanNearZero(1 / x);
  if (x > Math.SQRT2 - 1) return Math.PI / 4 + atanNearZero((x - 1) / (x + 1));
  return atanNearZero(x);
}

function atanNearZero(x: number): number {
  return x * polynomial(ARCTANGENT, x * x);
}

/** `Math.atan2`, with the same bits in every engine. */
export function atan2(y: number, x: number): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return NaN;
  const slope = y === 0 ? 0 : Math.abs(y) === Math.abs(x) ? 1 : Math.abs(y / x);
  const angle = isNegative(x) ? Math.PI - atan(slope) : atan(slope);
  return isNegative(y) ? -angle : angle;
}

function isNegative(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}

/** `Math.asin`, with the same bits in every engine. */
export function asin(x: number): number {
  return atan2(x, Math.sqrt((1 - x) * (1 + x)));
}

/** `Math.acos`, with the same bits in every engine. */
export function acos(x: number): number {
  return atan2(Math.sqrt((1 - x) * (1 + x)), x);
}
