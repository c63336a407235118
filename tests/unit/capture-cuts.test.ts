import { expect, test } from 'vitest';
import { Cuts } from '../../src/capture/cuts';

test('cuts may overlap, come in any order and reach outside the video', () => {
  // prettier-ignore
  const cuts = new Cuts([[16, 18], [0, 12], [14, 17], [19, 19], [21, 99]], 10, 22);
  const shown = [12, 13, 18, 19, 20];
  expect(cuts.offsetOf(22)).toBe(shown.length);
  expect(shown.map((_, offset) => cuts.momentAt(offset))).toEqual(shown);
  expect(shown.map((tick) => cuts.offsetOf(tick))).toEqual([0, 1, 2, 3, 4]);
  // Half way to a tick that is cut is half way to the one that takes its place.
  expect([cuts.momentAt(1.5), cuts.shownFrom(14), cuts.shownFrom(13)]).toEqual([17.5, 18, 13]);
});
