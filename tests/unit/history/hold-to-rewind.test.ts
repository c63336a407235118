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

test('going back tick by tick runs few ticks again, and gives the states that were', async () => {
  let runs = 0;
  const sim = await simulate(defineGame({ capacity: 16, history: true, systems: [() => runs++] }));
  const hashes = Array.from({ length: 120 }, () => sim.step().hash());
  runs = 0;
  for (let tick = 119; tick >= 60; tick--) {
    await sim.seek(tick);
    expect(sim.hash()).toBe(hashes[tick - 1]);
  }
  // From keyframes 30 or more apart, it would be at least 870.
  expect(runs).toBeLessThan(400);
});
