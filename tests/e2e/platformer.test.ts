import { Transform } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from '../../sandbox/platformer/game';
import { Flag, Hero } from '../../sandbox/platformer/state';
import { useBrowser } from '../support/site';

const open = useBrowser();

test('the platformer starts from its title, rewinds, and keeps the best time over a reload', async () => {
  const { page, errors } = await open('platformer/?paused', { viewport: { width: 320, height: 180 } });
  const view = () => page.evaluate(() => window.app.view);
  const stepUntil = (key, value) =>
    page.evaluate(
      async ([key, value]) => {
        while (window.app.view[key] !== value) await window.app.step(5);
      },
      [key, value],
    );

  await stepUntil('scene', 'title');
  await page.keyboard.press('Enter');
  await stepUntil('scene', 'level');
  await page.keyboard.down('ArrowRight');
  await stepUntil('phase', 'hurt');
  await page.keyboard.up('ArrowRight');

  // It stops where the run began, and so never gets back to the title.
  await page.keyboard.down('KeyR');
  await page.evaluate(() => window.app.resume());
  await page.waitForFunction(() => document.querySelector('.rewinding') && window.app.view.seconds < 0.02);
  await page.keyboard.up('KeyR');
  await page.waitForFunction(() => !document.querySelector('.rewinding') && window.app.view.seconds > 0.1);
  expect(await view()).toMatchObject({ scene: 'level', phase: 'running', best: [null, null] });

  // A save from a few steps before the flag spares the browser the level.
  const sim = await simulate(game);
  await sim.step().loadAssets();
  sim.step(30).press('Enter').step(60);
  const { x, y } = sim.world.get(sim.world.single(Flag), Transform);
  sim.world.teleport(sim.world.single(Hero), { x: x - 20, y });
  await page.evaluate(
    (bytes) => (window.app.pause(), window.app.load(new Uint8Array(bytes))),
    [...(await sim.save())],
  );
  await page.keyboard.down('ArrowRight');
  await stepUntil('phase', 'finished');
  const { seconds } = await view();
  expect(seconds).toBeGreaterThan(0);

  await page.reload();
  await page.waitForSelector('body[data-state=ready]', { state: 'attached' });
  expect((await view()).best).toEqual([seconds, null]);
  expect(errors).toEqual([]);
});
