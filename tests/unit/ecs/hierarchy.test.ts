import { Child, Lifetime, Transform, Velocity, childOf, worldPose } from 'tandem-engine';
import { expect, test } from 'vitest';
import { encodeSave } from '../../../src/formats/save-file';
import { exportState } from '../../../src/simulation/saves/export-state';
import { smallSim, smallWorld } from './small-world';

test('children are in spawn order, and follow reparenting', async () => {
  const world = await smallWorld();
  const [p, q, a, b, c] = [0, 0, 0, 0, 0].map(() => world.spawn());
  for (const child of [b, c, a]) world.setParent(child, p);
  expect(world.children(p)).toEqual([a, b, c]);
  world.setParent(c, q);
  world.remove(a, Child);
  expect([world.children(p), world.children(q), world.query(Child)]).toEqual([[b], [c], [b, c]]);
  expect([world.parent(a), world.parent(c)]).toEqual([null, q]);
  expect(() => world.add(a, Child)).toThrow('Use childOf(parent)');
});

test('a cycle or a dead parent is refused, and changes nothing', async () => {
  const sim = await smallSim();
  const { world } = sim;
  const [a, gone] = [world.spawn(), world.spawn()];
  const c = world.spawn(childOf(world.spawn(childOf(a))));
  world.despawn(gone);
  const hash = sim.hash();
  expect(() => world.setParent(a, c)).toThrow('its own ancestor');
  expect(() => world.setParent(c, c)).toThrow('its own ancestor');
  expect(() => world.setParent(c, gone)).toThrow('it was despawned');
  expect(sim.hash()).toBe(hash);
});

test('despawning takes the descendants and nothing else, however deep they go', async () => {
  const sim = await smallSim({ capacity: 20_010 });
  const { world } = sim;
  const root = world.spawn();
  const [sibling, top] = [world.spawn(childOf(root)), world.spawn(childOf(root))];
  let last = top;
  for (let i = 0; i < 20_000; i++) last = world.spawn(Transform({ x: 1 }), childOf(last));
  sim.restore(sim.snapshot());
  expect(worldPose(world, last).x).toBe(20_000);
  world.despawn(top);
  expect([world.query(), world.children(root)]).toEqual([[root, sibling], [sibling]]);
});

test("worldPose applies a parent's scale, then its turn, then its place", async () => {
  const world = await smallWorld();
  const parent = world.spawn(Transform({ x: 10, y: 20, z: 1, angle: Math.PI / 2, scaleX: 2, scaleY: -3 }));
  const child = world.spawn(Transform({ x: 1, y: 1, z: 2, angle: 0.5, scaleX: 2 }), childOf(parent));
  const [cos, sin] = [Math.cos(0.5), Math.sin(0.5)];
  const scales = {
    scaleX: 2 * Math.hypot(2 * cos, 3 * sin),
    scaleY: -Math.hypot(2 * sin, 3 * cos),
    scaleZ: 1,
  };
  const expected = { x: 13, y: 22, z: 3, angle: Math.PI / 2 - 0.5, ...scales };
  for (const [key, value] of Object.entries(worldPose(world, child)))
    expect(value).toBeCloseTo(expected[key], 5);
});

test('Velocity moves and spins, and Lifetime ends on the exact tick with the children', async () => {
  const sim = await smallSim();
  const { world } = sim;
  const e = world.spawn(Velocity({ x: 60, y: -120, z: 180, spin: 15 }), Lifetime({ seconds: 0.5 }));
  world.spawn(childOf(e));
  sim.step(29);
  expect(world.get(e, Transform)).toMatchObject({ x: 29, y: -58, z: 87, angle: 7.25 });
  expect(sim.step().world.entityCount).toBe(0);
});

test('a cycle is refused by add, by spawn, in a snapshot and in a save, and changes nothing', async () => {
  const sim = await smallSim();
  const { world } = sim;
  const top = world.spawn();
  const bottom = world.spawn(childOf(world.spawn(childOf(top))));
  expect(() => world.add(top, childOf(bottom))).toThrow('its own ancestor');
  expect(() => world.spawn(childOf(bottom + 1))).toThrow('its own ancestor');
  const before = sim.hash();

  const snapshot = sim.snapshot();
  snapshot.entities.parent[0] = bottom;
  expect(() => sim.restore(snapshot)).toThrow('entity 1 is its own ancestor');
  const file = await encodeSave(exportState(sim.simulation, snapshot));
  await expect(sim.load(file)).rejects.toThrow('its parents do not fit together');
  expect(sim.hash()).toBe(before);
});
