import { TravelRequest, defineGame, forgetPast, holdToRewind } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { tickBefore } from '../../../src/frame/travel';

test('holding to rewind goes through the ticks in which game time passed, back to forgetPast', async () => {
  const sim = await simulate(defineGame({ actions: { back: ['KeyR'] }, systems: [holdToRewind('back')] }));
  forgetPast(sim.step(5).world);
  sim.step(3).world.timeScale = 0;
  sim.step(10).world.timeScale = 1;
  sim.step().press('KeyR').step(3);

  const [{ spans }] = sim.messages(TravelRequest);
  expect([0, 1, 2, 3, 4, 5].map((count) => tickBefore(spans, count))).toEqual([20, 19, 8, 7, 6, 6]);

  forgetPast(sim.world);
  sim.world.timeScale = 0;
  expect(sim.press('KeyR').step().messages(TravelRequest)).toHaveLength(1);
});
