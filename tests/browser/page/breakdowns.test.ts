import { Circle, Transform, event } from 'tandem-engine';
import { start } from 'tandem-engine/page';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { addCanvas, launch, look } from '../../support/stage';
import { errorPanel, frames, playing, spy, startWorker } from './support';
import { fused } from './workers/fused';

const FATAL_TICK = 9;

function fakeIntervals() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Conditions are awaited by frames here, because `expect.poll` would move the fake clock. */
async function until(condition) {
  while (!condition()) await frames(1);
}

/** Starts a game in a real worker, and presses Space so that tick 4 hears it. */
async function lightFuse(harm) {
  spy(console, 'error').mockImplementation(() => {});
  let worker;
  const create = () =>
    (worker = new Worker(new URL('./workers/doomed.ts', import.meta.url), { type: 'module', name: harm }));
  const app = await startWorker(create);
  await app.step(3);
  window.dispatchEvent(new KeyboardEvent('keydown', { code: 'Space' }));
  return { app, worker };
}

/** Plays the app's replay in a game that throws where the other came to harm, and returns that tick. */
async function tickOfHarm(app) {
  const replay = await app.saveReplay();
  const throwing = fused(() => {
    throw new Error('harm');
  });
  const viewer = await launch(throwing, { onError() {} });
  await viewer.playReplay(replay, { paused: true });
  await viewer.step(viewer.range.end).catch(() => {});
  return viewer.error?.tick;
}

describe('a worker', () => {
  test('in an endless loop is reported after five seconds, and the replay leads into the loop', async () => {
    fakeIntervals();
    const { app } = await lightFuse('loop');
    app.resume();
    await until(() => app.range.end >= FATAL_TICK);
    vi.advanceTimersByTime(4000);
    expect(errorPanel()).toBeNull();
    vi.advanceTimersByTime(1000);
    expect(errorPanel().textContent).toMatch(/has not answered since tick [3-8]\..*endless loop/);
    const { end } = app.range;
    await frames(5);
    expect(app.range.end).toBe(end);
    expect(await tickOfHarm(app)).toBe(FATAL_TICK);
  });

  test.each([
    ['close', /closed itself/],
    ['crash', /worker failed.*out of turn/],
  ])('that a system makes %s is reported at once, and the replay leads there', async (harm, message) => {
    const { app } = await lightFuse(harm);
    app.resume();
    await expect.poll(() => errorPanel()?.textContent).toMatch(message);
    await expect(app.hash()).rejects.toBe(app.error);
    expect(await tickOfHarm(app)).toBe(FATAL_TICK);
  });

  test('that the page terminates is reported at once, ends waiting calls, and leaves its replay', async () => {
    const { app, worker } = await lightFuse('none');
    const stepped = app.step(6);
    await Promise.resolve();
    worker.terminate();
    expect(errorPanel().textContent).toContain('was terminated');
    await expect(stepped).rejects.toBe(app.error);
    expect(await tickOfHarm(app)).toBe(FATAL_TICK);
  });

  test.each([
    ['a tick', (app) => app.step(), 5],
    ['the ticks of three frames', (app) => app.step(15), 13],
    ['other work', (app) => app.hash(), 31],
  ])('that is slow over %s is reported, until it answers', async (_, ask, seconds) => {
    spy(console, 'error').mockImplementation(() => {});
    fakeIntervals();
    const app = await launch({ capacity: 1 });
    vi.advanceTimersByTime(60_000);
    const asked = ask(app);
    // Only microtasks pass, so the answer cannot come first.
    await Promise.resolve();
    vi.advanceTimersByTime(seconds * 1000 - 1000);
    expect(errorPanel()).toBeNull();
    vi.advanceTimersByTime(1000);
    expect(errorPanel().textContent).toContain('has not answered since tick 0');
    await asked;
    expect([app.error, errorPanel()]).toEqual([undefined, null]);
    app.destroy();
    expect(vi.getTimerCount()).toBe(0);
  });
});

const dot = {
  capacity: 4,
  actions: { fire: ['MouseLeft', 'PadA'] },
  setup: (world) => world.spawn(Circle({ radius: 4, color: 'red' })),
  systems: [(world) => world.set(world.single(Circle), Transform, { x: world.tick * 5 })],
  view: ({ input }) => ({ size: [input.viewport.width, input.viewport.height], fire: input.isDown('fire') }),
};

describe.each([
  ['has no size', (canvas) => (canvas.style.cssText += 'width:0;height:0')],
  ['is all padding', (canvas) => (canvas.style.cssText += 'width:0;height:0;padding:5px')],
  ['is hidden', (canvas) => (canvas.style.display = 'none')],
  ['is out of the page', (canvas) => canvas.remove()],
])('a canvas that %s', (_, vanish) => {
  test.each(['from the start', 'later'])(
    '%s keeps its game going, and shows it on its return',
    async (when) => {
      const canvas = addCanvas(40, 20);
      if (when !== 'later') vanish(canvas);
      const app = await launch(dot, { canvas });
      vanish(canvas);
      await frames(2);
      await app.step();
      expect(app.view.size).toEqual([40, 20]);
      Object.assign(canvas.style, { display: 'block', width: '60px', height: '30px' });
      document.body.prepend(canvas);
      await frames(2);
      await app.step();
      const { width, at } = look(app);
      expect([app.view.size, width, at(10, 0), at(0, 0)]).toEqual([[60, 30], 60, [255, 0, 0], [0, 0, 0]]);
    },
  );
});

test('a button is let go even if the canvas left the page while it was down', async () => {
  const app = await launch(dot);
  const mouse = { pointerId: 1, pointerType: 'mouse', bubbles: true };
  app.canvas.dispatchEvent(new PointerEvent('pointerdown', { ...mouse, buttons: 1 }));
  await app.step();
  expect(app.view.fire).toBe(true);
  app.canvas.remove();
  document.body.dispatchEvent(new PointerEvent('pointerup', mouse));
  await app.step();
  expect(app.view.fire).toBe(false);
});

describe('of two games on a page', () => {
  test("only the focused one hears a gamepad with keyboard: 'canvas'", async () => {
    const pads = spy(navigator, 'getGamepads').mockReturnValue([]);
    const apps = [await launch(dot, { keyboard: 'canvas' }), await launch(dot, { keyboard: 'canvas' })];
    const firing = () => Promise.all(apps.map(async (app) => (await app.step(), app.view.fire)));
    pads.mockClear();
    await frames(2);
    expect(pads).not.toHaveBeenCalled();
    pads.mockReturnValue([{ index: 0, connected: true, axes: [], buttons: [{ value: 1 }] }]);
    window.dispatchEvent(new Event('gamepadconnected'));
    await userEvent.click(apps[0].canvas);
    await expect.poll(firing).toEqual([true, false]);
    apps[1].canvas.focus();
    await expect.poll(firing).toEqual([false, true]);
  });

  test("one's failure and end leave the other its keys, its messages and its picture", async () => {
    const Ping = event('Ping');
    const view = (world) => [world.input.isDown('fire'), world.events(Ping).length];
    const sound = await launch({ ...dot, actions: { fire: ['KeyF'] }, view });
    const broken = await launch({ systems: [(world) => world.nothing()] }, { onError() {} });
    broken.send(Ping);
    await expect(broken.step()).rejects.toThrow('threw');
    broken.destroy();
    window.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyF' }));
    await sound.step();
    expect([sound.view, look(sound).at(5, 0)]).toEqual([
      [true, 0],
      [255, 0, 0],
    ]);
  });
});

test('starts that are aborted at any stage leave their canvas to the next, and no worker', async () => {
  const canvas = addCanvas(8, 8);
  const made = [];
  const terminated = spy(Worker.prototype, 'terminate');
  const stages = [
    (abort) => abort(),
    (abort) => queueMicrotask(abort),
    (abort) => made.at(-1).addEventListener('message', abort),
    (abort) => made.at(-1).addEventListener('message', ({ data }) => data.value?.value?.frame && abort()),
    (abort) => canvas.addEventListener('webglcontextrestored', abort, { once: true }),
  ];
  for (const stage of stages) {
    const controller = new AbortController();
    if (stage === stages.at(-1)) await until(() => canvas.getContext('webgl2').isContextLost());
    const worker = () => made[made.push(playing()) - 1];
    const starting = start({ canvas, worker, signal: controller.signal });
    stage(() => controller.abort());
    // One that got through a moment before is destroyed by the signal.
    await expect(starting.then((app) => app.step())).rejects.toMatchObject({ code: 'destroyed' });
  }
  expect(terminated.mock.contexts).toEqual(made);
  const app = await launch(dot, { canvas });
  expect([look(app).at(0, 0), errorPanel()]).toEqual([[255, 0, 0], null]);
});

test('a paused step resolves only once its picture is complete', async () => {
  let missing = 0;
  const create = (scene) => ({ endFrame: () => void (scene.picture.complete = missing-- <= 0) });
  const app = await launch({ plugins: [{ name: 'slow', extractors: [{ renderer: 'quads', create }] }] });
  missing = 3;
  await app.step();
  expect([missing < 0, app.stats.tick]).toEqual([true, 1]);
});
