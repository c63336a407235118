import { Transform, childOf, component, onAdded, onRemoved, tag } from 'tandem-engine';
import { expect, test, vi } from 'vitest';
import { smallSim, smallWorld } from './small-world';

const Health = component('Health', { points: 3 });
const Weak = tag('Weak');

test('an added hook runs once, with everything from the same call in place', async () => {
  const seen = [];
  const world = await smallWorld({ hooks: [onAdded(Health, (w, e) => seen.push(w.get(e, Transform).x))] });
  const e = world.spawn(Health, Transform({ x: 5 }));
  world.add(e, Health({ points: 1 }));
  expect(() => world.add(world.spawn(Transform({ x: 6 })), Health, 'nonsense')).toThrow('Cannot add');
  expect([seen, world.query(Health)]).toEqual([[5], [e]]);
});

test('removed hooks can read the whole family, parents first', async () => {
  const seen = [];
  const note = (world, e) => seen.push([world.get(e, Health).points, world.entityCount]);
  const world = await smallWorld({ hooks: [onRemoved(Health, note)] });
  const parent = world.spawn(Health({ points: 1 }));
  world.spawn(Health({ points: 2 }), childOf(parent));
  world.despawn(parent);
  world.despawn(parent);
  expect(seen).toEqual([
    [1, 2],
    [2, 2],
  ]);
});

const REACTIONS = {
  'despawns its entity': (world, e) => world.despawn(e),
  'despawns the parent': (world, e) => world.despawn(world.parent(e)),
  'removes its component': (world, e) => world.remove(e, Health),
  'spawns another entity': (world) => world.spawn(Health),
};
test.each(Object.keys(REACTIONS))('each removed hook runs once when one %s', async (reaction) => {
  for (const cause of ['remove', 'despawn']) {
    const hooks = [vi.fn(), vi.fn(REACTIONS[reaction]), vi.fn()];
    const world = await smallWorld({ hooks: hooks.map((hook) => onRemoved(Health, hook)) });
    const e = world.spawn(Health, childOf(world.spawn()));
    world[cause](e, Health);
    expect(hooks.map((hook) => hook.mock.calls.length)).toEqual([1, 1, 1]);
    expect(world.has(e, Health)).toBe(false);
    expect(world.query()).toHaveLength(world.entityCount);
  }
});

test('added hooks can spawn, add and despawn', async () => {
  const split = (world, e) => {
    const { points } = world.get(e, Health);
    if (!points) return world.despawn(e);
    world.spawn(Health({ points: points - 1 }), childOf(e));
    world.add(e, Weak);
  };
  const weakened = vi.fn();
  const world = await smallWorld({ hooks: [onAdded(Health, split), onAdded(Weak, weakened)] });
  world.spawn(Health);
  expect([world.entityCount, weakened.mock.calls.length]).toEqual([3, 3]);
});

test('added and removed hooks stay paired when a hook adds to a dying entity', async () => {
  let weak = 0;
  const world = await smallWorld({
    hooks: [
      onAdded(Weak, () => weak++),
      onRemoved(Weak, () => weak--),
      onRemoved(Health, (w, e) => w.add(e, Weak)),
    ],
  });
  world.remove(world.spawn(Health), Health);
  world.despawn(world.spawn(Health));
  expect([weak, world.query(Weak).length]).toEqual([1, 1]);
});

test('a restore runs no hook', async () => {
  const hook = vi.fn();
  const sim = await smallSim({ hooks: [onAdded(Health, hook), onRemoved(Health, hook)] });
  const empty = sim.snapshot();
  sim.world.spawn(Health);
  const full = sim.snapshot();
  sim.restore(empty).restore(full);
  expect(hook).toHaveBeenCalledTimes(1);
});
