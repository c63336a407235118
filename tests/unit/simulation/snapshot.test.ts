import fc from 'fast-check';
import { Transform, Velocity, component, data, event, not, resource, tag } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { smallSim } from '../ecs/small-world';
import { busyGame } from './busy-game';

const script = fc.array(fc.nat(7), { maxLength: 50, size: 'max' });
function play(sim, moves) {
  for (const move of moves) {
    if (move < 4) sim[move & 1 ? 'hold' : 'release'](move & 2 ? 'KeyA' : 'MouseLeft');
    if (move === 4) sim.movePointer({ x: sim.world.tick, y: 0 });
    sim.step();
  }
  return sim;
}

test('restoring a snapshot and going on equals never stopping', async () => {
  // The smaller world runs out of fresh ids, and so reuses them sooner.
  const capacities = fc.constantFrom(43, 200);
  const property = fc.asyncProperty(
    fc.nat(),
    capacities,
    script,
    script,
    script,
    async (seed, capacity, before, detour, after) => {
      const trace = [];
      const game = busyGame(trace, capacity);
      const finish = (sim) => {
        trace.length = 0;
        return [play(sim, after).hash(), ...trace];
      };
      const unbroken = finish(play(await simulate(game, { seed }), before));

      const sim = play(await simulate(game, { seed }), before);
      const [snapshot, hash] = [sim.snapshot(), sim.hash()];
      sim.world.random.next();
      expect(play(sim, detour).restore(snapshot).hash()).toBe(hash);
      expect(finish(sim)).toEqual(unbroken);
      const fresh = await simulate(game, { seed: 'another' });
      expect(finish(fresh.restore(structuredClone(snapshot)))).toEqual(unbroken);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

const Bag = component('Bag', { items: data([1]), weight: 0 });
const Rules = resource('Rules', { lives: 3 });
async function scene() {
  const sim = await smallSim({ setup: (world) => [world.spawn(Transform, Bag), world.spawn()] });
  return sim.step();
}

test('looking does not change the hash', async () => {
  const [watched, alone] = [await scene(), await scene()];
  const { world } = watched;
  world.query(tag('Unused'), not(Velocity));
  world.columns(component('Unseen', { a: 1 }));
  world.resource(Rules);
  world.events(event('Never'));
  world.timers.remaining(1);
  world.local(() => [world.input.wheel, world.screen, watched.snapshot(), watched.hash()]);
  expect(watched.step().hash()).toBe(alone.step().hash());
});

test('every kind of change gives another hash', async () => {
  const changes = [
    () => {},
    (world) => world.set(1, Transform, { x: 1e-30 }),
    (world) => world.set(1, Transform, { y: 1e-30 }),
    (world) => world.get(1, Bag).items.push(1),
    (world) => world.set(1, Bag, { items: ['1'] }),
    (world) => world.add(2, tag('Flag')),
    (world) => world.setParent(1, 2),
    (world) => world.despawn(world.spawn()),
    (world) => world.resource(Rules).lives--,
    (world) => world.random.next(),
    (world) => world.emit(event('Ping')),
    (world) => world.timers.after(1, event('Ping')),
    (world) => (world.timeScale = 2),
  ];
  const hashes = new Set();
  for (const change of changes) {
    const sim = await scene();
    change(sim.world);
    hashes.add(sim.hash());
  }
  expect(hashes.size).toBe(changes.length);
});

test('all NaNs hash alike', async () => {
  const hashWith = async (bits) => {
    const sim = await scene();
    new Uint32Array(sim.world.columns(Transform).x.buffer)[1] = bits;
    new Uint32Array(sim.world.columns(Bag).weight.buffer).set([bits, bits | 0x7ff00000], 2);
    return sim.hash();
  };
  expect(await hashWith(0x7fc00000)).toBe(await hashWith(0xffc00123));
});

test('a restore keeps columns and resources in place, and clears what came later', async () => {
  const sim = await scene();
  const [{ x }, rules, snapshot] = [sim.world.columns(Transform), sim.world.resource(Rules), sim.snapshot()];
  const later = sim.world.spawn(Transform({ x: 7 }));
  x[1] = rules.lives = 9;
  sim.restore(snapshot);
  expect([x[1], x[later], rules.lives, sim.world.isAlive(later)]).toEqual([0, 0, 3, false]);
});

test('a snapshot that does not fit is refused, and changes nothing', async () => {
  const sim = await scene();
  const [snapshot, hash] = [sim.snapshot(), sim.step().hash()];
  const foreign = { ...snapshot, components: { Bag: { ...snapshot.components.Bag, signature: 'Bag#0' } } };
  expect(() => sim.restore(JSON.parse(JSON.stringify(snapshot)))).toThrow('This is not a snapshot');
  expect(() => sim.restore(foreign)).toThrow('holds "Bag", which this game does not declare');
  expect(sim.hash()).toBe(hash);
  const tiny = await smallSim({ capacity: 1 });
  expect(() => tiny.restore(snapshot)).toThrow('uses 2 entity ids, but this world has 1');
});

test('state that a copy would spoil is refused with its place', async () => {
  const sim = await scene();
  sim.world.get(1, Bag).items.push(new (class Sword {})());
  expect(() => sim.snapshot()).toThrow(/Bag.*items.* is an instance of Sword/);
});
