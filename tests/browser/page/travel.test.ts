import { Rectangle, Transform, defineGame, event, resource, review, rewind } from 'tandem-engine';
import { expect, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { decodeReplay } from '../../../src/formats/replay-file';
import { decodeSave } from '../../../src/formats/save-file';
import { inlineWorker, launch, look } from '../../support/stage';
import { fileUrl, startWorker } from './support';

const State = resource('State', { held: 0, notes: 0 });
const [Tick, Note] = [event('Tick'), event('Note')];
const walker = (...systems) => ({
  params: { color: 'red' },
  actions: { go: ['KeyA'], back: ['KeyR'] },
  setup: (world, { color }) => world.spawn(Transform, Rectangle({ width: 4, height: 4, color })),
  systems: [
    function walk(world) {
      const state = world.resource(State);
      state.held += +world.input.isDown('go');
      state.notes += world.events(Note).length;
      world.set(1, Transform, { x: state.held });
      world.send(Tick, world.tick);
    },
    ...systems,
  ],
  view: (world) => ({ ...world.resource(State), tick: world.tick }),
});
const keys = (text) => userEvent.keyboard(text);
function listen(app) {
  const [messages, shown] = [[], []];
  app.on(Tick, (tick) => messages.push(tick));
  app.subscribe(({ tick }) => shown.push(tick));
  return { messages, shown };
}
async function recorded(options) {
  const app = await launch(walker(), options);
  await keys('{a>}');
  await app.step(20);
  await keys('{/a}');
  await app.step(10);
  return app;
}

test('scrubbing back and forward gives the same hashes and pictures, in silence', async () => {
  const app = await recorded();
  const { messages } = listen(app);
  const hash = await app.hash();
  await app.seek(10);
  expect([app.view.held, look(app).at(10, 0), look(app).at(20, 0)]).toEqual([10, [255, 0, 0], [0, 0, 0]]);
  await app.seek(30);
  expect([await app.hash(), look(app).at(20, 0), messages]).toEqual([hash, [255, 0, 0], []]);
  await expect(app.seek(31)).rejects.toThrow('Give a tick from 0 to 30');
  expect(app.error).toBeUndefined();
});

test('a branch has the keys of now, and its replay plays in another app with its own parameters', async () => {
  const app = await recorded({ params: { color: 'lime' }, seed: 'mine' });
  await app.seek(10);
  await app.step(5);
  expect([app.view.held, app.range.end]).toEqual([10, 15]);
  const other = await launch(walker());
  const playback = await other.playReplay(fileUrl(await app.saveReplay()), { speed: 2 });
  await playback.ended;
  expect([await other.hash(), other.seed, look(other).at(10, 0)]).toEqual([
    await app.hash(),
    'mine',
    [0, 255, 0],
  ]);
  await other.pause();
  await other.seek(3);
  await other.step(2);
  expect(other.view.held).toBe(5);
  await playback.takeOver();
  await other.step(2);
  expect([other.view.held, other.playback]).toEqual([5, undefined]);
});

test('a replay after a load plays, and refused files change nothing', async () => {
  const app = await recorded();
  const save = await app.save();
  await app.step(5);
  await expect(app.load(save.subarray(0, 40))).rejects.toThrow('cut short');
  await expect(app.playReplay(save)).rejects.toThrow('the file is a save');
  expect(app.view.tick).toBe(35);
  await app.load(save);
  app.send(Note);
  await app.step(4);
  const hash = await app.hash();
  await (
    await app.playReplay(await app.saveReplay())
  ).ended;
  expect([await app.hash(), app.range, app.view.notes]).toEqual([hash, { start: 30, end: 34 }, 1]);
});

test('a divergence pauses the playback and is reported', async () => {
  const replay = await (await recorded()).saveReplay();
  const onError = vi.fn();
  const app = await launch(
    walker((world) => world.tick === 7 && world.resource(State).notes++),
    { onError },
  );
  const { ended } = await app.playReplay(replay, { speed: 4 });
  await expect(ended).rejects.toThrow('between ticks 0 and 30, in the resource State');
  expect([app.paused, onError.mock.calls.length]).toEqual([true, 1]);
});

test('the page has the replay while the worker is silent, and after a system has thrown', async () => {
  let worker;
  const app = await startWorker(() => (worker = inlineWorker(defineGame(walker()))()));
  await app.step(3);
  worker.close();
  app.send(Note);
  app.step(2).catch(() => {});
  expect(await decodeReplay(await app.saveReplay())).toMatchObject({
    end: 5,
    ticks: [4],
    events: [{ name: 'Note' }],
  });

  const failing = await launch(
    walker((world) => world.tick === 3 && null.boom),
    { onError() {} },
  );
  const { messages } = listen(failing);
  await expect(failing.step(9)).rejects.toThrow('threw at tick 3');
  expect([messages, (await decodeReplay(await failing.saveReplay())).end]).toEqual([[1, 2], 3]);
  await failing.seek(2);
  expect([failing.error, failing.view.tick]).toEqual([undefined, 2]);
});

test('a game shows a stretch again slowly, then goes on with nothing lost or doubled', async () => {
  const app = await launch(walker((world) => world.tick === 20 && review(world, { from: 10, speed: 0.25 })));
  const { messages, shown } = listen(app);
  await app.step(19);
  let began, ended, save;
  app.subscribe(({ tick }) => {
    if (began && !app.reviewing) ended ??= document.timeline.currentTime;
    if (tick !== 10 || began) return;
    began = document.timeline.currentTime;
    app.send(Note);
    save = app.save();
  });
  app.resume();
  await expect.poll(() => ended && app.view.notes).toBe(1);
  // Ten ticks at a quarter of the speed take 667 ms, on the display's clock, which the pacer follows.
  expect(ended - began).toBeGreaterThan(550);
  await app.pause();
  expect(shown.filter((tick) => tick > 10 && tick < 19).length).toBeGreaterThan(0);
  expect((await decodeSave(await save)).clock.tick).toBeGreaterThanOrEqual(20);
  expect([messages, app.view.notes]).toEqual([Array.from({ length: app.view.tick }, (_, i) => i + 1), 1]);
});

test('a tap skips a review, and never reaches the game', async () => {
  const app = await recorded();
  const over = app.review({ from: 0, speed: 0.05, skipControls: ['KeyA'] });
  await expect.poll(() => app.view.tick).toBe(0);
  await keys('a');
  await app.step(1);
  await over;
  await app.step(1);
  expect(app.view).toMatchObject({ tick: 31, held: 20 });
});

test('a game rewinds for as long as a key is held', async () => {
  const app = await launch(
    walker((world) => world.input.justPressed('back') && rewind(world, { while: 'back', speed: 4 })),
  );
  await keys('{a>}');
  await app.step(40);
  await keys('{/a}{r>}');
  app.resume();
  await expect.poll(() => app.view.tick).toBe(0);
  await keys('{/r}');
  await expect.poll(() => app.view.tick).toBeGreaterThan(3);
  expect(app.view.held).toBe(0);
});
