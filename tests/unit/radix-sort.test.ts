import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RadixSorter } from '../../src/systems/core/extraction/radix-sort';

it('sorting by one key and then another equals a stable sort by both', () => {
  const key = fc.oneof(
    fc.nat(3),
    fc.integer({ min: 0, max: 0xffffffff }),
    fc.nat(3).map((n) => n * 0x40000000),
  );
  const sorter = new RadixSorter();
  fc.assert(
    fc.property(fc.array(fc.tuple(key, key), { maxLength: 200 }), (pairs) => {
      sorter.reset(pairs.length);
      for (const index of [1, 0]) sorter.sortBy(Uint32Array.from(pairs, (pair) => pair[index]));
      const expected = [...pairs.keys()].sort(
        (a, b) => pairs[a][0] - pairs[b][0] || pairs[a][1] - pairs[b][1],
      );
      expect([...sorter.order.subarray(0, pairs.length)]).toEqual(expected);
    }),
  );
});
