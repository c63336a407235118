import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const examples = readdirSync(new URL('../../sandbox/examples', import.meta.url));

it('the gallery lists every example, with a thumbnail', async () => {
  const { page, errors } = await open('gallery/');
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  const cards = await page.$$eval('main a', (links) =>
    links.map((link) => [link.pathname.split('/').at(-2), link.querySelector('img').naturalWidth]),
  );
  expect(cards.sort()).toEqual(examples.map((name) => [name, 480]).sort());
  expect(errors).toEqual([]);
});

it.each(examples)('the example %s runs and draws, at phone size', async (name) => {
  const { page, errors, state } = await open(`examples/${name}/?paused&seed=1`, {
    viewport: { width: 360, height: 400 },
  });
  await page.addStyleTag({ content: 'footer { display: none }' });
  expect(await state(), await page.innerText('body')).toBe('ready');
  await page.evaluate(() => window.app.step(10));
  // Pixel art has only a small palette; a blank picture has one or two colours.
  expect((await screenshot(page)).colors).toBeGreaterThan(10);
  expect(errors).toEqual([]);
});
