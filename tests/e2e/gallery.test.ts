import { readFileSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const folder = new URL('../../sandbox/examples/', import.meta.url);
const examples = readdirSync(folder);
const phone = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };
const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

it('the gallery lists every example, with a thumbnail', async () => {
  const { page, errors } = await open('gallery/', phone);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  const cards = await page.$$eval('main a', (links) =>
    links.map((link) => [link.pathname.split('/').at(-2), link.querySelector('img').naturalWidth]),
  );
  expect(cards.sort()).toEqual(examples.map((name) => [name, 480]).sort());
  expect([await pageWidth(page), errors]).toEqual([360, []]);
});

it.each(examples)('the example %s draws at phone size, and shows its source', async (name) => {
  const { page, errors, state } = await open(`examples/${name}/?paused&seed=1`, phone);
  expect(await state(), (await page.locator('[role=alert]').allInnerTexts()).join()).toBe('ready');
  await page.evaluate(() => window.app.step(10));
  const picture = await screenshot(page, { clip: await page.locator('canvas').boundingBox() });
  // Pixel art has only a small palette; a blank picture has one or two colours.
  expect(picture.colors).toBeGreaterThan(10);
  expect([picture.width, await pageWidth(page)]).toEqual([360, 360]);
  expect(picture.height).toBeGreaterThan(360);
  expect(await page.textContent('[id="game.ts"] pre')).toBe(
    readFileSync(new URL(`${name}/game.ts`, folder), 'utf8'),
  );
  expect(errors).toEqual([]);
});

it('a wide screen has the source beside the game, until it is hidden', async () => {
  const { page } = await open('examples/shapes/?paused', { viewport: { width: 1000, height: 300 } });
  const boxOf = (selector) => page.locator(selector).boundingBox();
  const [game, source] = [await boxOf('canvas'), await boxOf('aside')];
  expect([source.x, source.y, source.x + source.width]).toEqual([game.width, game.y, 1000]);
  await page.click('text=Hide source');
  expect([(await boxOf('canvas')).width, await boxOf('aside')]).toEqual([1000, null]);
});

it("a finger presses a caption's key", async () => {
  const hashAfter = async (act) => {
    const { page } = await open('examples/scenes/?paused&seed=1', phone);
    await act(page);
    await page.evaluate(() => window.app.step(2));
    return page.evaluate(() => window.app.hash());
  };
  const tapped = await hashAfter((page) => page.tap('kbd:text("Enter")'));
  expect(tapped).toBe(await hashAfter((page) => page.keyboard.press('Enter')));
  expect(tapped).not.toBe(await hashAfter(() => {}));
});
