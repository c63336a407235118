import { Collider, Polygon, Rectangle, Static, Transform, Velocity, collisions } from 'tandem-engine';
import { setWorldPosition } from 'tandem-engine/3d';
import { BodyShape, RigidBody, physics } from 'tandem-engine/physics';
import { expect, it } from 'vitest';
import { connect } from './rig';

const MOVERS = {
  'a collision': {
    parts: [Collider({ radius: 1, response: 'bounce' })],
    plugins: [collisions()],
    systems: [
      (world) =>
        world.tick === 1 && world.spawn(Transform({ x: -3 }), Velocity({ x: 120 }), Collider({ radius: 1 })),
    ],
  },
  physics: { parts: [RigidBody({ vx: 60 }), BodyShape({ radius: 1 })], plugins: [physics()] },
  setWorldPosition: {
    parts: [],
    systems: [(world) => setWorldPosition(world, world.single(Static), [world.tick, 0, 0])],
  },
};

it.each(Object.keys(MOVERS))('a static entity is drawn where %s has moved it', async (name) => {
  const { parts, ...game } = MOVERS[name];
  const { server, advance } = await connect({
    ...game,
    setup: (world) => void world.spawn(Rectangle(), Static, ...parts),
  });
  await advance(0);
  const { cameras, segmentPatches } = (await advance(2)).frame.picture;
  const { words } = segmentPatches.find(({ segment }) => segment === cameras[0].spans[0].segments[0]);
  const { world } = server.simulation;
  const { x } = world.get(world.single(Static), Transform);
  expect(x).toBeGreaterThan(0);
  expect(new Float32Array(words.buffer, words.byteOffset)[0]).toBe(x);
});

it.each([1, 5])('a write to a column shows within half a second, at %i ticks a frame', async (ticks) => {
  const { server, advance } = await connect({
    capacity: 5000,
    setup(world) {
      for (let i = 0; i < 5000; i++) world.spawn(Rectangle(), Static);
    },
  });
  await advance(1);
  const { world } = server.simulation;
  // Until the first of these writes, nobody has had the columns.
  expect(world.table(Transform).isExposed).toBe(false);
  for (const entity of [77, 5000, 1, 2500]) {
    const x = entity / 64;
    world.columns(Transform).x[entity] = x;
    const sent = [];
    for (let tick = 0; tick < 25; tick += ticks) {
      for (const { words } of (await advance(ticks)).frame.picture.segmentPatches) {
        sent.push(new Float32Array(words.buffer, words.byteOffset, words.length).includes(x));
      }
    }
    expect(sent).toContain(true);
  }
});

it("so does a change to a polygon's points in place", async () => {
  const { server, advance } = await connect({
    setup: (world) =>
      void world.spawn(
        Polygon({
          points: [
            [0, 0],
            [9, 0],
            [0, 9],
          ],
        }),
        Static,
      ),
  });
  await advance(1);
  const { world } = server.simulation;
  const packed = async () =>
    (await advance(24)).frame.picture.segmentPatches.map(({ words }) => words.join());
  const before = await packed();
  expect(await packed()).toEqual(before);
  world.get(world.single(Static), Polygon).points[1][0] = 90;
  expect(await packed()).not.toEqual(before);
});
