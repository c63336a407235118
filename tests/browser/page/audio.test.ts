import { LoopingSound, sound } from 'tandem-engine';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { launch } from '../../support/stage';
import { CENTERED, listen } from './listen';
import { frames, spy } from './support';
import { wav } from './wav';

test("an effect sounds with its volume, pitch and pan, under the page's volume", async () => {
  const { app, order, expectToHear } = await listen();
  await order((world) => world.playSound('tone', { volume: 0.5, pitch: 2, pan: 1 }));
  await expectToHear({ left: 0, right: 0.25, kilohertz: 2 });
  app.volume = 0.4;
  await expectToHear({ right: 0.1 });
});

test('a loop goes on, follows its component, is held by a pause, and ends with its entity', async () => {
  const { app, context, started, order, expectToHear } = await listen();
  const change = (values) => order((world) => world.set(world.single(LoopingSound), LoopingSound, values));
  await order((world) => world.spawn(LoopingSound({ sound: 'blip' })));
  await expectToHear({ left: CENTERED, right: CENTERED, kilohertz: 1 });
  await change({ volume: 0.2, pitch: 0.5, pan: 1 });
  await expectToHear({ left: 0, right: 0.1, kilohertz: 0.5 });
  await change({ paused: true });
  await expectToHear({ right: 0 });
  await change({ paused: false });
  await expectToHear({ right: 0.1 });
  await app.pause();
  await expect.poll(() => context.state).toBe('suspended');
  app.resume();
  await order((world) => world.despawn(world.single(LoopingSound)));
  await expectToHear({ right: 0 });
  expect([started.mock.calls.length, app.stats.voices]).toEqual([1, 0]);
});

test('effects past the cap end the oldest, and a flood starts no more than the cap', async () => {
  const { app, started, order, expectToHear } = await listen({ maxVoices: 2 });
  await order((world) => world.playSound('tone', { pan: -1 }));
  await expectToHear({ left: 0.5 });
  await order((world) => Array.from({ length: 500 }, () => world.playSound('tone', { pan: 1, volume: 0.2 })));
  await expectToHear({ left: 0 });
  expect([started.mock.calls.length, app.stats.voices]).toEqual([3, 2]);
});

test('every gesture wakes a suspended context, and effects from before it stay silent', async () => {
  const { app, context, started, order, expectToHear } = await listen();
  for (const gesture of [() => userEvent.click(app.canvas), () => userEvent.keyboard('a')]) {
    await context.suspend();
    await order((world) => world.playSound('tone'));
    await gesture();
    await expect.poll(() => context.state).toBe('running');
    await frames(3);
  }
  expect(started).not.toHaveBeenCalled();
  await order((world) => world.playSound('tone'));
  await expectToHear({ left: CENTERED });
});

test.each([
  [100, 1],
  [1000, 0],
])('an effect ordered while the device takes %i ms to wake is played %i times', async (delay, times) => {
  const { app, context, started, order } = await listen();
  await context.suspend();
  const { promise, resolve } = Promise.withResolvers();
  const woken = promise.then(context.resume.bind(context));
  context.resume = () => woken;
  const now = spy(performance, 'now').mockReturnValue(performance.now());
  app.canvas.dispatchEvent(new PointerEvent('pointerup'));
  await order((world) => world.playSound('tone'));
  now.mockReturnValue(performance.now() + delay);
  resolve();
  await woken;
  await frames(1);
  expect(started).toHaveBeenCalledTimes(times);
});

test("another game's volume, pause and end leave this one's sound alone", async () => {
  const { order, expectToHear } = await listen();
  const other = await launch({ assets: { blip: sound(wav(0.02)) } }, { paused: false });
  await order((world) => world.playSound('tone'));
  other.volume = 0;
  await other.pause();
  other.destroy();
  await frames(2);
  await expectToHear({ left: CENTERED });
});
