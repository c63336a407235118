import { defineGame } from 'tandem-engine';
import { externalState } from 'tandem-engine/extend';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

/** Stands for a library, whose state no snapshot can see. */
class Counter {
  #count = 0;
  add = (more) => (this.#count += more);
}

function counting(more = {}) {
  const calls = [];
  const noting =
    (name, run) =>
    (...args) => (calls.push(name), run(...args));
  const Count = externalState(
    'Count',
    { count: 0 },
    {
      create: noting('create', () => new Counter()),
      save: noting('save', (counter) => ({ count: counter.add(0) })),
      restore: noting('restore', (counter, { count }) => counter.add(count - counter.add(0))),
      free: noting('free', () => {}),
      ...more,
    },
  );
  const game = defineGame({
    actions: { count: ['KeyA'] },
    systems: [(world) => world.input.isDown('count') && world.state(Count).add(1)],
  });
  return { calls, game, Count, read: ({ world }) => world.peekState(Count).add(0) };
}

test('external state goes through restores, saves, replays and seeks', async () => {
  const { game, read } = counting();
  const sim = await simulate(game);
  const start = sim.snapshot();
  const [snapshot, save] = [sim.hold('KeyA').step(5).snapshot(), await sim.save()];
  const replay = await simulate(game, { replay: await sim.step(5).saveReplay() });
  expect(read(await replay.play())).toBe(10);
  expect(read(await replay.seek(3))).toBe(3);
  expect(read(sim.restore(snapshot))).toBe(5);
  expect(read(sim.restore(start))).toBe(0);
  expect(read(await sim.load(save))).toBe(5);
  await checkDeterminism(game, { ticks: 10, play: (sim) => sim.hold('KeyA') });
});

test('its handlers run only when they are needed', async () => {
  const { game, calls, read } = counting();
  const sim = await simulate({ ...game, history: false });
  sim.step(5).hash();
  expect(calls).toEqual([]);
  sim.hold('KeyA').step().release('KeyA').step();
  calls.length = 0;
  const snapshot = sim.snapshot();
  read(sim);
  sim.step(5).hash();
  sim.restore(snapshot).restore(snapshot).step();
  expect(calls).toEqual(['save']);
  read(sim);
  expect(calls).toEqual(['save', 'restore']);
});

test('a look at it changes no hash, and a change does', async () => {
  const { game, Count } = counting();
  const sim = await simulate(game);
  const hash = sim.hash();
  sim.world.state(Count);
  expect(sim.hash()).toBe(hash);
  sim.world.state(Count).add(1);
  expect(sim.hash()).not.toBe(hash);
});

test('a `hash` handler stands in for the saved fields', async () => {
  const { game, Count } = counting({ hash: (counter) => counter.add(0) % 2 });
  const sim = await simulate(game);
  const hashes = [1, 1, 1].map((more) => (sim.world.state(Count).add(more), sim.hash()));
  expect([hashes[0] === hashes[1], hashes[0] === hashes[2]]).toEqual([false, true]);
});

test("a state that has come to equal its fields' defaults is not taken for a new one", async () => {
  function create() {
    const counter = new Counter();
    counter.add(3);
    return counter;
  }
  const { game, Count, read } = counting({ create });
  const sim = await simulate(game);
  const [start, hash] = [sim.snapshot(), sim.hash()];
  sim.world.state(Count).add(-3);
  expect(sim.hash()).not.toBe(hash);
  expect(read(await sim.load(await sim.save()))).toBe(0);
  sim.world.state(Count).add(3);
  expect(sim.hash()).toBe(hash);
  expect(read(sim.restore(start))).toBe(3);
});
