import { Random } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, inject, test } from 'vitest';
import game from '../../sandbox/pong/game';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const SMALL = { width: 640, height: 380 };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const view = (page) => page.evaluate(() => window.app.view);
const step = (page, ticks) => page.evaluate((n) => window.app.step(n), ticks);
const reach = (page, screen) => page.waitForFunction((name) => window.app.view.screen === name, screen);

test('Enter starts a match, Escape pauses and resumes it, and F fills the screen', async () => {
  const { page, errors } = await open('', { viewport: SMALL });
  expect((await view(page)).screen).toBe('title');
  expect(await page.getByRole('link', { name: 'gallery' }).getAttribute('href')).toBe('gallery/');

  await page.keyboard.press('Enter');
  await reach(page, 'playing');
  await page.keyboard.press('Escape');
  await reach(page, 'paused');
  await page.keyboard.press('Escape');
  await reach(page, 'playing');
  await page.keyboard.press('KeyF');
  await page.waitForFunction(() => document.fullscreenElement);
  expect(errors).toEqual([]);
});

test('on a phone, a tap starts a match and the icons pause it and fill the screen', async () => {
  const { page, errors } = await open('', PHONE);
  await page.touchscreen.tap(195, 700);
  await reach(page, 'playing');
  await page.touchscreen.tap(270, 18);
  await reach(page, 'paused');
  await page.touchscreen.tap(360, 18);
  await page.waitForFunction(() => document.fullscreenElement);
  expect(errors).toEqual([]);
});

// The sparks have a renderer of their own, which parts the court's draw in two. The menus are the fourth.
test('every screen is drawn, in at most 4 draw calls', async () => {
  const { page, errors } = await open('?paused&seed=screens', { viewport: SMALL });
  const pictures = new Set();
  const check = async (screen, ticks) => {
    await step(page, ticks);
    expect((await view(page)).screen).toBe(screen);
    const drawCalls = await page.evaluate(() => window.app.stats.drawCalls);
    expect(drawCalls).toBeGreaterThan(0);
    expect(drawCalls).toBeLessThanOrEqual(4);
    const { colors, data } = await screenshot(page);
    expect(colors).toBeGreaterThan(1000);
    pictures.add(data.toString('base64'));
  };

  await check('title', 100);
  await page.keyboard.press('Enter');
  await check('playing', 160);
  await page.keyboard.press('Escape');
  await check('paused', 20);
  await page.keyboard.press('Escape');
  await page.keyboard.down('KeyW');
  await check('over', 8000);
  expect(pictures.size).toBe(4);
  expect(errors).toEqual([]);
});

test('it plays in an iframe, from a sub-path, without cross-origin isolation', async () => {
  const { url } = inject('site');
  expect(new URL(url).pathname).not.toBe('/');
  const body = `<link rel="icon" href="data:,"><iframe src="${url}?paused&seed=1" width="600" height="340"></iframe>`;
  const { page, errors } = await open('/host.html', {
    wait: false,
    prepare: (host) =>
      host.route('**/host.html', (route) => route.fulfill({ contentType: 'text/html', body })),
  });
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame.waitForSelector('body[data-state=ready]', { state: 'attached' });
  expect(await frame.evaluate(() => crossOriginIsolated)).toBe(false);

  await frame.click('canvas', { position: { x: 80, y: 170 } });
  await step(frame, 1);
  await page.keyboard.down('ArrowUp');
  await step(frame, 1200);
  const { screen, score } = await view(frame);
  expect(screen).toBe('playing');
  expect(score.left + score.right).toBeGreaterThan(0);
  expect(errors).toEqual([]);
});

test('a scripted match of 10,000 ticks has the same hash in Node and in the worker', async () => {
  const { page, errors } = await open('?paused&seed=2024', { viewport: SMALL });
  const sim = await simulate(game, { seed: '2024', viewport: SMALL });
  const script = new Random('script');
  const hashes = new Set();
  let mostPoints = 0;

  // Enter starts the match, serves, and asks for a rematch, whichever is due.
  for (let turn = 0; turn < 25; turn++) {
    const key = script.pick(['ArrowUp', 'ArrowDown']);
    const held = script.int(1, 15);
    await page.keyboard.press('Enter');
    // In the same tick, the arrow would move a menu's focus first.
    await step(page, 2);
    await page.keyboard.down(key);
    await step(page, held);
    await page.keyboard.up(key);
    await step(page, 398 - held);
    sim
      .press('Enter')
      .step(2)
      .hold(key)
      .step(held)
      .release(key)
      .step(398 - held);

    expect(await page.evaluate(() => window.app.hash()), `tick ${sim.world.tick}`).toBe(sim.hash());
    hashes.add(sim.hash());
    const { score } = await view(page);
    mostPoints = Math.max(mostPoints, score.left + score.right);
  }
  expect(await page.evaluate(() => window.app.stats.tick)).toBe(10_000);
  expect(await view(page)).toEqual(sim.view);
  expect(hashes.size).toBe(25);
  expect(mostPoints).toBeGreaterThanOrEqual(7);
  expect(errors).toEqual([]);
});

test('V shows a lit table, on which a paddle casts a shadow', async () => {
  const { page, errors } = await open('?paused&seed=table', { viewport: { width: 640, height: 360 } });
  await page.keyboard.press('Enter');
  await page.keyboard.press('KeyV');
  await step(page, 60);
  const { at } = await screenshot(page);
  // The left paddle stands at the table's middle; the light comes from its left and from the front.
  const [shaded, lit] = [at(131, 163), at(141, 164)];
  expect(lit[2]).toBeGreaterThan(80);
  expect(shaded[2]).toBeLessThan(lit[2] * 0.8);
  expect(errors).toEqual([]);
});
