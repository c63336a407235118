import { Circle, event } from 'tandem-engine';
import { meshes } from 'tandem-engine/3d';
import { start } from 'tandem-engine/page';
import { describe, expect, test } from 'vitest';
import { cycleContext, addCanvas, launch } from '../../support/stage';
import { errorPanel, failure, frames, playing, script, spy, startWorker } from './support';

describe('a worker that does not start', () => {
  test.each([
    ['is missing', () => new Worker('/no-such-worker.js', { type: 'module' }), /did not load.*Check the URL/],
    ['has a syntax error', script('const = 1;'), /syntax ?error/i],
    ['throws while loading', script('throw new Error("no level")'), /failed at .*:1.*no level/],
    [
      'throws after an await',
      script('await new Promise((r) => setTimeout(r)); throw new Error("late")'),
      /late/,
    ],
    ['is not a worker', () => undefined, /got undefined.*returns new Worker/],
  ])('because it %s rejects start with the cause', async (_, worker, cause) => {
    const { code, message } = await failure(worker);
    expect(code).toBe('worker');
    expect(message).toMatch(cause);
  });

  test('because it never calls serve is given up on', async () => {
    const { message } = await failure(script(''), { timeout: 0.1 });
    expect(message).toContain('did not call serve(game) within 0.1 s');
  });

  test('at once, because of a slow top-level await, is waited for', async () => {
    const worker = () => new Worker(new URL('./workers/slow-await.ts', import.meta.url), { type: 'module' });
    const app = await startWorker(worker, { timeout: Infinity });
    await app.step(2);
    expect(app.stats.tick).toBe(2);
  });
});

describe('a system that throws', () => {
  test('stops the game, and is shown over the canvas as text with its name, tick and stack', async () => {
    const logged = spy(console, 'error').mockImplementation(() => {});
    const app = await startWorker(playing, { params: { throwAt: 3 }, paused: false });
    await expect.poll(errorPanel).toBeTruthy();
    expect(app.error).toMatchObject({ code: 'system-threw', system: 'explode', tick: 3 });
    expect(logged.mock.calls).toEqual([[app.error]]);
    expect(errorPanel().textContent).toMatch(
      /^"explode" threw at tick 3: <img src=x> is no level\n\n\s+at explode \(.*playing\.ts/,
    );
    expect(errorPanel().childElementCount).toBe(0);
    await expect(app.step()).rejects.toBe(app.error);
    await app.pause();
    app.destroy();
    expect(errorPanel()).toBeNull();
  });

  test('leaves the frames before it on screen, with their messages', async () => {
    const Said = event('Said');
    const speak = (world) => (world.tick < 10 ? world.send(Said, world.tick) : world.nothing());
    const app = await launch({ maxCatchUp: 1, systems: [speak] }, { paused: false, onError() {} });
    const heard = [];
    app.on(Said, (tick) => heard.push(tick));
    await expect.poll(() => app.error?.tick).toBe(10);
    expect([app.stats.tick, heard]).toEqual([9, [1, 2, 3, 4, 5, 6, 7, 8, 9]]);
  });

  test('is undone by restoring a snapshot, without the messages of the broken tick', async () => {
    spy(console, 'error').mockImplementation(() => {});
    const Said = event('Said');
    let broken = true;
    const speak = (world) => {
      world.send(Said, world.tick);
      if (broken && world.tick === 2) throw new Error('broken');
    };
    const app = await launch({ systems: [speak] });
    const heard = [];
    app.on(Said, (tick) => heard.push(tick));
    await app.step();
    const snapshot = await app.snapshot();
    await expect(app.step()).rejects.toThrow('"speak" threw at tick 2');
    broken = false;
    await app.restore(snapshot);
    await app.step(2);
    expect([app.error, errorPanel(), heard]).toEqual([undefined, null, [1, 2, 3]]);
  });
});

test('a full world names its capacity', async () => {
  const app = await launch({ capacity: 4, systems: [(world) => world.spawn(Circle())] }, { onError() {} });
  await expect(app.step(9)).rejects.toMatchObject({
    code: 'world-full',
    message: expect.stringContaining('capacity'),
  });
});

test('no WebGL2 is explained on the page until the start is aborted', async () => {
  const canvas = addCanvas();
  canvas.getContext('2d');
  const controller = new AbortController();
  await expect(launch({}, { canvas, signal: controller.signal })).rejects.toMatchObject({
    code: 'no-webgl2',
  });
  expect(errorPanel().textContent).toMatch(/^The game needs WebGL2.*hardware acceleration.*reload\.$/);
  controller.abort();
  expect(errorPanel()).toBeNull();
});

describe('renderers', () => {
  const drawing = (name, create = () => ({})) => ({ name, extractors: [{ renderer: name, create }] });
  const renderer = (more) => ({ name: 'fog', create: () => ({ draw() {}, destroy() {} }), ...more });

  test('a missing half is named', async () => {
    const { message } = await failure({ plugins: [meshes()] });
    expect(message).toContain("Add `renderers: [meshRenderer]` to start(), from 'tandem-engine/3d/page'");
  });

  test('only a spatial one brings a depth buffer and multisampling', async () => {
    const attributes = async (options) =>
      (await launch({}, options)).canvas.getContext('webgl2').getContextAttributes();
    const renderers = [renderer({ spatial: true })];
    expect(await attributes({ renderers: [renderer()] })).toMatchObject({ depth: false, antialias: false });
    expect(await attributes({ renderers })).toMatchObject({ depth: true, antialias: true });
    expect(await attributes({ renderers, antialias: false })).toMatchObject({
      depth: true,
      antialias: false,
    });
  });

  test('a first frame that never gets complete ends the start', async () => {
    const unfinished = drawing('fog', (scene) => ({ endFrame: () => (scene.picture.complete = false) }));
    const { message } = await failure({ plugins: [unfinished] }, { renderers: [renderer()], timeout: 1 });
    expect(message).toContain('first frame was not complete within 1 s');
  });

  test.each([true, false])('a GL error is reported only with debug on (%s)', async (debug) => {
    const app = await launch({}, { debug, paused: false, onError() {} });
    app.canvas.getContext('webgl2').enable(1);
    const { frames: drawn } = app.stats;
    await expect.poll(() => app.error ?? app.stats.frames > drawn + 1).toBeTruthy();
    expect(app.error?.message.slice(0, 27)).toBe(debug ? 'WebGL reported INVALID_ENUM' : undefined);
  });
});

test.each([
  [{ canvas: null }, '`canvas` is null. Give a <canvas> element'],
  [{ worker: {} }, '`worker` is an object. Give a function'],
  [{ whenHidden: 'Run' }, 'Give "pause" or "run"'],
  [{ maxVoices: 0 }, 'a whole number above 0'],
  [{ timeout: NaN }, 'seconds above 0'],
  [{ renderers: [undefined] }, 'check the imports'],
  [{ onerror() {} }, 'no start option named "onerror"'],
])('the options %o are refused', async (options, message) => {
  await expect(start({ canvas: addCanvas(), worker: playing, ...options })).rejects.toThrow(message);
});

test('parameters that cannot cross to the worker are explained', async () => {
  const error = await failure({ params: { level: {} } }, { params: { level: new Proxy({}, {}) } });
  expect(error).toMatchObject({
    code: 'usage',
    message: expect.stringContaining('without functions or proxies'),
  });
});

test('the error panel lies over the canvas wherever that is, follows its size, and goes at a click', async () => {
  spy(console, 'error').mockImplementation(() => {});
  const canvas = addCanvas(400, 200);
  canvas.style.cssText = 'position:fixed;left:50%;top:50%;translate:-50% -50%';
  const app = await launch({ systems: [(world) => world.nothing()] }, { canvas });
  await app.step().catch(() => {});
  canvas.style.width = '500px';
  await frames(2);
  const [panel, below] = [errorPanel(), canvas].map((element) => element.getBoundingClientRect());
  for (const side of ['left', 'top', 'width']) expect(panel[side]).toBeCloseTo(below[side], 0);
  errorPanel().click();
  expect(errorPanel()).toBeNull();
});

test('a context that the browser does not give back is reported, until it does', async () => {
  const app = await launch({}, { timeout: 3 });
  await cycleContext(app, () =>
    expect.poll(() => errorPanel()?.textContent).toMatch('has not given it back'),
  );
  expect(errorPanel()).toBeNull();
});
