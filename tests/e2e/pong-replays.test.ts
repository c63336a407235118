import { readFileSync } from 'node:fs';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from '../../sandbox/pong/game';
import { useBrowser } from '../support/site';

const open = useBrowser();
const viewport = { width: 480, height: 270 };
const step = (page, ticks) => page.evaluate((n) => window.app.step(n), ticks);
const hash = (page) => page.evaluate(() => window.app.hash());
const reach = (page, state) => page.waitForSelector(`body[data-state=${state}]`, { state: 'attached' });
const record = async (played = game) =>
  (await simulate(played, { viewport })).press('Enter').step(5).hold('KeyW').step(25);
const drop = (page, bytes) =>
  page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'pong.replay'));
      document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [...bytes],
  );

test('K downloads a replay of real key presses that Node plays to the same hash, and scrubbing keeps it', async () => {
  const { page, errors } = await open('?paused', { viewport });
  await page.keyboard.press('Enter');
  await step(page, 30);
  for (const key of ['KeyW', 'KeyS', 'ArrowUp']) {
    await page.keyboard.down(key);
    await step(page, 17);
    await page.keyboard.up(key);
    await step(page, 150);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('KeyK')]);
  const sim = await simulate(game, { replay: readFileSync(await download.path()) });
  const end = (await sim.play()).hash();
  expect([await hash(page), sim.view.screen, download.suggestedFilename()]).toEqual([
    end,
    'playing',
    'pong.replay',
  ]);

  await page.keyboard.press('Backquote');
  for (const tick of [200, 531]) {
    await page.getByRole('slider').fill(String(tick));
    await page.waitForFunction((tick) => window.app.stats.tick === tick, tick);
    expect(await hash(page)).toBe((await sim.seek(tick)).hash());
  }
  expect(errors).toEqual([]);
});

test('?replay= plays with the inspector open, and a dropped file plays or says what is wrong', async () => {
  const sim = await record();
  const body = Buffer.from(await sim.saveReplay());
  const prepare = (page) => page.route('**/match.replay', (route) => route.fulfill({ body }));
  const { page, errors } = await open('?paused&replay=match.replay', { viewport, prepare });
  await page.waitForFunction(() => window.app.playback);
  await page.keyboard.press('Backquote');
  await page.getByLabel('Colliders').check();
  await page.getByRole('searchbox').fill('ball');
  const firstRow = page.getByRole('treeitem').first();
  await expect.poll(() => firstRow.textContent()).toMatch('Ball');
  await firstRow.click();
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await reach(page, 'ended');
  expect([await hash(page), errors]).toEqual([sim.hash(), []]);
  await page.getByRole('button', { name: 'Close' }).click();

  await drop(page, body.subarray(0, 100));
  await reach(page, 'error');
  expect(await page.getByRole('alert').textContent()).toMatch('cut short');
  await drop(page, body);
  await reach(page, 'ended');
  expect(await page.getByRole('alert').count()).toBe(0);

  const other = await record({
    ...game,
    systems: [...game.systems, (world) => world.tick === 30 && world.random.next()],
  });
  await drop(page, await other.saveReplay());
  await reach(page, 'error');
  expect(await page.getByRole('alert').textContent()).toMatch(
    "between ticks 0 and 30, in the world's random",
  );
});

test('after match point the last rally is shown again, until Enter skips it', async () => {
  const sim = (await simulate(game, { seed: 'rally', viewport })).press('Enter').step().hold('KeyW');
  const won = sim.stepUntil(() => sim.view.screen === 'over').world.tick;
  const { page, errors } = await open('?paused&seed=rally', { viewport });
  await page.keyboard.press('Enter');
  await step(page, 1);
  await page.keyboard.down('KeyW');
  await step(page, won - 3);
  // It pauses there, since on a busy machine the whole rally could pass between two looks.
  const shown = await page.evaluate(async () => {
    const { app } = window;
    app.resume();
    await new Promise((resolve) =>
      app.subscribe(({ screen }) => app.reviewing && screen === 'playing' && resolve()),
    );
    await app.pause();
    return { tick: app.stats.tick, label: document.body.dataset.showing };
  });
  expect([shown.label, shown.tick < won - 20]).toEqual(['past', true]);
  await page.keyboard.press('Enter');
  await step(page, 1);
  await page.waitForFunction(() => !window.app.reviewing);
  await page.evaluate(() => window.app.resume());
  await page.waitForFunction((won) => window.app.stats.tick > won + 10 && !window.app.reviewing, won);
  expect([await page.evaluate(() => window.app.view), errors]).toEqual([sim.view, []]);
});
