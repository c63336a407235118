import { Transform, worldPose } from 'tandem-engine';
import { CameraRig } from 'tandem-engine/motion';
import { simulate } from 'tandem-engine/testing';
import { Button, LayoutSize, TouchButton } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from '../../sandbox/platformer/game';
import { Flag, Hero } from '../../sandbox/platformer/state';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const SMALL = { viewport: { width: 320, height: 180 } };
const DARK = [0x23, 0x1a, 0x33];

/** Opens the game paused, so that a test costs only the frames that it asks for. */
async function visit(options) {
  const site = await open('platformer/?paused', options);
  const { page } = site;
  const step = (ticks = 1) => page.evaluate((ticks) => window.app.step(ticks), ticks);
  const view = () => page.evaluate(() => window.app.view);
  const stepUntil = async (holds) => {
    while (!(await holds())) await step(8);
  };
  const reach = (scene) => stepUntil(async () => (await view()).scene === scene).then(() => step(20));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(() => step(3));
  };
  return { ...site, step, view, stepUntil, reach, press };
}

async function atTitle(viewport) {
  const sim = await simulate(game, { viewport });
  await sim.step().loadAssets();
  return sim.step(30);
}

test('music that fails to download is offered again in plain words, until it arrives', async () => {
  let failures = 2;
  const prepare = (page) =>
    page.context().route(/night.*\.wav/, (route) => (failures-- > 0 ? route.abort() : route.continue()));
  const { page, state, stepUntil, reach, press, view } = await visit({ ...SMALL, prepare });
  const notice = page.getByRole('alert');
  await reach('title');
  await press('ArrowDown', 'Enter');
  await stepUntil(() => page.getByRole('button', { name: 'Try again' }).count());
  expect(await notice.allTextContents()).toEqual([
    'This part of the game could not be loaded. Check your connection.Try again',
  ]);
  expect(await notice.boundingBox()).toEqual({ x: 0, y: 0, width: 320, height: 180 });

  await press('Enter');
  await stepUntil(async () => !failures && (await notice.count()));
  await page.getByRole('button', { name: 'Try again' }).click();
  await reach('level');
  expect([(await view()).level, await notice.count(), await state()]).toEqual([1, 0, 'ready']);
});

test('upright, the level fills the width, and thumb-sized controls lie below it in the safe area', async () => {
  const [width, height, insets] = [390, 720, { top: 40, right: 0, bottom: 30, left: 0 }];
  const prepare = async (page) =>
    (await page.context().newCDPSession(page)).send('Emulation.setSafeAreaInsetsOverride', { insets });
  const phone = await visit({ viewport: { width, height }, hasTouch: true, prepare });
  const sim = await atTitle({ width, height, insets });
  const boxOf = (entity) => {
    const { x, y, scaleY } = worldPose(sim.world, entity);
    const half = (sim.world.get(entity, LayoutSize).height * scaleY) / 2;
    return { x: width / 2 + x, y: height / 2 - y, half };
  };
  const tap = async ({ x, y }) => phone.page.touchscreen.tap(x, y).then(() => phone.step(2));

  await phone.reach('title');
  const rows = sim.world.query(Button).map(boxOf);
  for (const { half } of rows) expect(half * 2).toBeGreaterThanOrEqual(44);
  await tap(rows.toSorted((a, b) => a.y - b.y)[0]);
  await phone.reach('level');
  sim.touch({ x: 0, y: 0 }).step().press('Enter').step(60).touch({ x: 0, y: 0 }, 2).step(2);

  // 208 pixels of art at 2 CSS pixels each, under the notch.
  const picture = await screenshot(phone.page);
  const isLevel = ([x, y]) => picture.at(x, y).join() !== DARK.join();
  const edges = [[1, 38], [1, 42], [388, 42], [1, 450], [1, 458]]; // prettier-ignore
  expect(edges.map(isLevel)).toEqual([false, true, true, true, false]);
  // The sky, which is a parallax layer, is much brighter than the ground's colour.
  expect(picture.at(200, 150)[2]).toBeGreaterThan(150);
  const controls = sim.world.query(TouchButton);
  for (const { x, y, half } of controls.map(boxOf)) {
    expect([half >= 22, y - half > 456, y + half <= height - insets.bottom]).toEqual([true, true, true]);
    // Its bright rim.
    expect(picture.at(Math.round(x), Math.round(y - half))[0]).toBeGreaterThan(100);
  }
  await tap(boxOf(controls.find((control) => sim.world.get(control, TouchButton).action === 'jump')));
  expect((await phone.view()).phase).toBe('running');

  // Turned during a pause, in which the camera could not glide back, it still shows the level's start.
  sim.press('Escape').step(3).resize({ width: 844, height: 390, insets: undefined }).step(2);
  expect(sim.world.get(sim.world.single(CameraRig), Transform).x).toBe(844 / 2 / 2);

  // The insets are part of the run.
  const replay = await phone.page.evaluate(async () => [...(await window.app.saveReplay())]);
  const again = await simulate(game, { replay: new Uint8Array(replay) });
  expect(again.world.input.viewport.insets).toEqual(insets);
});

test('a key is rebound from the title, and is still so at the next visit', async () => {
  const { page, reach, press, view } = await visit(SMALL);
  await reach('title');
  await press('ArrowUp', 'Enter');
  await reach('keys');
  await press('ArrowDown', 'ArrowDown', 'Enter', 'KeyJ');
  await press('Escape');
  await reach('title');

  await page.reload();
  await page.waitForSelector('body[data-state=ready]', { state: 'attached' });
  await reach('title');
  await press('Enter');
  await reach('level');
  await press('Space');
  expect((await view()).phase).toBe('ready');
  await press('KeyJ');
  expect((await view()).phase).toBe('running');
});

test('late jumps leave the result screen open, and a deliberate press goes on', async () => {
  const { page, reach, press, step, view } = await visit(SMALL);
  const sim = (await atTitle(SMALL.viewport)).press('Enter').step(60);
  sim.world.teleport(sim.world.single(Hero), sim.world.get(sim.world.single(Flag), Transform));
  sim.stepUntil(() => sim.view.scene === 'result', 200);
  await page.evaluate((bytes) => window.app.load(new Uint8Array(bytes)), [...(await sim.save())]);
  for (const key of ['Space', 'ArrowUp', 'Space', 'Space', 'Space']) await press(key).then(() => step(15));
  await step(40);
  expect((await view()).scene).toBe('result');
  await press('Space');
  await reach('level');
  expect((await view()).level).toBe(1);
});
