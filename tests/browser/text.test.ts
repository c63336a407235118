import { Text, Transform } from 'tandem-engine';
import { expect, it } from 'vitest';
import { cycleContext, draw, expectSamePixels, look } from '../support/stage';

function inkBounds(picture) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  picture.each(([red], x, y) => {
    if (red < 128) return;
    box.left = Math.min(box.left, x - 0.5);
    box.right = Math.max(box.right, x + 0.5);
    box.bottom = Math.min(box.bottom, y - 0.5);
    box.top = Math.max(box.top, y + 0.5);
  });
  return box;
}

it('draws text with no set-up, centred on its entity, and again after a lost context', async () => {
  const picture = await draw((world) => world.spawn(Transform({ x: 10 }), Text({ text: 'H', size: 80 })));
  const { left, right, bottom, top } = inkBounds(picture);
  // Inter's capitals are 1490 of 2048 units high.
  expect(Math.abs(top - bottom - (80 * 1490) / 2048)).toBeLessThanOrEqual(1);
  expect(Math.abs((left + right) / 2 - 10)).toBeLessThanOrEqual(1);
  expect(Math.abs(top + bottom)).toBeLessThanOrEqual(1);
  await cycleContext(picture.app);
  expectSamePixels(look(picture.app), picture);
});

it('puts an outline of the given width around the letters', async () => {
  const style = { text: 'H', size: 80, color: 'blue', outline: 6, outlineColor: 'red' };
  const picture = await draw((world) => world.spawn(Text(style)));
  const { bottom, top } = inkBounds(picture);
  expect(Math.abs(top - bottom - (80 * 1490) / 2048 - 12)).toBeLessThanOrEqual(1);
  expect(picture.at(0, 0)).toEqual([0, 0, 255]);
});
