import { describe, expect, it } from 'vitest';
import { Transform, Velocity, childOf, tag } from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import * as P from 'tandem-engine/3d/physics';
import { armFile } from '../../fixtures/formats/every-plugin/spatial';
import { cube, expectNear, sized, stage } from './support';

const { BodyShape3D, RigidBody3D, Joint3D } = P;
const down = (x, z) => ({ origin: [x, 20, z], direction: [0, -1, 0] });
const PYRAMID = [
  [-1, 0, -1],
  [1, 0, -1],
  [1, 0, 1],
  [-1, 0, 1],
  [0, 3, 0],
];
const HILLS = {
  heights: [
    [0, 1, 0.5, 2],
    [1, 3, 0, 1],
    [0.2, 0, 2, 0],
  ],
  width: 12,
  depth: 6,
};
const FLAT = { heights: Array(9).fill(Array(9).fill(0)), width: 16, depth: 16 };

describe('shapes', () => {
  it.each([
    ['box', sized([1, 2, 3]), 1, 6],
    ['sphere', { radius: 0.5 }, 0.5, Math.PI / 6],
    ['capsule', { radius: 0.5, height: 3 }, 1.5, Math.PI / 6 + Math.PI / 2],
    ['cylinder', { shape: 'cylinder', radius: 1, height: 2 }, 1, 2 * Math.PI],
    ['hull', { points: PYRAMID }, 0, 4],
  ])('a %s rests on the floor, and weighs its volume times its density', async (_, shape, height, volume) => {
    const { sim, world, floor, solid, at } = await stage();
    floor();
    const body = solid([0, 2, 0], { ...shape, density: 2 }, RigidBody3D({ lockRotation: true }));
    sim.step(70);
    expectNear(at(body), [0, height, 0], 0.01);
    expect(P.massOf3D(world, body)).toBeCloseTo(volume * 2, 3);
  });

  it('are fitted to meshes that have no sizes, and follow their scale', async () => {
    const { sim, world, at } = await stage();
    world.spawn(D.Mesh({ geometry: 'plane' }), Transform({ scaleX: 40, scaleZ: 40 }), BodyShape3D);
    const drop = (geometry, x, scale = {}) =>
      world.spawn(D.Mesh({ geometry }), Transform({ x, y: 2, ...scale }), RigidBody3D, BodyShape3D);
    const bodies = [
      drop('box', -4, { scaleX: -2, scaleY: 0.5 }),
      drop('sphere', 0),
      drop('cone', 4),
      drop('plane', 8),
    ];
    sim.step(70);
    expectNear(
      bodies.map((e) => at(e)[1]),
      [0.25, 0.5, 0.5, 0],
      0.01,
    );
    expectNear(
      bodies.slice(0, 2).map((e) => P.massOf3D(world, e)),
      [1, Math.PI / 6],
    );
    expect(P.massOf3D(world, bodies[2])).toBeCloseTo(Math.PI / 12, 2);
    world.set(bodies[1], Transform, { scaleX: 2, scaleY: 2, scaleZ: 2 });
    sim.step();
    expect(P.massOf3D(world, bodies[1])).toBeCloseTo((Math.PI * 4) / 3, 3);
  });

  it('takes a level from the meshes under it, less those that are passable or have a shape', async () => {
    const { sim, world } = await stage();
    const level = world.spawn(
      Transform({ x: 1, scaleX: -2 }),
      D.Orientation(D.euler({ yaw: 0.3 })),
      BodyShape3D,
    );
    const part = (geometry, x, ...more) =>
      world.spawn(childOf(level), D.Mesh({ geometry }), Transform({ x, y: x }), ...more);
    const [cone, torus] = [part('cone', 0), part('torus', 2), part('box', 4, D.Passable)];
    const own = part('box', 6, BodyShape3D);
    const compare = () => {
      sim.step();
      const met = new Set();
      for (let along = -2; along < 14; along += 0.37) {
        const ray = down(1 - along * Math.cos(0.3), along * Math.sin(0.3) + 0.01);
        const [hit, drawn] = [
          P.raycastBodies3D(world, ray),
          D.raycastMeshes(world, ray, { ignore: D.Passable }),
        ];
        expect(hit?.entity).toBe(drawn ? (drawn.entity === own ? own : level) : undefined);
        if (hit) expectNear([...hit.point, ...hit.normal], [...drawn.point, ...drawn.normal], 1e-3);
        if (hit) met.add(drawn.entity);
      }
      return met;
    };
    expect(compare()).toEqual(new Set([cone, torus, own]));
    world.despawn(cone);
    world.set(torus, Transform, { y: 5 });
    expect(compare()).toEqual(new Set([torus, own]));
    world.despawn(torus);
    expect(compare()).toEqual(new Set([own]));
  });

  it('takes a mesh from a spawned model', async () => {
    const { sim, world } = await stage({}, { assets: { arm: D.model(armFile()) } });
    const arm = D.spawnModel(world, 'arm', BodyShape3D({ shape: 'mesh' }), Transform({ x: 5 }));
    sim.step();
    expect(P.bodyShapesAt3D(world, { center: [5, 0, 0], radius: 2 })).toEqual([arm]);
    expect(P.bodyShapesAt3D(world, { center: [-5, 0, 0], radius: 2 })).toEqual([]);
  });

  it.each([1, -1])(
    'a height field at a scale of %i is the surface that heightFieldGeometry draws',
    async (scaleX) => {
      const { sim, world } = await stage({}, { assets: { hills: D.geometry(P.heightFieldGeometry(HILLS)) } });
      const land = world.spawn(
        D.Mesh({ geometry: 'hills' }),
        BodyShape3D(HILLS),
        Transform({ y: 1, scaleX, scaleY: 2 }),
      );
      sim.step();
      expect(P.raycastBodies3D(world, down(-2.001 * scaleX, 0.001)).point[1]).toBeCloseTo(7, 1);
      for (let i = 0; i < 40; i++) {
        const ray = down(world.random.range(-6, 6), world.random.range(-3, 3));
        expectNear(P.raycastBodies3D(world, ray).point, D.raycastMeshes(world, ray).point, 1e-3);
      }
      world.get(land, BodyShape3D).heights[1][1] = 0;
      sim.step();
      expect(P.raycastBodies3D(world, down(-2.001 * scaleX, 0.001)).point[1]).toBeCloseTo(1, 1);
      expect(P.bodyShapesAt3D(world, { center: [-2 * scaleX, 1, 0], radius: 0.5 })).toEqual([land]);
    },
  );

  it.each(['mesh', 'heightField'])('a crate slides over the edges within a flat %s', async (shape) => {
    const { sim, solid, crate, at } = await stage(
      {},
      { assets: { flat: D.geometry(P.heightFieldGeometry(FLAT)) } },
    );
    solid([0, 0, 0], shape === 'mesh' ? { shape } : FLAT, D.Mesh({ geometry: 'flat' }));
    const box = crate([-6, 0.5, 0.3], { vx: 10 }, { friction: 0 });
    sim.step(60);
    expectNear(at(box), [4, 0.5, 0.3], 0.03);
  });

  it('takes hulls that are flat or a line, and shapes that are scaled to nothing', async () => {
    const { sim, world, floor, solid, at } = await stage();
    floor();
    const sheet = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 0.3, 1],
      [0, 0.3, 1],
    ];
    const rod = [0, 1, 2, 3].map((i) => [i / 4, i / 9, i / 5]);
    const bodies = [sheet, rod].map((points, i) => solid([i * 3, 0.2, 0], { points }, RigidBody3D));
    for (const shape of [{}, { shape: 'hull' }, { shape: 'sphere' }, HILLS])
      world.spawn(
        D.Mesh({ geometry: 'cone' }),
        Transform({ x: -5, scaleX: 0, scaleY: 0, scaleZ: 0 }),
        BodyShape3D(shape),
      );
    sim.step(60);
    expect(at(bodies[0])[1]).toBeCloseTo(0, 1);
    expect(at(bodies[1]).every(Number.isFinite)).toBe(true);
  });

  it('children make a compound body, and a body under a turned parent falls in the world', async () => {
    const { sim, world, floor, solid, at } = await stage();
    floor();
    const parent = world.spawn(
      Transform({ y: 3, scaleX: 2, scaleY: 2, scaleZ: 2 }),
      D.Orientation(D.euler({ yaw: 1 })),
    );
    const body = world.spawn(childOf(parent), RigidBody3D);
    const [leg] = [-1, 1].map((x) => solid([x, -0.5, 0], cube(0.5), childOf(body)));
    sim.step(80);
    expectNear(at(leg), [-2 * Math.cos(1), 0.5, 2 * Math.sin(1)], 0.02);
    expect(P.massOf3D(world, body)).toBeCloseTo(2, 4);
    expect(P.raycastBodies3D(world, down(at(leg)[0], at(leg)[2]))).toMatchObject({ entity: leg, body });
  });

  it.each([
    [[BodyShape3D({ width: 1, height: 1 })], /is a box, which needs a `width`, a `height` and a `depth`/],
    [[BodyShape3D({ shape: 'mesh' }), D.Mesh, RigidBody3D], /is a mesh, which has no inside.*'hull'/],
    [[BodyShape3D({ width: 1 }), P.Character3D], /always a capsule/],
    [[P.Character3D, RigidBody3D], /both a Character3D and a RigidBody3D/],
    [[RigidBody3D, Velocity], /Set RigidBody3D's vx, vy and vz/],
  ])('names the remedy for a mistake: %#', async (parts, message) => {
    const { sim, world } = await stage();
    world.spawn(...parts);
    expect(() => sim.step()).toThrow(message);
  });
});

describe('bodies', () => {
  it('take impulses, forces and torques in kilograms and metres', async () => {
    const { sim, world, crate } = await stage({ gravity: {} });
    const [struck, pushed, turned, clipped] = [0, 5, 10, 15].map((x) => crate([x, 0, 0], {}, { density: 2 }));
    P.applyImpulse3D(world, struck, { z: 6 });
    P.applyForce3D(world, pushed, { y: 120 });
    P.applyImpulse3D(world, turned, { torque: [0, 1, 0] });
    P.applyImpulse3D(world, clipped, { z: 1, at: [15.5, 0, 0] });
    sim.step();
    const of = (e) => world.get(e, RigidBody3D);
    expectNear([of(struck).vz, of(pushed).vy, of(turned).spinY, of(clipped).spinY], [3, 1, 3, -1.5], 1e-3);
    sim.step(29);
    expectNear(D.forward(world, turned), [-Math.sin(1.5), 0, -Math.cos(1.5)], 0.01);
  });

  it('wake when they are given a speed, and a body that may not sleep never does', async () => {
    const { sim, world, crate, at } = await stage({ gravity: {} });
    const [sleepy, awake] = [true, false].map((canSleep, z) => crate([0, 0, z * 3], { canSleep, vx: 0.01 }));
    sim.step(200);
    expectNear(
      [sleepy, awake].map((e) => world.get(e, RigidBody3D).vx),
      [0, 0.01],
    );
    world.columns(RigidBody3D).vy[sleepy] = 6;
    sim.step(10);
    expect(at(sleepy)[1]).toBeCloseTo(1, 3);
  });

  it('a kinematic platform carries a crate, and a teleport leaves it behind', async () => {
    const { sim, world, crate, at } = await stage();
    const platform = crate([0, -0.5, 0], { type: 'kinematic', vz: 1 }, sized([4, 1, 4]));
    const box = crate([0, 0.5, 0]);
    sim.step(60);
    expectNear([at(platform)[2], at(box)[2]], [1, 0.9], 0.03);
    world.teleport(platform, { x: 1 });
    sim.step(5);
    expect(at(box)[0]).toBeCloseTo(0, 2);
  });

  it('a fast ball stops at thin scenery, and a continuous one at a thin body', async () => {
    const { sim, solid, crate, at } = await stage({ gravity: {} });
    solid([10, 0, 0], sized([0.05, 2, 2]));
    crate([10, 5, 0], {}, { ...sized([0.05, 2, 2]), density: 1e4 });
    const balls = [false, true].map((continuous, i) =>
      solid([0, i * 5, 0], { radius: 0.05 }, RigidBody3D({ vx: 170, continuous })),
    );
    sim.step(10);
    for (const ball of balls) expect(at(ball)[0]).toBeLessThan(10.1);
  });

  it('leaves out a body with a NaN until it is sound, and passes layers that do not agree', async () => {
    const { sim, world, floor, crate, at } = await stage();
    floor({ hits: 'default' });
    const [odd, ghost] = [crate([0, 2, 0]), crate([3, 0.5, 0], {}, { layer: 'ghost' })];
    sim.step();
    world.columns(D.Orientation).x[odd] = NaN;
    sim.step(20);
    expect(at(odd)[1]).toBeCloseTo(2, 1);
    world.columns(D.Orientation).x[odd] = 0;
    sim.step(60);
    expect(at(odd)[1]).toBeCloseTo(0.5, 1);
    expect(at(ghost)[1]).toBeLessThan(-5);
  });
});

describe('contacts', () => {
  const Coin = tag('Coin');

  it('tells of a landing once, with its point, normal and impulse, and of its end', async () => {
    const { sim, world, floor, solid } = await stage();
    const ground = floor();
    const ball = solid([2, 1.75, 3], { radius: 0.5 }, RigidBody3D, Coin);
    const heard = Array.from(
      { length: 60 },
      () => (sim.step(), [...P.bodyContactsStarted3D(world, Coin)]),
    ).flat();
    expect(heard).toMatchObject([{ entity: ball, other: ground }]);
    expectNear([...heard[0].point, ...heard[0].normal], [2, 0, 3, 0, 1, 0], 0.05);
    expect(heard[0].impulse / (Math.PI / 6)).toBeGreaterThan(4);
    expect(heard[0].impulse / (Math.PI / 6)).toBeLessThan(6);
    expectNear(P.bodyContactsOf3D(world, ground)[0].normal, [0, -1, 0], 1e-3);
    world.despawn(ball);
    sim.step();
    expect([...P.bodyContactsEnded3D(world, Coin)]).toEqual([{ entity: ball, other: ground }]);
  });

  it.each([2, 170])('a sensor notices a body and a character at %i m/s, once each', async (vx) => {
    const { sim, world, floor, solid, hero } = await stage();
    floor(sized([2000, 1, 10]));
    const gate = solid([1.5, 1, 0], { ...sized([0.1, 4, 8]), sensor: true });
    const movers = [
      solid([0, 1, 2], { radius: 0.1 }, RigidBody3D({ vx, gravityScale: 0 })),
      hero([0, 0, 0], { vx }),
    ];
    const [starts, ends] = [[], []];
    for (let i = 0; i < 70; i++) {
      sim.step();
      starts.push(...[...P.bodyContactsStarted3D(world, gate)].map(({ other }) => other));
      ends.push(...[...P.bodyContactsEnded3D(world, gate)].map(({ other }) => other));
    }
    expect([starts.sort(), ends.sort()]).toEqual([movers, movers]);
  });

  it('a sensor that a character carries turns with it, and feels a height field', async () => {
    const { sim, world, solid, hero } = await stage();
    const land = solid([0, 0, 0], FLAT);
    const knight = hero([0, 0, 0]);
    const sword = solid([0, 1, -1], { radius: 0.3, sensor: true }, childOf(knight));
    const coin = solid([-1, 1, 0], { radius: 0.2 });
    const touched = () => (sim.step(), P.bodyContactsOf3D(world, sword).map(({ other }) => other));
    expect(touched()).toEqual([]);
    world.add(knight, D.Orientation(D.euler({ yaw: Math.PI / 2 })));
    expect([touched(), touched()]).toEqual([[coin], [coin]]);
    world.set(sword, Transform, { y: 0.1 });
    expect([touched(), touched()]).toEqual([[land], [land]]);
    expectNear(P.bodyContactsOf3D(world, sword)[0].normal, [0, 1, 0], 0.01);
  });
});

describe('joints', () => {
  it('a motor swings a turned door to its limit, which can change without moving its zero', async () => {
    const { sim, world, crate, at } = await stage();
    const door = crate([0, 1, -0.5], {}, sized([1, 2, 0.1]));
    world.set(door, D.Orientation, D.euler({ yaw: Math.PI / 2 }));
    world.add(door, Joint3D({ a: door, anchorAX: -0.5, anchorBY: 1, max: 1, motorSpeed: 2, motorForce: 50 }));
    for (const max of [1, 2]) {
      world.set(door, Joint3D, { max });
      sim.step(50);
      expectNear(at(door), [-0.5 * Math.sin(max), 1, -0.5 * Math.cos(max)], 0.01);
    }
  });

  it.each([
    [{ type: 'weld' }, 0],
    [{ type: 'ball' }, 0],
    [{ type: 'slider', min: -1.5 }, -1.5],
    [{ type: 'slider', axisY: 0, axisX: -1 }, 0],
    [{ type: 'rope', length: 2 }, -2],
    [{ type: 'spring', stiffness: 20, damping: 8 }, -0.5],
  ])('%o holds a crate of 1 kg at %f', async (values, y) => {
    const { sim, world, crate, at } = await stage();
    const [a, b] = [crate([0, 0, 0]), crate([0, 0, 0], { type: 'fixed' })];
    const joint = world.spawn(Joint3D({ a, b, ...values }));
    sim.step(120);
    expectNear(at(a), [0, y, 0], 0.02);
    world.despawn(b);
    expect(world.has(joint, Joint3D)).toBe(false);
    sim.step(30);
    expect(at(a)[1]).toBeLessThan(y - 1);
  });
});

it('casts find characters and fast bodies where they are now, and obey filters', async () => {
  const { sim, world, floor, hero, solid, at } = await stage();
  const ground = floor();
  const runner = hero([0, 0, 0], { vx: 120 });
  const ball = solid([0, 5, 5], { radius: 0.5, layer: 'ghost' }, RigidBody3D({ vx: 120, gravityScale: 0 }));
  const zone = solid([9, 1, 9], { radius: 1, sensor: true });
  sim.step(3);
  expectNear(P.raycastBodies3D(world, down(6, 0)).point, [6, 1.8, 0], 0.01);
  expect(P.raycastBodies3D(world, down(6, 0), { ignore: runner }).entity).toBe(ground);
  expect(P.raycastBodies3D(world, down(at(ball)[0], 5)).entity).toBe(ball);
  expect(P.raycastBodies3D(world, down(at(ball)[0], 5), { layers: 'default' }).entity).toBe(ground);
  expect([false, true].map((sensors) => P.bodyShapesAt3D(world, { center: [9, 1, 9] }, { sensors }))).toEqual(
    [[], [zone]],
  );
  const hit = P.shapecastBodies3D(world, { origin: [0, 1, 0], direction: [2, 0, 0], radius: 0.5 });
  expectNear([hit.entity, hit.distance, ...hit.normal], [runner, 5.2, -1, 0, 0], 0.01);
  const tilted = {
    ...down(-5, 0),
    ...cube(1),
    rotation: [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)],
  };
  expectNear(P.shapecastBodies3D(world, tilted).point, [-5, Math.SQRT1_2, 0], 0.01);
  expect(P.raycastBodies3D(world, down(NaN, 0))).toBeNull();
  expect(() => P.raycastBodies3D(world, { origin: [0, 0, 0], direction: [0, 0, 0] })).toThrow(/not all 0/);
});
