import { Circle, sound } from 'tandem-engine';
import { start } from 'tandem-engine/page';
import { expect, test, vi } from 'vitest';
import { addCanvas, inlineWorker, launch, look } from '../../support/stage';
import { frames, playing, spy, startWorker } from './support';
import { wav } from './wav';

const dot = (color) => ({ capacity: 4, setup: (world) => world.spawn(Circle({ radius: 10, color })) });

test('fifty games, some destroyed while starting, leave nothing behind', async () => {
  const added = spy(EventTarget.prototype, 'addEventListener');
  const removed = spy(EventTarget.prototype, 'removeEventListener');
  const contexts = spy(HTMLCanvasElement.prototype, 'getContext');
  const decoded = spy(BaseAudioContext.prototype, 'decodeAudioData');
  const observed = spy(ResizeObserver.prototype, 'observe');
  const disconnected = spy(ResizeObserver.prototype, 'disconnect');
  const workers = new Set();
  const game = { ...dot('red'), assets: { beep: sound(wav(0.01)) } };
  const canvases = [];
  for (let i = 0; i < 50; i++) {
    const worker = () => {
      const made = i < 3 ? playing() : inlineWorker(game)();
      const terminate = made.terminate.bind(made);
      workers.add(made);
      return Object.assign(made, { terminate: () => (workers.delete(made), terminate()) });
    };
    const canvas = (canvases[i] = addCanvas(8, 8));
    const controller = new AbortController();
    const abort = () => controller.abort();
    const onProgress = i % 3 === 1 ? abort : undefined;
    const starting = start({
      canvas,
      worker,
      signal: controller.signal,
      overlay: true,
      textureSlots: 1,
      onProgress,
    });
    if (i % 3 === 2) abort();
    if (i % 3) await expect(starting).rejects.toMatchObject({ code: 'destroyed' });
    else (await starting).destroy();
  }
  await expect.poll(() => contexts.mock.results.every(({ value }) => value.isContextLost())).toBe(true);
  expect(decoded.mock.contexts.length).toBeGreaterThan(10);
  await expect.poll(() => decoded.mock.contexts.filter(({ state }) => state !== 'closed')).toEqual([]);
  const lasting = [window, document, ...canvases];
  const listening = () =>
    added.mock.calls.filter(
      ([, listener, options], i) =>
        lasting.includes(added.mock.contexts[i] ?? window) &&
        !options?.signal?.aborted &&
        !removed.mock.calls.some((call) => call[1] === listener),
    );
  await expect.poll(listening).toEqual([]);
  expect(workers.size).toBe(0);
  expect(disconnected.mock.calls.length).toBe(observed.mock.calls.length);
  expect(document.querySelector('pre')).toBeNull();
  expect(new Set(canvases.map((canvas) => canvas.outerHTML))).toEqual(new Set([addCanvas(8, 8).outerHTML]));
  const requested = spy(window, 'requestAnimationFrame');
  await frames(2);
  expect(requested).toHaveBeenCalledTimes(2);
});

test('ten thousand frames make no new ports', async () => {
  const app = await launch({ capacity: 1 }, { width: 1, height: 1, debug: false });
  const channels = spy(window, 'MessageChannel');
  const posted = spy(MessagePort.prototype, 'postMessage');
  for (let i = 0; i < 10_000; i++) await app.step();
  expect(app.stats.tick).toBe(10_000);
  expect(channels).not.toHaveBeenCalled();
  expect(
    posted.mock.calls.flatMap(([, moved]) => moved ?? []).filter((x) => x instanceof MessagePort),
  ).toEqual([]);
});

test('destroy rejects the calls that are waiting, and later ones', async () => {
  const onError = vi.fn();
  const app = await startWorker(playing, { onError });
  const calls = [app.step(5), app.hash(), app.snapshot()];
  app.destroy();
  const results = await Promise.allSettled([...calls, app.step(), app.restore({})]);
  expect(results.map(({ reason }) => reason?.code)).toEqual(Array(5).fill('destroyed'));
  expect(onError).not.toHaveBeenCalled();
});

test('a listener may destroy the game', async () => {
  const app = await launch({ view: (world) => world.tick }, { paused: false });
  const later = vi.fn();
  await new Promise((resolve) => {
    app.subscribe(() => resolve(app.destroy()));
    app.subscribe(later);
  });
  await frames(2);
  expect([later.mock.calls, app.error]).toEqual([[], undefined]);
});

test("start, abort and start again on one canvas works, as React's StrictMode needs", async () => {
  const canvas = addCanvas();
  const controller = new AbortController();
  const first = launch(dot('red'), { canvas, signal: controller.signal });
  controller.abort();
  const second = launch(dot('lime'), { canvas });
  await expect(first).rejects.toMatchObject({ code: 'destroyed' });
  expect(look(await second).at(0, 0)).toEqual([0, 255, 0]);
  (await second).destroy();
  await expect.poll(() => canvas.getContext('webgl2').isContextLost()).toBe(true);
  expect(look(await launch(dot('blue'), { canvas })).at(0, 0)).toEqual([0, 0, 255]);
});

test('a context that is lost while the game loads comes back', async () => {
  const canvas = addCanvas();
  let loser;
  const onProgress = () => {
    if (loser) return;
    loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    loser.loseContext();
  };
  const lost = new Promise((resolve) =>
    canvas.addEventListener('webglcontextlost', () => setTimeout(resolve)),
  );
  const app = await launch(dot('red'), { canvas, onProgress });
  await lost;
  loser.restoreContext();
  await expect.poll(() => look(app).at(0, 0)).toEqual([255, 0, 0]);
});

test('two games share a page, but not a canvas', async () => {
  const [red, blue] = await Promise.all([launch(dot('red')), launch(dot('blue'))]);
  await expect(launch({}, { canvas: red.canvas, onError() {} })).rejects.toThrow('already shows a game');
  await red.step(3);
  expect([look(red).at(0, 0), blue.stats.tick]).toEqual([[255, 0, 0], 0]);
  red.destroy();
  await blue.step();
  expect(look(blue).at(0, 0)).toEqual([0, 0, 255]);
});
