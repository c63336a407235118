import { Transform, Velocity, childOf, tag, worldPose } from 'tandem-engine';
import {
  BodyContactStarted,
  BodyShape,
  Gravity,
  Joint,
  RigidBody,
  applyForce,
  applyImpulse,
  bodyContactsEnded,
  bodyContactsOf,
  bodyContactsStarted,
  bodyShapesAt,
  massOf,
  physics,
  raycastBodies,
  shapecastBodies,
} from 'tandem-engine/physics';
import { expect, test } from 'vitest';
import { GRAVITY, stage } from './support';

const near = (actual, expected, tolerance = 0.5) =>
  expect(Math.abs(actual - expected), `${actual} for ${expected}`).toBeLessThan(tolerance);

test.each([1, 16, 100])('a body falls by the equations of motion at scale %d', async (scale) => {
  const { sim, world, crate, at } = await stage({ scale, gravity: { y: -100 } });
  const e = crate(0, 0, { vx: 30 });
  sim.step(60);
  near(at(e).x, 30, 0.01);
  near(at(e).y, -50);
  near(world.get(e, RigidBody).vy, -100, 0.01);
});

test('bodies rest on boxes, polylines and inside concave polygons', async () => {
  const { sim, solid, crate, at } = await stage();
  solid(0, -10, { width: 100, height: 20 });
  solid(300, 0, {
    shape: 'polyline',
    points: [
      [-90, 0],
      [0, 0],
      [0, 0],
      [90, 0],
    ],
  });
  solid(600, 0, {
    points: [
      [-60, 90],
      [-60, -20],
      [60, -20],
      [60, 90],
      [40, 90],
      [40, 0],
      [-40, 0],
      [-40, 90],
      [-60, 90],
    ],
  });
  const crates = [0, 300, 600].map((x) => crate(x, 150));
  sim.step(90);
  for (const e of crates) near(at(e).y, 25);
});

test('impulses and forces act on a new body, by its mass', async () => {
  const { sim, world, crate } = await stage({ gravity: {} });
  const [struck, pushed] = [crate(0, 0, {}, { density: 2 }), crate(0, 500)];
  applyImpulse(world, struck, { x: 100 });
  for (let i = 0; i < 30; i++) {
    applyForce(world, pushed, { y: 60 });
    sim.step();
  }
  near(massOf(world, struck), 2, 1e-4);
  near(world.get(struck, RigidBody).vx, 50, 0.01);
  near(world.get(pushed, RigidBody).vy, 30, 0.01);
});

test('writes to components, gravity and the ground reach a sleeping body', async () => {
  const { sim, world, floor, crate, at } = await stage();
  const [ground, e] = [floor(), crate(0, 25)];
  sim.step(200);
  world.set(e, Transform, { x: 300 });
  world.set(e, BodyShape, { height: 100 });
  sim.step(200);
  near(at(e).x, 300);
  near(at(e).y, 50);
  world.resource(Gravity).y = GRAVITY;
  expect(sim.step(10) && at(e).y).toBeGreaterThan(60);
  world.resource(Gravity).y = -GRAVITY;
  sim.step(250);
  world.despawn(ground);
  expect(sim.step(30) && at(e).y).toBeLessThan(0);
});

test('children are parts of their body, and a body may have a turned parent', async () => {
  const { sim, world, floor } = await stage();
  floor();
  const holder = world.spawn(Transform({ x: 70, angle: Math.PI / 2, scaleX: 2, scaleY: 2 }));
  const cart = world.spawn(childOf(holder), Transform({ x: 50, angle: -Math.PI / 2 }), RigidBody);
  for (const x of [-20, 20]) world.spawn(childOf(cart), Transform({ x, y: -10 }), BodyShape({ radius: 5 }));
  sim.step(90);
  near(worldPose(world, cart).x, 70);
  near(worldPose(world, cart).y, 30);
});

test('a kinematic body carries a crate, but does not fling it when teleported', async () => {
  const { sim, world, solid, crate, at } = await stage();
  const lift = solid(
    0,
    -10,
    { width: 200, height: 20 },
    RigidBody({ type: 'kinematic' }),
    Velocity({ y: 60 }),
  );
  const e = crate(0, 25);
  sim.step(60);
  near(at(e).y, 85, 1);
  const shaft = world.spawn(Transform);
  world.setParent(lift, shaft);
  world.teleport(shaft, { y: 5000 });
  sim.step(5);
  expect(world.get(e, RigidBody).vy).toBeLessThan(61);
});

test('a contact starts once, says where and how hard, and ends with a despawn', async () => {
  const { sim, world, floor, crate } = await stage();
  const Crate = tag('Crate');
  const [ground, e] = [floor(), crate(40, 45)];
  world.add(e, Crate);
  const begun = Array.from({ length: 200 }, () => [...bodyContactsStarted(sim.step().world, Crate)]).flat();
  expect(begun).toMatchObject([{ entity: e, other: ground, normalX: 0, normalY: 1 }]);
  near(begun[0].y, 0, 4);
  near(begun[0].impulse, Math.sqrt(2 * GRAVITY * 20), 45);
  const place = {
    x: expect.any(Number),
    y: expect.closeTo(0, 0),
    normalX: expect.closeTo(0),
    normalY: expect.closeTo(-1),
  };
  expect(bodyContactsOf(world, ground)).toEqual([{ entity: ground, other: e, ...place }]);
  world.despawn(e);
  expect([...bodyContactsEnded(sim.step().world, ground)]).toEqual([{ entity: ground, other: e }]);
});

test('sensors report without stopping, and layers keep shapes apart', async () => {
  const { sim, world, solid, floor, crate, at } = await stage();
  floor({ hits: 'default' });
  const gate = solid(0, 100, { radius: 10, sensor: true });
  const [e, ghost] = [crate(0, 200), crate(300, 200, {}, { layer: 'ghost' })];
  const log = Array.from({ length: 90 }, () => [
    ...[...bodyContactsStarted(sim.step().world, gate)].map(({ other }) => `in ${other}`),
    ...[...bodyContactsEnded(world, gate)].map(({ other }) => `out ${other}`),
  ]).flat();
  expect(log).toEqual([`in ${e}`, `out ${e}`]);
  near(at(e).y, 25);
  expect(at(ghost).y).toBeLessThan(-200);
});

test.each([700, 1200])('a body thrown at %d through a one-way shape lands on it', async (vy) => {
  const { sim, solid, crate, at } = await stage();
  solid(0, 95, { width: 300, height: 10, oneWay: true });
  const e = crate(0, 0, { vy });
  sim.step(400);
  near(at(e).y, 125);
});

test('casts find the nearest shape that the filter allows', async () => {
  const { sim, world, solid, floor } = await stage();
  const [ground, ghost, coin] = [
    floor(),
    solid(0, 50, { radius: 10, layer: 'ghost' }),
    solid(0, 80, { radius: 5, sensor: true }),
  ];
  world.timeScale = 0;
  sim.step(2);
  const down = { x: 0, y: 100, directionX: 0, directionY: -3 };
  expect(raycastBodies(world, down)).toMatchObject({ entity: ghost, y: expect.closeTo(60, 2), normalY: 1 });
  expect(raycastBodies(world, down, { sensors: true }).entity).toBe(coin);
  expect(raycastBodies(world, down, { ignore: ghost }).entity).toBe(ground);
  expect(raycastBodies(world, { ...down, maxDistance: 39 })).toBe(null);
  near(shapecastBodies(world, { ...down, radius: 20 }, { layers: 'default' }).distance, 80, 0.1);
  expect(bodyShapesAt(world, { x: 0, y: 20, width: 4, height: 60 })).toEqual([ground, ghost]);
  world.despawn(ghost);
  expect(bodyShapesAt(world, { x: 0, y: 50 })).toEqual([]);
});

test('casts see a fast body and a fast character where they are now', async () => {
  const { sim, world, crate, hero, at } = await stage({ gravity: {} });
  const [walker, box] = [hero(0, -20, { vx: 3000 }), crate(0, 500, { vx: 3000 }, { width: 20, height: 40 })];
  sim.step(4);
  for (const [e, y] of [
    [walker, 0],
    [box, 500],
  ]) {
    const down = { x: at(e).x + 8, y: y + 100, directionX: 0, directionY: -1 };
    expect(raycastBodies(world, down)).toMatchObject({ entity: e, distance: expect.closeTo(80, 1) });
    expect(shapecastBodies(world, { ...down, radius: 1 })).toMatchObject({
      entity: e,
      normalY: expect.closeTo(1),
    });
    expect(bodyShapesAt(world, { x: down.x, y })).toEqual([e]);
  }
});

test('each kind of joint holds its body where it should', async () => {
  const { sim, world, crate, at } = await stage();
  const hang = (x, joint, body = {}) => {
    const a = crate(x, 0, { damping: 4, ...body });
    world.spawn(Joint({ a, anchorBX: x, ...joint }));
    return a;
  };
  const rope = hang(0, { type: 'rope', length: 80 });
  const spring = hang(200, { type: 'spring', length: 30, anchorBY: 30, stiffness: 50, damping: 5 });
  const slider = hang(400, { type: 'slider', axisX: 1, axisY: 1, min: -50, max: 0 });
  const weld = hang(600, { type: 'weld', anchorAX: -40, anchorBX: 560 });
  const flap = hang(900, { anchorAX: -40, anchorBX: 860, min: -0.5, max: 0 });
  const wheel = hang(1200, { motorSpeed: 2, motorForce: Infinity });
  sim.step(180);
  near(at(rope).y, -80);
  near(at(spring).y, -GRAVITY / 50, 1);
  near(at(slider).x, 400 - 50 / Math.SQRT2);
  near(at(weld).y, 0);
  near(at(flap).angle, -0.5, 0.02);
  near(world.get(wheel, RigidBody).spin, 2, 0.15);
});

test('a joint ends with its other body', async () => {
  const { sim, world, crate, at } = await stage();
  const [b, a] = [crate(500, 0, { type: 'fixed' }), crate(500, -60)];
  world.add(a, Joint({ type: 'rope', a, b, length: 60 }));
  sim.step(20);
  world.despawn(b);
  sim.step(60);
  near(at(a).x, 500);
  expect(at(a).y).toBeLessThan(-400);
});

test('a pause changes nothing', async () => {
  const results = [];
  for (const pause of [0, 20]) {
    const { sim, world, floor, crate, at } = await stage();
    floor();
    const crates = [0, 1, 2].map((i) => crate(i * 20, 30 + i * 60, { spin: i }));
    sim.step(20);
    world.timeScale = 0;
    for (let i = 0; i < pause; i++) expect(sim.step().world.events(BodyContactStarted)).toEqual([]);
    world.timeScale = 1;
    results.push(sim.step(40) && crates.map(at));
  }
  expect(results[1]).toEqual(results[0]);
});

test.each([
  [/circle without a size/, ({ solid }) => solid(0, 0, {})],
  [
    /not in a line/,
    ({ solid }) =>
      solid(0, 0, {
        points: [
          [0, 0],
          [1, 1],
          [2, 2],
        ],
      }),
  ],
  [/pairs of finite numbers/, ({ solid }) => solid(0, 0, { points: [{ x: 0, y: 0 }] })],
  [/RigidBody.damping: -1/, ({ crate }) => crate(0, 0, { damping: -1 })],
  [/Set RigidBody's vx/, ({ world, crate }) => world.add(crate(0, 0), Velocity)],
  [/default, ghost/, ({ solid }) => solid(0, 0, { layer: 'gost' })],
  [/not both 0/, ({ world }) => raycastBodies(world, { x: 0, y: 0, directionX: 0, directionY: 0 })],
  [/is not a body/, ({ world, floor, crate }) => world.spawn(Joint({ a: crate(0, 0), b: floor() }))],
  [/scale is 0/, () => physics({ scale: 0 })],
])('a mistake is named: %s', async (message, make) => {
  const tools = await stage();
  expect(() => [make(tools), tools.sim.step()]).toThrow(message);
});
