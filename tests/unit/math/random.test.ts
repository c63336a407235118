import { Random } from 'tandem-engine';
import { expect, test } from 'vitest';

/** Each outcome's share must be within four standard deviations of its probability. */
function expectShares(draw, probabilities) {
  const random = new Random(7);
  const draws = 30_000;
  const counts = {};
  for (let i = 0; i < draws; i++) {
    const outcome = draw(random);
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  expect(Object.keys(counts).sort()).toEqual(Object.keys(probabilities).sort());
  for (const [outcome, p] of Object.entries(probabilities)) {
    expect(Math.abs(counts[outcome] / draws - p), outcome).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / draws));
  }
}
const evenly = (...outcomes) => Object.fromEntries(outcomes.map((outcome) => [outcome, 1 / outcomes.length]));

test('a seed gives the sequence that recorded games depend on', () => {
  const random = new Random(1);
  expect([1, 2, 3, 4].map(() => random.next() * 2 ** 32).join()).toMatchInlineSnapshot(
    `"110259764,2749342685,1803011125,2881365221"`,
  );
});

test('neighbouring seeds start far apart', () => {
  let seed = 0;
  expectShares(() => new Random(seed++).int(0, 3), evenly(0, 1, 2, 3));
});

test('draws are spread as promised', () => {
  expectShares((random) => Math.floor(random.range(-2, 2)), evenly(-2, -1, 0, 1));
  expectShares((random) => random.int(-1.5, 1.5), evenly(-1, 0, 1));
  expectShares((random) => `${random.int(0, 1)}${random.int(0, 1)}`, evenly('00', '01', '10', '11'));
  expectShares((random) => random.chance(0.2), { true: 0.2, false: 0.8 });
  expectShares((random) => random.pick('abc'), evenly('a', 'b', 'c'));
  expectShares((random) => random.shuffle('abc').join(''), evenly('abc', 'acb', 'bac', 'bca', 'cab', 'cba'));
  expectShares((random) => random.weighted([...'abcd'], [0, 1, 3, 0]), { b: 0.25, c: 0.75 });
});

test('a draw with nothing to choose from is refused', () => {
  const random = new Random(1);
  expect(() => random.pick([])).toThrow('empty list');
  for (const [min, max] of [
    [2, 1],
    [0.2, 0.8],
    [0, Infinity],
    [0, NaN],
  ]) {
    expect(() => random.int(min, max)).toThrow('no whole number');
  }
  for (const weights of [[1], [0, 0], [-1, 2], [NaN, 1], [Infinity, 1]]) {
    expect(() => random.weighted(['a', 'b'], weights)).toThrow('one finite weight for each item');
  }
});
