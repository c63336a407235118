import { Random, math } from 'tandem-engine';
import { describe, expect, test } from 'vitest';
import { Hasher } from '../../../src/math/hasher';

const between = (min, max) => (random) => [random.range(min, max)];
const anySize = (random) => [math.exp(random.range(-740, 709))];

/** A function, its arguments, and the largest error allowed as a share of the result. */
const CASES = [
  ['sin', between(-10, 10), 1e-15],
  ['sin', between(-1e6, 1e6), 1e-15],
  ['cos', between(-10, 10), 1e-15],
  ['cos', between(-1e6, 1e6), 1e-15],
  ['tan', between(-10, 10), 1e-15],
  ['asin', between(-1, 1), 1e-15],
  ['acos', between(-1, 1), 1e-15],
  ['atan', between(-5, 5), 1e-15],
  ['atan', anySize, 1e-15],
  ['atan2', (random) => [random.range(-9, 9), random.range(-9, 9)], 1e-15],
  ['exp', between(-700, 700), 1e-15],
  ['log', between(0.5, 2), 1e-15],
  ['log', anySize, 1e-15],
  ['hypot', (random) => [random.range(-9, 9), random.range(-9, 9), random.range(-9, 9)], 1e-15],
  ['pow', (random) => [random.range(0, 100), random.range(-100, 100)], 1e-12],
  ['pow', (random) => [random.range(-1.5, -0.7), random.int(-1500, 1500)], 1e-12],
];

function samples(draw) {
  const random = new Random('math');
  return Array.from({ length: 5000 }, () => draw(random));
}

describe('portable math', () => {
  test.each(CASES)('%s stays close to Math (case %#)', (name, draw, limit) => {
    const errors = samples(draw).map((args) => Math.abs(math[name](...args) / Math[name](...args) - 1));
    expect(Math.max(...errors)).toBeLessThan(limit);
  });

  const EDGES = [0, -0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, Infinity, -Infinity, NaN, 5e-324, 710, -746, 1025];
  function expectAlike(name, ...args) {
    const [ours, theirs] = [math[name](...args), Math[name](...args)];
    const label = `${name}(${args.map((arg) => (Object.is(arg, -0) ? '-0' : arg))})`;
    if (theirs !== 0 && Number.isFinite(theirs)) expect(ours / theirs, label).toBeCloseTo(1, 11);
    else expect(ours, label).toBe(theirs);
  }

  test('treats zeros, infinities and NaN as Math does', () => {
    for (const x of EDGES) {
      for (const name of ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'exp', 'log']) expectAlike(name, x);
      for (const y of EDGES) for (const name of ['atan2', 'pow']) expectAlike(name, x, y);
    }
  });

  test('keeps round results exact, and huge angles on the circle', () => {
    expect([math.pow(2, 10), math.pow(10, 3), math.pow(9, 0.5), math.pow(2, -2)]).toEqual([
      1024, 1000, 3, 0.25,
    ]);
    expect([math.exp(0), math.log(1), math.sin(Math.PI / 2), math.cos(Math.PI)]).toEqual([1, 0, 1, -1]);
    expect(math.sin(1e9)).toBeCloseTo(Math.sin(1e9), 6);
    expect(math.hypot(math.sin(1e300), math.cos(1e300))).toBeCloseTo(1, 14);
  });

  test('gives the bits that recorded games depend on', () => {
    const hasher = new Hasher();
    for (const [name, draw] of CASES) for (const args of samples(draw)) hasher.number(math[name](...args));
    expect(hasher.digest()).toMatchInlineSnapshot(`"569810c7ab714d29"`);
  });

  test('has the small helpers', () => {
    expect([-1, 0.5, 2].map((x) => math.clamp(x, 0, 1))).toEqual([0, 0.5, 1]);
    expect([math.lerp(10, 20, 0.25), math.radians(180)]).toEqual([12.5, Math.PI]);
    expect([math.moveTowards(0, 5, 2), math.moveTowards(0, -1, 2)]).toEqual([2, -1]);
    expect(math.wrapAngle(7)).toBeCloseTo(7 - math.TAU);
    expect(math.damp(math.damp(0, 1, 3, 0.5), 1, 3, 0.5)).toBeCloseTo(1 - Math.exp(-3), 14);
  });
});
