import { Circle, Transform, event } from 'tandem-engine';
import { describe, expect, test, vi } from 'vitest';
import { launch, look } from '../../support/stage';
import { frames, playing, setHidden, spy, startWorker } from './support';

const passTick = (app, tick) => expect.poll(() => app.stats.tick).toBeGreaterThan(tick);

test('a game pauses, steps exactly and resumes', async () => {
  const app = await startWorker(playing, { paused: false });
  await passTick(app, 3);
  await app.pause();
  const [{ tick }, hash] = [app.stats, await app.hash()];
  await frames(5);
  expect([app.paused, app.stats.tick, await app.hash()]).toEqual([true, tick, hash]);
  await Promise.all([app.step(), app.step(100)]);
  expect(app.stats.tick).toBe(tick + 101);
  await expect(app.step(1.5)).rejects.toThrow('whole number');
  app.resume();
  await passTick(app, tick + 103);
});

test('a snapshot goes on in another worker as it does in its own, and a bad one changes nothing', async () => {
  const [one, other] = await Promise.all([startWorker(playing), startWorker(playing, { seed: 2 })]);
  await one.step(10);
  await other.step(10);
  expect(await other.hash()).not.toBe(await one.hash());
  await other.restore(await one.snapshot());
  await Promise.all([one.step(20), other.step(20)]);
  await expect(other.restore({})).rejects.toMatchObject({ code: 'snapshot' });
  expect([await other.hash(), other.error]).toEqual([await one.hash(), undefined]);
});

test('a restore while running shows the earlier state and goes on from it', async () => {
  const slide = (world) => world.set(world.single(Circle), Transform, { x: world.tick > 500 ? 30 : 0 });
  const app = await launch({ setup: (world) => world.spawn(Circle({ radius: 5 })), systems: [slide] });
  const snapshot = await app.snapshot();
  await app.step(1000);
  app.resume();
  await passTick(app, 1001);
  await app.restore(snapshot);
  expect([app.stats.tick, look(app).at(0, 0)]).toEqual([0, [255, 255, 255]]);
  await passTick(app, 2);
  expect(app.stats.tick).toBeLessThan(500);
});

describe('messages and the view', () => {
  const [Ask, Answer] = [event('Ask'), event('Answer')];
  const echo = {
    setup: (world) => world.send(Answer, 'hello'),
    systems: [(world) => world.events(Ask).forEach((payload) => world.send(Answer, payload))],
    view: (world) => ({ tens: Math.floor(world.tick / 10) }),
  };

  test("messages go both ways in order, the setup's among them, as they were when sent", async () => {
    const app = await launch(echo);
    const heard = [];
    const stop = app.on(Answer, (payload) => heard.push(payload));
    const payload = { cards: [1] };
    app.send(Ask, payload);
    payload.cards.push(2);
    app.send(Ask, payload);
    await app.step(3);
    stop();
    app.send(Ask, 'unheard');
    await app.step();
    expect(heard).toEqual(['hello', { cards: [1] }, { cards: [1, 2] }]);
  });

  test('a message that is not plain data is refused, and the game goes on', async () => {
    const onError = vi.fn();
    const app = await launch(echo, { onError });
    expect(() => app.send(Ask, () => {})).toThrow('"Ask" cannot be sent');
    expect(() => app.send('Ask')).toThrow("Give what event('name') returned");
    app.send(Ask, { at: new Date() });
    await app.step(2);
    expect(onError.mock.calls.join()).toMatch(/"Ask" was dropped: payload.at is an instance of Date/);
    expect([app.error, app.stats.tick]).toEqual([undefined, 2]);
  });

  test('the view is one object until its contents change, also across a restore', async () => {
    const app = await launch(echo);
    const { subscribe, view: first } = app;
    const seen = [];
    subscribe((view) => seen.push(view));
    const snapshot = await app.snapshot();
    await app.step(9);
    expect(app.view).toBe(first);
    await app.step();
    expect(app.view).toBe(seen[0]);
    await app.restore(snapshot);
    expect(seen).toEqual([{ tens: 1 }, { tens: 0 }]);
  });

  test('a listener that throws stops neither the game nor the next listener', async () => {
    const reported = spy(window, 'reportError').mockImplementation(() => {});
    const app = await launch(echo);
    const next = vi.fn();
    app.subscribe((view) => view.no.such);
    app.subscribe(next);
    await app.step(10);
    expect([reported.mock.calls.length, next.mock.calls.length, app.error]).toEqual([1, 1, undefined]);
  });
});

describe('in a hidden tab', () => {
  test('a game pauses', async () => {
    let ticks = 0;
    const app = await launch({ systems: [() => ticks++] }, { paused: false });
    await passTick(app, 2);
    setHidden(true);
    await app.hash();
    const before = ticks;
    await frames(8);
    expect(ticks).toBe(before);
    setHidden(false);
    await passTick(app, before + 2);
  });

  test("whenHidden 'run' goes on without the page's frames or timers, and never faster than the clock", async () => {
    const app = await startWorker(playing, { whenHidden: 'run' });
    const began = performance.now();
    const timers = ['requestAnimationFrame', 'setTimeout', 'setInterval'].map((name) =>
      spy(window, name).mockReturnValue(0),
    );
    setHidden(true);
    app.resume();
    while (app.stats.tick < 20) await app.hash();
    for (const timer of timers) timer.mockRestore();
    await app.pause();
    const { tick } = app.stats;
    expect(tick).toBeLessThanOrEqual((performance.now() - began) * 0.06);
    await frames(8);
    expect(app.stats.tick).toBe(tick);
  });
});
