import { expect, it } from 'vitest';
import * as T from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import * as P from 'tandem-engine/3d/physics';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { verdicts } from '../../support/duel';
import { cube, sized } from './support';

const { Transform } = T;
const { BodyShape3D, Character3D, RigidBody3D } = P;
const Heard = T.resource('Heard3D', { starts: 0, ends: 0 });
const Seen = T.resource('Seen3D', { coins: 0 }, { side: 'local' });
const Coin = T.tag('Coin3D');

function build(world) {
  const level = world.spawn(BodyShape3D);
  world.spawn(T.childOf(level), D.Mesh({ geometry: 'ground' }));
  world.spawn(T.childOf(level), D.Mesh({ geometry: 'cone' }), Transform({ x: 4 }));
  world.spawn(
    Transform({ z: -4 }),
    BodyShape3D({
      heights: [
        [0, 1],
        [0.5, 0],
      ],
      width: 3,
      depth: 3,
    }),
  );
  world.spawn(
    Transform({ x: -2 }),
    RigidBody3D({ type: 'kinematic', spinY: 1 }),
    BodyShape3D(sized([3, 0.4, 3])),
  );
  world.spawn(Coin, Transform({ x: 1, y: 1 }), BodyShape3D({ ...sized([0.2, 2, 6]), sensor: true }));
  const bodies = ['box', 'sphere', 'cone', 'box', 'cylinder', 'box'].map((geometry, i) =>
    world.spawn(
      D.Mesh({ geometry }),
      Transform({ x: 2 + (i % 2), y: 0.5 + i, z: i / 9 }),
      RigidBody3D,
      BodyShape3D,
    ),
  );
  world.spawn(P.Joint3D({ type: 'rope', a: bodies[0], b: bodies[3], length: 3 }));
  for (const z of [0, 1]) {
    const hero = world.spawn(Transform({ x: -1, y: 0.3, z }), Character3D({ vx: 3 }));
    world.spawn(T.childOf(hero), Transform({ y: 1 }), BodyShape3D({ radius: 0.6, sensor: true }));
  }
}

function meddle(world) {
  const heard = world.resource(Heard);
  heard.starts += world.events(P.BodyContactStarted3D).length;
  heard.ends += world.events(P.BodyContactEnded3D).length;
  if (world.tick % 23 === 0) world.despawn(world.query(RigidBody3D).at(-1));
  if (world.tick % 17 === 0)
    world.spawn(
      Transform({ x: -6, y: 1 }),
      RigidBody3D({ vx: 60, continuous: true }),
      BodyShape3D(cube(0.2)),
    );
  // Direct writes, which nothing announces.
  const body = world.random.pick(world.query(RigidBody3D));
  const writes = [
    () => (world.columns(RigidBody3D).vy[body] += 1),
    () => (world.columns(RigidBody3D).lockRotation[body] ^= 1),
    () => (world.columns(Transform).y[body] += 0.1),
    () => (world.columns(BodyShape3D).offsetX[body] += 0.01),
    () => (world.columns(D.Mesh).geometry[body] = world.assets.code('sphere')),
    () => world.spawn(T.childOf(body), D.Mesh, Transform({ y: 0.3 })),
  ];
  if (world.tick % 2) world.random.pick(writes)();
  world.timeScale = world.tick % 40 > 36 ? 0 : 1;
}

const yard = ({ lift = 0, gravity = -10, ...more } = {}) =>
  T.defineGame({
    capacity: 128,
    plugins: [P.physics3D({ gravity: { y: gravity } })],
    assets: {
      ground: D.geometry(
        P.heightFieldGeometry({
          heights: [
            [lift, lift],
            [lift, lift],
          ],
          width: 30,
          depth: 30,
        }),
      ),
    },
    setup: build,
    systems: [meddle],
    ...more,
  });

it('gives the same hashes when it is restored in every tick, rolled back or loaded', async () => {
  const [plain, restored, loaded] = await Promise.all([0, 1, 2].map(() => simulate(yard(), { seed: 1 })));
  let save;
  for (let i = 0; i < 100; i++) {
    const snapshot = restored.snapshot();
    if (i % 10 === 0) restored.step(4);
    await restored.restore(snapshot);
    expect(restored.step().hash(), `tick ${i}`).toBe(plain.step().hash());
    if (i === 59) save = await plain.save();
  }
  expect(plain.world.resource(Heard).ends).toBeGreaterThan(10);
  await loaded.load(save);
  expect(loaded.step(40).hash()).toBe(plain.hash());
});

it('a save follows a patched level and a new gravity', async () => {
  const save = await (await simulate(yard())).step(5).save();
  const patched = await simulate(yard({ lift: -2, gravity: -20 }));
  await patched.load(save);
  const { world } = patched.step();
  expect(P.raycastBodies3D(world, { origin: [9, 5, 8], direction: [0, -1, 0] }).distance).toBeCloseTo(7, 3);
  expect(world.resource(P.Gravity3D).y).toBe(-20);
});

it('stays in step online under rollbacks, and the local part hears of contacts', async () => {
  const steer = (world) =>
    world.players.forEach(({ index, input }) =>
      world.set(world.query(Character3D)[index], Character3D, { vx: 3, vz: input.axis('move') }),
    );
  const taken = (world) => [...P.bodyContactsStarted3D(world, Character3D, Coin)].length;
  const watch = (world) => (world.resource(Seen).coins += taken(world));
  const tally = (world) => (world.resource(Heard).starts += taken(world));
  const game = yard({
    actions: { move: { gamepad: 'LeftY' } },
    players: { min: 2, max: 2 },
    systems: [steer, tally],
    local: { systems: [watch] },
  });
  const match = await simulateMatch(game, { roundTrip: 150, jitter: 20 });
  for (let i = 0; i < 30; i++) {
    for (const client of match.clients) client.gamepad('LeftY', i % 2 ? 0.4 : -0.4);
    await match.step(3);
  }
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
  // Each hero crosses the gate with its capsule and with its sensor.
  expect(match.world.resource(Heard).starts).toBe(4);
  for (const { net, local } of match.clients) {
    expect(net.rollbacks).toBeGreaterThan(10);
    // A wrong prediction may add a contact that never was.
    expect(local.resource(Seen).coins).toBeOneOf([4, 5]);
    expect(local.get(local.query(Character3D)[0], Transform).x).toBeGreaterThan(1);
  }
});
