import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { Bodies } from '../../src/systems/2d/collision/bodies';
import { BoxIndex } from '../../src/systems/2d/collision/box-index';
import { convexPartsOf } from '../../src/systems/2d/collision/convex-parts';
import { PartPairs } from '../../src/systems/2d/collision/part-pairs';
import { SweptPair } from '../../src/systems/2d/collision/swept-pair';

const within = (most) => fc.integer({ min: -most, max: most });
const meet = (a, b) => a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;

it('finds the boxes that overlap, as boxes are added between searches', () => {
  const box = fc
    .tuple(within(50), within(50), fc.nat(30), fc.nat(30))
    .map(([left, bottom, width, height]) => ({ left, bottom, right: left + width, top: bottom + height }));
  const index = new BoxIndex();
  const rounds = fc.array(fc.tuple(fc.array(box, { maxLength: 12 }), box), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(rounds, (rounds) => {
      const all = [];
      index.clear();
      for (const [added, area] of rounds) {
        for (const box of added) all[index.add(box)] = box;
        const count = index.search(area);
        const found = index.found.slice(0, count).sort((a, b) => a - b);
        expect(found).toEqual([...all.keys()].filter((i) => meet(all[i], area)));
      }
    }),
    { numRuns: 40 },
  );
});

/** Two polygons from their corners' distances to the middle, and the pairs of their parts that `PartPairs` gives. */
function nearParts(stars, motion) {
  const bodies = new Bodies(2);
  bodies.rings.matrix.set([1, 0, 0, 1]);
  stars.forEach((radii, body) => {
    const step = (2 * Math.PI) / radii.length;
    const polygon = convexPartsOf(radii.map((r, i) => [r * Math.cos(i * step), r * Math.sin(i * step)]));
    bodies.firstRing[body] = bodies.rings.count;
    bodies.partCount[body] = polygon.parts.length;
    bodies.rings.add(polygon);
  });
  const pair = Object.assign(new SweptPair(bodies), { a: 0, b: 1, skin: 0, speedX: 0, speedY: 0 }, motion);
  const parts = new PartPairs(bodies, pair);
  const list = () => {
    const found = [];
    for (let index = -1; (index = parts.next(index + 1, 1)) >= 0;) found.push(index);
    return found;
  };
  return { bodies, list };
}

it('gives in order every pair of parts whose bounds meet', () => {
  const star = fc.array(fc.integer({ min: 20, max: 100 }), { minLength: 3, maxLength: 60, size: 'max' });
  const motion = fc.record({ x: within(150), y: within(150), speedX: within(50), speedY: within(50) });
  fc.assert(
    fc.property(star, star, motion, (first, second, motion) => {
      const { bodies, list } = nearParts([first, second], motion);
      const [countA, countB] = bodies.partCount;
      const boxOf = (body, part, { x = 0, y = 0, speedX = 0, speedY = 0 } = {}) => ({
        left: Math.min(x, x + speedX) + bodies.bound(body, part, 0),
        bottom: Math.min(y, y + speedY) + bodies.bound(body, part, 1),
        right: Math.max(x, x + speedX) + bodies.bound(body, part, 2),
        top: Math.max(y, y + speedY) + bodies.bound(body, part, 3),
      });
      const meets = (i) => meet(boxOf(0, Math.floor(i / countB), motion), boxOf(1, i % countB));
      expect(list()).toEqual([...Array(countA * countB).keys()].filter(meets));
    }),
    { numRuns: 100 },
  );
});

it('looks at few of the pairs of parts of two large gears', () => {
  const gear = Array.from({ length: 1000 }, (_, i) => (i % 2 ? 95 : 100));
  const { bodies, list } = nearParts([gear, gear], { x: 195, y: 0 });
  const reads = vi.spyOn(bodies, 'bound');
  expect(list().length).toBeGreaterThan(0);
  expect(reads.mock.calls.length).toBeLessThan((bodies.partCount[0] * bodies.partCount[1]) / 10);
});
