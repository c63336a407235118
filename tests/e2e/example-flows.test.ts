import { Transform } from 'tandem-engine';
import { Pointable } from 'tandem-engine/pointing';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { Card } from '../../sandbox/examples/cards/card';
import cards from '../../sandbox/examples/cards/game';
import { Table, canPlay } from '../../sandbox/examples/cards/rules';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const UPRIGHT = { width: 390, height: 720 };
const GOLD = [0xff, 0xc2, 0x33];

test('cards: only a card that fits lights the pile, it may be held by a corner, and the buttons stay put', async () => {
  const { page } = await open('examples/cards/?paused&seed=a', { viewport: UPRIGHT });
  const { world } = (await simulate(cards, { seed: 'a' })).step(60);
  const step = (ticks = 2) => page.evaluate((ticks) => window.app.step(ticks), ticks);
  const canvas = page.locator('canvas');
  await step(60);
  await page.setViewportSize({ width: 720, height: 390 });
  await page.waitForFunction(() => window.app.canvas.width === 720);
  await step();
  const { width, height } = await canvas.boundingBox();
  const zoom = height / 540;
  const at = (x, y) => [Math.round(width / 2 + x * zoom), Math.round(height / 2 - y * zoom)];
  const status = (text) => page.locator(`canvas :text("${text}"), canvas [aria-label="${text}"]`).count();

  // By its top left corner, to where the pointer is off the pile and most of the card is on it.
  async function carry(fits) {
    const card = world.query(Card).find((card) => {
      const isFree = world.get(card, Pointable).enabled && world.get(card, Transform).y > 0;
      return isFree && canPlay(world.resource(Table).piles, world.get(card, Card).number) === fits;
    });
    const { x, y } = world.get(card, Transform);
    await page.mouse.move(...at(x - 38, y + 20));
    await page.mouse.down();
    await step();
    await page.mouse.move(...at(52 - 24 - 38, -130 + 20));
    await step();
    const picture = await screenshot(canvas);
    await page.mouse.up();
    await step(30);
    const [edgeX, edgeY] = at(52 + 55, -130);
    return [-1, 0, 1].some((shift) =>
      picture.at(edgeX + shift, edgeY).every((value, i) => Math.abs(value - GOLD[i]) < 70),
    );
  }
  expect([await carry(false), await status('35 left')]).toEqual([false, 1]);
  expect([await carry(true), await status('34 left')]).toEqual([true, 1]);

  // Undo is 116 by 44 in its corner, however the phone is held and whatever the message says.
  await page.mouse.click(16 + 112, height - 16 - 41);
  await step();
  expect(await status('35 left')).toBe(1);
});

test('the lights caption keeps each key on the line of its label', async () => {
  const { page } = await open('examples/lights/?paused', { viewport: UPRIGHT, hasTouch: true, wait: false });
  for (const width of [320, 360, 390]) {
    await page.setViewportSize({ ...UPRIGHT, width });
    const apart = await page.$$eval('footer kbd', (keys) =>
      keys.map((key) => {
        const label = new Range();
        label.selectNode(key.nextSibling);
        return label.getBoundingClientRect().bottom > key.getBoundingClientRect().bottom;
      }),
    );
    expect(apart).toEqual([false, false, false, false, false]);
  }
});

test('the scenes example does what its caption says', async () => {
  const { page } = await open('examples/scenes/?paused', { viewport: { width: 390, height: 300 } });
  expect(await page.innerText('footer')).toMatch(
    'Enter starts. Escape pauses and goes on. From the pause, Enter quits.',
  );
  const scenes = [];
  for (const key of ['Enter', 'Escape', 'Escape', 'Escape', 'Enter']) {
    await page.click(`kbd[data-code=${key}]`);
    scenes.push(await page.evaluate(() => window.app.step(50).then(() => window.app.view)));
  }
  expect(scenes).toEqual(['level', 'pause', 'level', 'pause', 'title']);
});
