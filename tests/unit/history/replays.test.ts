import fc from 'fast-check';
import {
  LoopingSound,
  Sprite,
  Transform,
  TravelRequest,
  Velocity,
  component,
  data,
  defineGame,
  event,
  pixels,
  resource,
  review,
  rewind,
  sound,
} from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import pong from '../../../sandbox/pong/game';
import { encodeReplay } from '../../../src/formats/replay-file';
import { Keyframes } from '../../../src/simulation/history/keyframes';
import { connect } from '../page/rig';
import { busyGame } from '../simulation/busy-game';

const dot = (red = 0, options = {}) =>
  pixels({ width: 1, height: 1, data: new Uint8Array([red, 0, 0, 0]) }, options);
const Count = resource('Count', { held: 0 });
const counting = (more) =>
  defineGame({
    capacity: 8,
    actions: { go: ['KeyA'] },
    ...more,
    systems: [(world) => (world.resource(Count).held += +world.input.isDown('go')), ...(more?.systems ?? [])],
  });

test('any mix of playing, seeking and branching leaves a replay of the surviving branch', async () => {
  const moves = fc.array(fc.tuple(fc.nat(5), fc.nat(70)), { maxLength: 14 });
  const property = fc.asyncProperty(fc.nat(), fc.boolean(), moves, async (seed, history, moves) => {
    const game = { ...busyGame([], 60), history };
    const sim = await simulate(game, { seed });
    const hashes = [sim.hash()];
    for (const [move, amount] of moves) {
      if (move < 2) {
        const tick = amount % hashes.length;
        expect((await sim.seek(tick)).hash()).toBe(hashes[tick]);
        continue;
      }
      sim[move & 1 ? 'hold' : 'release'](move < 4 ? 'KeyA' : 'MouseLeft');
      hashes.length = sim.world.tick + 1;
      for (let i = 0; i <= amount; i++) hashes.push(sim.step().hash());
    }
    const again = await simulate(game, { replay: await sim.saveReplay() });
    expect([(await again.play()).hash(), sim.divergence]).toEqual([hashes.at(-1), undefined]);
    expect((await again.seek(hashes.length >> 1)).hash()).toBe(hashes[hashes.length >> 1]);
  });
  await fc.assert(property, { numRuns: 12 });
});

test('a branch goes on with the keys that are held now', async () => {
  const sim = (await simulate(counting())).hold('KeyA').step(10).release('KeyA').step(10);
  await (await sim.seek(15)).seek(5);
  expect(sim.step(3).world.resource(Count).held).toBe(5);
  await sim.hold('KeyA').step().seek(7);
  expect([sim.step(2).world.resource(Count).held, sim.range]).toEqual([7, { start: 0, end: 9 }]);
  await expect(sim.seek(10)).rejects.toThrow('Give a tick from 0 to 9');
});

test('steps follow a replay until the test gives input', async () => {
  const replay = await (await simulate(counting())).step(5).hold('KeyA').step(20).saveReplay();
  const sim = await simulate(counting(), { replay });
  expect(sim.step(10).world.resource(Count).held).toBe(5);
  expect([sim.release('KeyA').step(5).world.resource(Count).held, sim.range.end]).toEqual([5, 15]);
});

test('seeking fires no sound or message again, and leaves music and the view right', async () => {
  const Ping = event('Ping');
  const beat = (world) => {
    world.playSound('beep');
    world.send(Ping);
    if (world.tick === 10) world.spawn(LoopingSound({ sound: 'beep' }));
  };
  const game = counting({
    assets: { beep: sound(new Uint8Array(4)) },
    systems: [beat],
    view: (world) => world.tick,
  });
  const sim = (await simulate(game)).step(20);
  const seen = () => [sim.sounds.length, sim.messages(Ping).length, sim.loops.length, sim.view];
  await sim.seek(5);
  expect(seen()).toEqual([20, 20, 0, 5]);
  await sim.seek(15);
  expect(seen()).toEqual([20, 20, 1, 15]);
});

test('a replay from other code opens, and says between which ticks and where it diverges', async () => {
  const make = (drift, red) =>
    counting({
      assets: { dot: dot(red) },
      setup: (world) => world.spawn(Transform),
      systems: [(world) => world.tick === 250 && world.set(1, Transform, { x: drift })],
    });
  const sim = await simulate(make(2, 9), {
    replay: await (await simulate(make(1, 0))).step(600).saveReplay(),
  });
  expect(sim.changes).toEqual(['the asset "dot"']);
  await expect(sim.play()).rejects.toThrow(
    /diverged between ticks 240 and 480, in the component Transform\. .*"dot"/,
  );
  expect([sim.world.tick, (await sim.play({ verify: false })).world.tick]).toEqual([480, 600]);
});

test('a difference after the last periodic hash, or in setup, is found too', async () => {
  const make = (at) =>
    counting({
      setup: (world) => at || world.random.next(),
      systems: [(world) => world.tick === at && world.spawn()],
    });
  const replay = await (await simulate(make(99))).step(10).saveReplay();
  await expect((await simulate(make(9), { replay })).play()).rejects.toThrow(
    "between ticks 0 and 10, in the world's entities",
  );
  await expect((await simulate(make(0), { replay })).play()).rejects.toThrow(
    "at tick 0, in the world's random",
  );
});

test('a new field, asset, action or parameter that changes no behaviour is no divergence', async () => {
  const make = (Part, more) =>
    counting({ ...more, setup: (world) => world.spawn(Part({ b: 2 }), Sprite({ image: 'z' })) });
  const old = make(component('Part', { a: 1, b: 0 }), { assets: { z: dot() }, params: { gone: 1 } });
  const replay = await (await simulate(old)).hold('KeyA').step(130).saveReplay();
  const more = { assets: { a: dot(), z: dot() }, actions: { also: ['KeyA'], go: ['KeyA'] } };
  const sim = await (await simulate(make(component('Part', { c: 5, b: 0, a: 1 }), more), { replay })).play();
  expect([sim.world.resource(Count).held, sim.changes]).toEqual([130, ['the actions']]);
});

test('a replay ends with the tick that threw, and seeking goes back from the error', async () => {
  const game = counting({ systems: [(world) => world.resource(Count).held === 4 && null.boom] });
  const sim = (await simulate(game)).step(10).hold('KeyA');
  expect(() => sim.step(10)).toThrow('threw at tick 14');
  await expect((await simulate(game, { replay: await sim.saveReplay() })).play()).rejects.toThrow(
    'threw at tick 14',
  );
  expect((await sim.seek(13)).world.resource(Count).held).toBe(3);
});

test('state that is not plain data does not stop a game that only records', async () => {
  const Junk = resource('Junk', { list: data([]) });
  const sim = await simulate(counting({ setup: (world) => world.resource(Junk).list.push(new Date()) }));
  expect(sim.step(250).world.tick).toBe(250);
});

test('keyframes keep to their budget, closest together near the present', () => {
  const keyframes = new Keyframes(200_000);
  for (let tick = 30; tick <= 30_000; tick += 30)
    keyframes.add({ clock: { tick }, bulk: new Uint8Array(9000) });
  const { ticks, bytes } = keyframes;
  expect(bytes).toBeLessThanOrEqual(200_000);
  expect(ticks.length).toBe(21);
  expect(30_000 - ticks.at(-2)).toBeLessThanOrEqual(60);
  expect(ticks[0]).toBeLessThan(20_000);
  expect(keyframes.add({ clock: { tick: 1 }, bulk: new Uint8Array(300_000) })).toBe(false);
});

test('a game asks its page for time travel by a message', async () => {
  const sim = (await simulate(counting())).step(90);
  review(sim.world, { from: 30, speed: 0.5, skip: 'go' });
  rewind(sim.world, { seconds: 1 });
  expect(sim.messages(TravelRequest)).toEqual([
    { type: 'review', from: 30, to: 90, speed: 0.5, skipControls: ['KeyA'] },
    { type: 'seek', tick: 30 },
  ]);
  expect(() => review(sim.world, { from: 91 })).toThrow('ticks 91 to 90');
  expect(() => rewind(sim.world, { while: 'og' })).toThrow('no action named "og"');
});

test('a minute of keyboard pong replays to the same hash, at a tenth of 50 kB beyond its header', async () => {
  const sim = (await simulate(pong)).press('Enter').step();
  const header = (await sim.saveReplay()).length;
  for (let i = 0; sim.world.tick < 3600; i++) {
    const key = i % 3 ? 'KeyW' : 'KeyS';
    sim
      .hold(key)
      .type(key[3])
      .step(5 + ((i * 7) % 23))
      .release(key)
      .step(1 + ((i * 5) % 11));
  }
  const replay = await sim.saveReplay();
  expect(replay.length - header).toBeLessThan(4800);
  expect((await (await simulate(pong, { replay })).play()).hash()).toBe(sim.hash());
});

test('keyframes that reuse the memory of dropped ones still give the right states', async () => {
  const setup = (world) => Array.from({ length: 4000 }, (_, i) => world.spawn(Transform, Velocity({ x: i })));
  const sim = await simulate(defineGame({ capacity: 4000, history: { megabytes: 1 }, setup }));
  // A clock that stands still makes keyframes free, so that one is taken whenever it may be.
  sim.timeline.now = () => 0;
  const hashes = [sim.hash(), ...Array.from({ length: 12 }, () => sim.step(30).hash())];
  const { ticks, bytes } = sim.timeline.keyframes;
  expect([ticks.length > 1 && ticks.length < 6, bytes <= 1e6]).toEqual([true, true]);
  for (const tick of ticks) expect((await sim.seek(tick)).hash()).toBe(hashes[tick / 30]);
});

test('a log that has grown too long begins again from the present, and still plays', async () => {
  const { server, input, advance } = await connect(counting());
  input.push({ type: 'key', code: 'KeyA', down: true });
  expect((await advance(3)).recording).toBeUndefined();
  server.recorder.words = Infinity;
  expect((await advance(2)).recording).toMatchObject({ start: 5, events: [] });
  await advance(4);
  const sim = await simulate(counting(), { replay: await encodeReplay(server.recorder.recording) });
  expect((await sim.play()).world.resource(Count).held).toBe(9);
});
