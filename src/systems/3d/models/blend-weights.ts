import { describe, usageError } from '../../../errors';
import { clamp } from '../../../math/scalar';

type Point = number | readonly [x: number, y: number];

/**
 * Weights for `playAnimation`, from a parameter such as a speed and the value at which each animation fits. The parameter
 * may also be a pair, such as a sideways and a forward speed. The weights add up to 1, and past the ends the nearest holds.
 */
export function blendWeights<Name extends string>(
  value: number,
  points: Readonly<Record<Name, number>>,
): Record<Name, number>;
/** The same for a pair of parameters. */
export function blendWeights<Name extends string>(
  value: readonly [x: number, y: number],
  points: Readonly<Record<Name, readonly [x: number, y: number]>>,
): Record<Name, number>;
export function blendWeights(value: Point, points: Readonly<Record<string, Point>>): Record<string, number> {
  const names = Object.keys(points);
  const weights = { ...points } as Record<string, number>;
  check(value, value, 'the parameter');
  for (const name of names) check(points[name], value, name);
  // Gradient bands: each point's weight falls to 0 on the way to every other. On a line, that is plain interpolation.
  let total = 0;
  for (const name of names) {
    const point = points[name];
    let weight = 1;
    for (const other of names) {
      if (other === name) continue;
      const x = xOf(points[other]) - xOf(point);
      const y = yOf(points[other]) - yOf(point);
      if (!x && !y) throw usageError(`blendWeights() got one point for "${name}" and "${other}". Move one.`);
      const along = ((xOf(value) - xOf(point)) * x + (yOf(value) - yOf(point)) * y) / (x * x + y * y);
      weight = Math.min(weight, clamp(1 - along, 0, 1));
    }
    total += weights[name] = weight;
  }
  for (const name of names) weights[name] /= total;
  return weights;
}

const xOf = (point: Point): number => (typeof point === 'number' ? point : point[0]);
const yOf = (point: Point): number => (typeof point === 'number' ? 0 : point[1]);

function check(point: Point, like: Point, what: string): void {
  if (point !== null && point !== undefined && typeof point === typeof like)
    if (Number.isFinite(xOf(point)) && Number.isFinite(yOf(point))) return;
  throw usageError(
    `blendWeights() got ${describe(point)} for ${what}. Give finite numbers throughout, or pairs of them throughout.`,
  );
}
