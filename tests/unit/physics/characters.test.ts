import fc from 'fast-check';
import { Transform } from 'tandem-engine';
import { Character, RigidBody, bodyContactsStarted, bodyShapesAt } from 'tandem-engine/physics';
import { describe, expect, test } from 'vitest';
import { GAP, GRAVITY, stage } from './support';

const near = (actual, expected, tolerance = 0.2) =>
  expect(Math.abs(actual - expected), `${actual} for ${expected}`).toBeLessThan(tolerance);

describe.each([
  ['box', { width: 20 }],
  ['capsule', { radius: 10 }],
])('a %s', (_, shape) => {
  test('runs over the seams of tiles without a stumble, and stops at a wall', async () => {
    const { sim, world, solid, hero, at, run } = await stage();
    for (let i = 0; i < 40; i++) solid(i * 16, -8, { width: 16, height: 16 });
    solid(520, 50, { width: 20, height: 100 });
    const e = hero(0, 0, {}, shape);
    sim.step(5);
    run(e, 200, 120, () => near(at(e).y, GAP, 0.05));
    near(at(e).x, 400);
    run(e, 200, 60);
    near(at(e).x, 500 - GAP);
    expect(world.get(e, Character)).toMatchObject({ grounded: true, wall: 1, vx: 0 });
  });

  test.each(['polygon', 'polyline'])(
    'keeps its speed and footing over a %s hill, and stands still on it',
    async (kind) => {
      const { sim, world, solid, floor, hero, at, run } = await stage();
      floor();
      solid(0, 0, {
        shape: kind,
        points: [
          [100, 0],
          [200, 100],
          [260, 100],
          [400, 0],
        ],
      });
      const e = hero(0, 1, {}, shape);
      sim.step(5);
      const stands = () => expect(world.get(e, Character).grounded).toBe(true);
      run(e, 300, 30, stands);
      const { x, y } = at(e);
      run(e, 0, 60, stands);
      near(at(e).x, x, 0.01);
      near(at(e).y, y, 0.05);
      run(e, 300, 70, stands);
      near(at(e).x, 500, 1);
      near(at(e).y, GAP);
    },
  );

  test('cannot climb a steep slope, and slides down it', async () => {
    const { solid, floor, hero, at, run } = await stage();
    floor();
    solid(0, 0, {
      points: [
        [100, 0],
        [200, 200],
        [200, 0],
      ],
    });
    const e = hero(150, 150, { stepHeight: 6 }, shape);
    run(e, 200, 120);
    near(at(e).y, GAP);
  });

  test.each([60, 300])('at speed %d takes steps up to its stepHeight', async (speed) => {
    const { sim, solid, floor, hero, at, run } = await stage();
    floor();
    solid(130, 3, { width: 200, height: 6 });
    solid(180, 10, { width: 200, height: 20 });
    const e = hero(0, 1, { stepHeight: 7 }, shape);
    sim.step(5);
    run(e, speed, 100);
    near(at(e).x, 70 - GAP, 0.5);
    near(at(e).y, 6 + GAP);
  });

  test('jumps through a one-way platform, stands on it and drops through', async () => {
    const { sim, world, solid, floor, hero, at } = await stage();
    floor();
    const platform = solid(0, 75, { width: 100, height: 10, oneWay: true });
    const e = hero(0, GAP, { vy: 500 }, shape);
    const heights = Array.from({ length: 90 }, () => sim.step() && at(e).y);
    near(Math.max(...heights), GAP + (500 * 500) / (2 * GRAVITY));
    near(at(e).y, 80 + GAP);
    expect(world.get(e, Character).ground).toBe(platform);
    world.set(e, Character, { dropThrough: true });
    sim.step(60);
    near(at(e).y, GAP);
  });

  test.each([
    [90, 0, false],
    [0, 200, false],
    [-60, -300, false],
    [50, 200, true],
    [0, -300, true],
  ])('rides a platform at %d, %d (one-way: %s)', async (vx, vy, oneWay) => {
    const { sim, world, solid, hero, at } = await stage();
    const lift = solid(0, -5, { width: 100, height: 10, oneWay }, RigidBody({ type: 'kinematic' }));
    const e = hero(10, 1, {}, shape);
    sim.step(5);
    world.set(lift, RigidBody, { vx, vy });
    for (let i = 0; i < 60; i++) {
      sim.step();
      near(at(e).x - at(lift).x, 10);
      near(at(e).y - at(lift).y, 5 + GAP);
    }
    near(at(lift).y, vy - 5);
  });

  test('pushes a light crate and not a heavy one', async () => {
    for (const [density, least, most] of [
      [1, 200, 300],
      [50, 59, 61],
    ]) {
      const { floor, crate, hero, at, run } = await stage();
      floor();
      const [e, box] = [hero(0, 1, {}, shape), crate(60, 25, {}, { density })];
      run(e, 120, 120);
      expect(at(box).x).toBeGreaterThan(least);
      expect(at(box).x).toBeLessThan(most);
      near(at(box).x - at(e).x, 35 + GAP, 1);
    }
  });

  test('never ends up inside the level', async () => {
    const { sim, world, solid, floor, hero, at } = await stage();
    floor();
    for (const x of [-300, 300]) solid(x, 500, { width: 20, height: 1000 });
    solid(0, 0, {
      points: [
        [-200, 0],
        [-120, 60],
        [-100, 10],
        [-60, 120],
        [0, 0],
      ],
    });
    solid(0, 0, {
      points: [
        [100, 90],
        [290, 20],
        [290, 120],
      ],
    });
    const e = hero(50, 1, { stepHeight: 5 }, shape);
    const start = sim.snapshot();
    const moves = fc.array(fc.tuple(fc.integer({ min: -900, max: 900 }), fc.boolean()), {
      minLength: 8,
      maxLength: 8,
    });
    fc.assert(
      fc.property(moves, (list) => {
        sim.restore(start);
        for (const [vx, jumps] of list) {
          if (jumps && world.get(e, Character).grounded) world.set(e, Character, { vy: 600 });
          for (let i = 0; i < 15; i++) {
            world.set(e, Character, { vx });
            sim.step();
            expect(
              bodyShapesAt(world, { radius: 9, height: 38, x: at(e).x, y: at(e).y + 20 }, { ignore: e }),
            ).toEqual([]);
          }
        }
      }),
      { numRuns: 15 },
    );
  });
});

test('a ceiling ends a jump', async () => {
  const { sim, world, solid, hero, at } = await stage();
  solid(0, 70, { width: 100, height: 20 });
  const e = hero(0, 0, { vy: 600 });
  sim.stepUntil(() => world.get(e, Character).ceiling, 10);
  near(at(e).y, 20 - GAP);
  expect(world.get(e, Character).vy).toBe(0);
});

test('a character reports a coin and a landing on another character once each', async () => {
  const { sim, world, solid, floor, hero } = await stage();
  floor();
  const [coin, enemy, e] = [solid(0, 120, { radius: 5, sensor: true }), hero(0, 1), hero(0, 200)];
  const begun = Array.from({ length: 90 }, () => [...bodyContactsStarted(sim.step().world, e)]).flat();
  expect(begun).toMatchObject([{ other: coin }, { other: enemy, normalY: expect.closeTo(1) }]);
  world.set(e, Transform, { scaleX: -1 });
  expect([...bodyContactsStarted(sim.step().world, e)]).toEqual([]);
});

test('a moving wall shoves it, and a rising one-way platform picks it up', async () => {
  const { sim, solid, floor, hero, at } = await stage();
  floor();
  solid(-50, 30, { width: 20, height: 50 }, RigidBody({ type: 'kinematic', vx: 120 }));
  solid(500, -20, { width: 80, height: 10, oneWay: true }, RigidBody({ type: 'kinematic', vy: 120 }));
  const [shoved, lifted] = [hero(0, 1), hero(500, 1)];
  sim.step(60);
  near(at(shoved).x, 90 + GAP);
  near(at(lifted).y, 105 + GAP);
});

test('it rides a platform that turns, and can be wedged without being stuck', async () => {
  const { sim, world, solid, hero, at } = await stage();
  solid(0, -5, { width: 300, height: 10 }, RigidBody({ type: 'kinematic', spin: 0.4 }));
  solid(1000, 0, {
    shape: 'polyline',
    points: [
      [-50, 150],
      [0, 0],
      [50, 150],
    ],
  });
  const [rider, wedged] = [hero(100, GAP, {}, { radius: 10 }), hero(1005, 150)];
  sim.step(60);
  near(Math.hypot(at(rider).x, at(rider).y), 100, 6);
  near(Math.atan2(at(rider).y, at(rider).x), 0.4, 0.03);
  expect(world.get(wedged, Character).grounded).toBe(true);
  const { y } = at(wedged);
  world.set(wedged, Character, { vy: 300 });
  expect(sim.step(10) && at(wedged).y).toBeGreaterThan(y + 30);
});

test('without gravity it slides along walls on every side', async () => {
  const { sim, floor, hero, at } = await stage({ gravity: {} });
  floor();
  const e = hero(0, 20, { vx: 100, vy: -100 });
  sim.step(60);
  near(at(e).x, 100);
  near(at(e).y, GAP);
});
