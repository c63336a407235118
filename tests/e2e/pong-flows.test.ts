import { readFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { Transform, worldPose } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { Button } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from '../../sandbox/pong/game';
import { Icon } from '../../sandbox/pong/menus/state';
import { Match, Paddle } from '../../sandbox/pong/rules/state';
import { useBrowser } from '../support/site';

const open = useBrowser();
const TINY = { width: 240, height: 140 };
const PHONE = { width: 375, height: 667 };

async function visit(query, options) {
  const site = await open(query, { viewport: TINY, ...options });
  const { page } = site;
  const step = (ticks = 2) => page.evaluate((ticks) => window.app.step(ticks), ticks);
  const downloaded = async (act) =>
    readFileSync(await (await Promise.all([page.waitForEvent('download'), act()]))[0].path());
  return {
    ...site,
    step,
    downloaded,
    view: () => page.evaluate(() => window.app.view),
    press: (key, ticks) => page.keyboard.press(key).then(() => step(ticks)),
    reach: (state) => page.waitForSelector(`body[data-state=${state}]`, { state: 'attached' }),
    /** What the game's menus say, as a screen reader has it. */
    words: () => page.evaluate(() => window.app.canvas.innerHTML),
    /** Where the paddles are, by the page's own replay. */
    async paddles() {
      const bytes = await page.evaluate(async () => [...(await window.app.saveReplay())]);
      const { world } = await (await simulate(game, { replay: new Uint8Array(bytes) })).play();
      return world.query(Paddle).map((paddle) => world.get(paddle, Transform).y);
    },
  };
}

const drop = (page, bytes) =>
  page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'pong.replay'));
      window.app.canvas.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [...bytes],
  );

/** Where a button or an icon is, in CSS pixels. */
function placeOf({ local: world }, choice) {
  const button = world.query(Button).find((e) => world.get(e, Button).id === choice);
  const { x, y } = worldPose(
    world,
    button ?? world.query(Icon).find((e) => world.get(e, Icon).choice === choice),
  );
  const { width, height } = world.input.viewport;
  return [width * (0.5 + x / world.screen.width), height * (0.5 - y / world.screen.height)];
}

const replayOf = async (ticks) =>
  Buffer.from(await (await simulate(game, { viewport: TINY })).press('Enter').step(ticks).saveReplay());

test('a replay can be paused, muted and left, and at its end Enter or a tap gives a live game', async () => {
  const [long, short] = [await replayOf(1500), await replayOf(5)];
  const prepare = (page) => page.route('**/match.replay', (route) => route.fulfill({ body: long }));
  const { page, errors, reach, view } = await visit('?replay=match.replay', { prepare, hasTouch: true });
  const isLive = (screen) =>
    page.waitForFunction(
      (screen) => !window.app.playback && !window.app.paused && window.app.view.screen === screen,
      screen,
    );
  await page.getByRole('toolbar').waitFor();
  await page.keyboard.press('KeyP');
  await page.getByRole('toolbar').getByText('MUTE').tap();
  expect(await page.evaluate(() => [window.app.paused, window.app.volume])).toEqual([true, 0]);
  await page.keyboard.press('Escape');
  await isLive('title');
  expect([(await view()).muted, new URL(page.url()).search]).toEqual([true, '']);

  for (const goOn of [() => page.keyboard.press('Enter'), () => page.touchscreen.tap(120, 130)]) {
    await drop(page, short);
    await reach('ended');
    await goOn();
    await reach('ready');
    await isLive('playing');
  }
  await page.keyboard.press('Escape');
  await isLive('paused');
  expect(errors).toEqual([]);
});

test('a bad file pauses the match under its error, which Escape closes', async () => {
  const { page, press, step, view, reach, state } = await visit('?paused');
  await press('Enter');
  await drop(page, [1, 2, 3]);
  await reach('error');
  await step();
  expect((await view()).screen).toBe('paused');
  await press('Escape');
  expect([await page.getByRole('alert').count(), await state(), (await view()).screen]).toEqual([
    0,
    'ready',
    'paused',
  ]);
});

test('on a phone, gaps start nothing, icons leave the paddle alone and give 3D and recording, and mute is kept', async () => {
  const phone = await visit('?paused', { viewport: PHONE, hasTouch: true, isMobile: true });
  const { page, step, view } = phone;
  const sim = (await simulate(game, { viewport: PHONE })).step();
  const tap = (place) => page.touchscreen.tap(...place).then(() => step(4));
  await step(12);
  expect(await phone.words()).toMatch('DRAG TO MOVE');
  const between = (a, b) => placeOf(sim, a).map((value, i) => (value + placeOf(sim, b)[i]) / 2);
  for (const gap of [between('easy', 'normal'), between('onePlayer', 'easy')]) await tap(gap);
  expect((await view()).screen).toBe('title');

  await tap(placeOf(sim, 'play'));
  sim.press('Enter').step(2);
  for (const icon of ['mute', 'changeView', 'pause']) await tap(placeOf(sim, icon));
  expect([await view(), (await phone.paddles())[0]]).toMatchObject([{ screen: 'paused', muted: true }, 0]);
  expect(await page.evaluate(() => window.app.stats.drawCalls)).toBeGreaterThan(3);
  await tap(placeOf(sim.press('Escape').step(2), 'record'));
  await page.getByRole('timer').waitFor();

  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await asked).toBe('beforeunload');
  await phone.reach('ready');
  expect((await view()).muted).toBe(true);
});

test('a gamepad pauses, mutes and leaves a replay', async () => {
  const body = await replayOf(1500);
  async function prepare(page) {
    await page.route('**/match.replay', (route) => route.fulfill({ body }));
    await page.addInitScript(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      const pad = { id: 'pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [pad];
    });
  }
  const { page, errors } = await visit('?replay=match.replay&paused', { prepare });
  const tap = (button) =>
    page.evaluate(async (button) => {
      for (const value of [1, 0]) {
        navigator.getGamepads()[0].buttons[button] = { pressed: !!value, value };
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      }
    }, button);
  const labels = async () => (await page.getByRole('toolbar').innerText()).replace(/\s+/g, ' ');
  await expect.poll(labels).toBe('REPLAY A RESUME X MUTE B LEAVE');
  await tap(0);
  await tap(2);
  await expect.poll(labels).toBe('REPLAY A PAUSE X UNMUTE B LEAVE');
  await tap(1);
  await page.waitForFunction(() => !window.app.playback && window.app.view.screen === 'title');
  expect(errors).toEqual([]);
});

test('a small desktop window names the keys and replays, and a nudged mouse leaves two players alone', async () => {
  const { page, press, step, words, paddles, view } = await visit('?paused', {
    viewport: { width: 720, height: 432 },
  });
  await step(12);
  for (const hint of ['ARROWS', 'K: SAVE A REPLAY', 'DROP ONE']) expect(await words()).toMatch(hint);
  for (const key of ['ArrowDown', 'ArrowRight', 'Enter']) await press(key);
  await page.mouse.move(100, 60);
  await page.mouse.move(102, 62);
  await step(20);
  expect([await view(), await paddles()]).toMatchObject([{ screen: 'playing', players: 2 }, [0, 0]]);
});

test('the REC badge shows in fullscreen, and a clip from the pause screen is of the match, with AAC', async () => {
  let isOffline = true;
  const prepare = (page) =>
    page.context().route(/ffmpeg-core.*\.wasm/, (route) => (isOffline ? route.abort() : route.continue()));
  const { page, downloaded } = await visit('', { prepare });
  const clock = () => page.evaluate(() => performance.now() / 1000);
  const runFor = async (ticks) => {
    const from = await page.evaluate(() => window.app.stats.tick);
    await page.waitForFunction((to) => window.app.stats.tick > to, from + ticks);
  };
  const began = await clock();
  await page.keyboard.press('Enter');
  await runFor(90);
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => window.app.view.screen === 'paused');
  const played = (await clock()) - began;
  await runFor(120);

  await page.keyboard.press('KeyC');
  await page.getByText('The video encoder could not be downloaded. Check your connection').waitFor();
  isOffline = false;
  const clip = new Input({
    source: new BufferSource(await downloaded(() => page.click('#clip'))),
    formats: ALL_FORMATS,
  });
  const [video, audio] = await clip.getTracks();
  expect(audio.codec).toBe('aac');
  expect(await video.computeDuration()).toBeLessThan(played + 0.1);
  expect(await audio.computeDuration()).toBeCloseTo(await video.computeDuration(), 0);

  await page.keyboard.press('KeyR');
  await page.getByRole('timer').waitFor();
  await page.keyboard.press('KeyF');
  await page.waitForFunction(() =>
    document.fullscreenElement?.contains(document.querySelector('#recording')),
  );
});

test("the final rally's video is whole, without the pause that interrupted it", async () => {
  const sim = (await simulate(game, { seed: 'rally', viewport: TINY })).press('Enter').step();
  sim.world.resource(Match).score = { left: 6, right: 6 };
  const [save, saved] = [await sim.save(), sim.world.tick];
  const { from, to } = sim.hold('KeyW').stepUntil(() => sim.view.screen === 'over').view.lastRally;
  const { page, press, step, downloaded, view } = await visit('?paused&seed=rally');
  await page.evaluate((bytes) => window.app.load(new Uint8Array(bytes)), [...save]);
  await page.keyboard.down('KeyW');
  await step(to - saved - 10);
  await press('Escape', 90);
  await press('Escape', 80);
  expect((await view()).screen).toBe('over');
  const bytes = await downloaded(() => page.keyboard.press('KeyX'));
  const track = await new Input({
    source: new BufferSource(bytes),
    formats: ALL_FORMATS,
  }).getPrimaryVideoTrack();
  // A frame for each tick, and a second more.
  expect(Math.abs((await track.computePacketStats()).packetCount - (to - from + 60))).toBeLessThanOrEqual(2);
});
