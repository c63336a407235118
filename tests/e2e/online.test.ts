import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { openWebKit } from '../../scripts/other-browsers.js';
import { startProxy, startServer } from '../support/servers';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const SMALL = { viewport: { width: 480, height: 300 } };
const PHONE = { viewport: { width: 240, height: 440 }, hasTouch: true, isMobile: true };

/** What `npm run serve` runs. */
function serveSandbox() {
  const { outDir } = inject('site');
  return startServer(`${outDir}-server/server.js`, { cwd: join(outDir, '../..') });
}
const net = (page) => page.evaluate(() => window.app?.net ?? {});
const view = (page) => page.evaluate(() => window.app.view);
const reach = (page, status) => expect.poll(async () => (await net(page)).status).toBe(status);

/** Waits until each page has found one more hash equal to the server's. */
async function expectInStep(...pages) {
  for (const page of pages) {
    const { confirmedTick } = await net(page);
    await expect.poll(async () => (await net(page)).checked?.tick).toBeGreaterThan(confirmedTick);
    expect(await net(page)).toMatchObject({ status: 'playing', desyncs: 0 });
  }
}

test('two people play pong to its end through a link, over a slow line that is cut once', async () => {
  const server = await serveSandbox();
  const proxy = await startProxy(server.url, 40);
  const host = await open(server.url, SMALL);
  for (const key of ['ArrowUp', 'Enter']) {
    const { tick } = await host.page.evaluate(() => window.app.stats);
    await host.page.keyboard.press(key);
    if (key !== 'Enter') await host.page.waitForFunction((then) => window.app.stats.tick > then + 5, tick);
  }
  await host.page.waitForURL(/\?online=\w{6}$/);
  await reach(host.page, 'waiting');

  const guest = await open(proxy.url + new URL(host.page.url()).search, PHONE);
  const pages = [host.page, guest.page];
  for (const page of pages) await expect.poll(async () => (await view(page)).screen).toBe('playing');
  expect((await net(guest.page)).roundTrip).toBeGreaterThan(79);
  // With its paddle at the wall, the host misses every ball.
  await host.page.keyboard.down('ArrowUp');
  await expectInStep(...pages);

  await guest.page.evaluate(() =>
    window.app.subscribe(() => (window.wasCut ||= window.app.net.status === 'reconnecting')),
  );
  proxy.cut();
  await guest.page.waitForFunction(() => window.wasCut);
  await reach(guest.page, 'playing');
  await expectInStep(...pages);

  const serveOrWin = async () => {
    for (const page of pages) await page.keyboard.press('Space');
    const { left, right } = (await view(host.page)).score;
    return Math.max(left, right);
  };
  await expect.poll(serveOrWin, { interval: 300, timeout: 100_000 }).toBeGreaterThan(5);
  for (const page of pages) await expect.poll(async () => (await view(page)).screen).toBe('over');
  const [ours, theirs] = [await view(host.page), await view(guest.page)];
  expect(theirs).toMatchObject({ score: ours.score, winner: ours.winner });
  await expectInStep(...pages);
  expect([...host.errors, ...guest.errors.filter((error) => !/WebSocket|net::/.test(error))]).toEqual([]);
}, 240_000);

test('Chromium and WebKit stay in step in the arena, and a reload keeps the seat', async () => {
  const url = `${(await serveSandbox()).url}examples/arena/?online=MIXED`;
  const { page, errors } = await open(url, SMALL);
  await reach(page, 'playing');
  const webkit = await openWebKit(url);
  onTestFinished(webkit.close);
  await reach(webkit, 'playing');
  for (const key of ['KeyA', 'KeyW', 'KeyD']) {
    await page.keyboard.down(key);
    await page.keyboard.press('Space');
    await expectInStep(page, webkit);
    await page.keyboard.up(key);
  }
  expect((await net(webkit)).rollbacks).toBeGreaterThan(0);

  await page.reload();
  await reach(page, 'playing');
  await expectInStep(page);
  expect(await view(page)).toEqual({ seat: 0, players: 2 });
  expect((await screenshot(page)).colors).toBeGreaterThan(50);

  const refusals = await page.evaluate(async () => {
    const { app } = window;
    const tries = [() => app.pause(), () => app.seek(1), async () => app.load(await app.save())];
    return Promise.all(tries.map(async (attempt) => Promise.try(attempt).catch(({ message }) => message)));
  });
  expect(refusals).toEqual(Array(3).fill(expect.stringContaining('An online game cannot')));
  await expectInStep(page);
  expect(errors).toEqual([]);
});

test('on a static host, pong says that there is no server, and fetches no network code until asked', async () => {
  const scripts = [];
  const prepare = (page) =>
    page
      .context()
      .on(
        'response',
        (response) =>
          response.url().endsWith('.js') &&
          scripts.push(
            readFileSync(
              join(inject('site').outDir, response.url().slice(inject('site').url.length)),
              'utf8',
            ),
          ),
      );
  const { page } = await open('', { ...SMALL, prepare });
  const hasNetworkCode = () => scripts.some((text) => /WebSocket|No match server/.test(text));
  expect(hasNetworkCode()).toBe(false);
  await page.goto(`${page.url()}?online=ABC`);
  await reach(page, 'ended');
  expect((await net(page)).problem).toContain('No match server answers');
  expect(hasNetworkCode()).toBe(true);
});
