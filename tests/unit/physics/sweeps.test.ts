import { childOf } from 'tandem-engine';
import {
  BodyShape,
  Character,
  Joint,
  RigidBody,
  bodyContactsEnded,
  bodyContactsStarted,
  bodyShapesAt,
} from 'tandem-engine/physics';
import { describe, expect, test } from 'vitest';
import { stage } from './support';

const SMALL = { width: 6, height: 6 };
const THIN = { width: 2, height: 200 };
const bullet = (values) => RigidBody({ continuous: true, lockRotation: true, ...values });
const kinematic = (values) => RigidBody({ type: 'kinematic', ...values });

/** Tries a scene with the meeting at five moments of a tick, for things that go 50 units in one. */
async function atEachOffset(play) {
  for (const offset of [0.3, 10.3, 20.3, 30.3, 40.3]) {
    const tools = await stage({ gravity: {} });
    /** The starts and ends between two entities over some ticks. */
    const hear = (own, other, ticks = 12) =>
      Array.from({ length: ticks }, () => [
        ...[...bodyContactsStarted(tools.sim.step().world, own, other)].map(() => 'start'),
        ...[...bodyContactsEnded(tools.world, own, other)].map(() => 'end'),
      ]).flat();
    play({ ...tools, hear }, 200 + offset);
  }
}

describe.each([
  ['a character', Character],
  ['a continuous body', bullet],
  ['a kinematic body', kinematic],
])('%s at 3,000 units a second', (_, body) => {
  test.each([
    ['stands still', []],
    ['comes the other way', [kinematic({ vx: -2500 })]],
    ['is a continuous body', [bullet({ vx: -2500 })]],
  ])('crosses a thin sensor that %s, once', (_, parts) =>
    atEachOffset(({ solid, hear }, x) => {
      const gate = solid(x, 0, { ...THIN, sensor: true }, ...parts);
      expect(hear(solid(0, 0, SMALL, body({ vx: 3000 })), gate)).toEqual(['start', 'end']);
    }),
  );

  test('carries a sensor across a thin wall', () =>
    atEachOffset(({ solid, hear }, x) => {
      const feeler = solid(
        0,
        300,
        { radius: 2, sensor: true },
        childOf(solid(0, 0, SMALL, body({ vx: 3000 }))),
      );
      expect(hear(feeler, solid(x, 300, THIN))).toEqual(['start', 'end']);
    }));

  test('does not touch a sensor that crosses its path at another moment of the tick', async () => {
    const { sim, world, solid } = await stage({ gravity: {} });
    const mover = solid(0, 0, SMALL, body({ vx: 6000 }));
    solid(80, -20, { ...SMALL, sensor: true }, kinematic({ vy: 6000 }));
    expect([...bodyContactsStarted(sim.step().world, mover)]).toEqual([]);
    expect([...bodyContactsStarted(sim.step() && world, mover)]).toEqual([]);
  });

  const targets = [
    ['a character at rest', Character()],
    ['a character that comes the other way', Character({ vx: -2500 })],
    ['a character that runs away', Character({ vx: 400 })],
    ['a dynamic body', RigidBody({ lockRotation: true })],
    ['a continuous body at rest', bullet({})],
    ['a continuous body that comes the other way', bullet({ vx: -2500 })],
    ['a kinematic body that comes the other way', kinematic({ vx: -2500 })],
  ];
  // Nothing stops a kinematic body, so two of them pass.
  test.each(body === kinematic ? targets.slice(0, -1) : targets)(
    'meets %s, and does not pass it',
    (_, part) =>
      atEachOffset(({ solid, hear, at }, x) => {
        const target = solid(x, 0, THIN, part);
        const mover = solid(0, 0, SMALL, body({ vx: 3000 }));
        expect(hear(mover, target)[0]).toBe('start');
        expect(at(mover).x).toBeLessThan(at(target).x);
      }),
  );
});

describe.each([
  ['a character', Character],
  ['a continuous body', bullet],
])('%s', (_, body) => {
  test.each([0, 4000])('lands on a thin one-way shape, coming in at %d sideways', async (vx) => {
    for (const y of [103, 117, 131]) {
      const { sim, solid, at } = await stage();
      solid((vx * y) / 3000 + 990, 0, { width: 2000, height: 2, oneWay: true, friction: 0 });
      const e = solid(0, y, SMALL, body({ vx, vy: -3000 }));
      sim.step(8);
      expect(Math.abs(at(e).y - 4)).toBeLessThan(1);
    }
  });

  test('is taken up by a fast one-way lift, and passed by one that comes down', () =>
    atEachOffset(({ sim, solid, at }, y) => {
      const plank = { width: 100, height: 2, oneWay: true };
      const lift = solid(0, -y, plank, kinematic({ vy: 3000 }));
      solid(500, y, plank, kinematic({ vy: -3000 }));
      const [above, below] = [0, 500].map((x) => solid(x, 0, SMALL, body({})));
      sim.step(8);
      expect(at(above).y).toBeGreaterThan(at(lift).y);
      expect(at(below).y).toBe(0);
    }));

  test('does not set off a sensor behind the wall that stops it', () =>
    atEachOffset(({ solid, hear }, x) => {
      solid(x, 0, THIN);
      const gate = solid(x + 6, 0, { ...THIN, sensor: true });
      expect(hear(solid(0, 0, SMALL, body({ vx: 3000 })), gate)).toEqual([]);
    }));
});

test('a character is swept along the path that it took, not the straight line between its ends', async () => {
  const { sim, world, solid, floor, hero } = await stage();
  floor();
  // prettier-ignore
  solid(100, 0, { points: [[-60, 0], [0, 55], [60, 0]] });
  const onTop = solid(100, 80, { radius: 2, sensor: true });
  solid(100, 10, { radius: 2, sensor: true });
  const e = hero(0, 1);
  sim.step(10);
  world.set(e, Character, { vx: 12000 });
  sim.step();
  const sensed = [...bodyContactsStarted(world, e)].filter(({ other }) => world.get(other, BodyShape).sensor);
  expect(sensed).toMatchObject([{ other: onTop }]);
});

test('a cast finds a bullet where its impact left it', async () => {
  const { sim, world, solid, at } = await stage({ gravity: {} });
  solid(30, 0, THIN, RigidBody);
  const e = solid(0, 0, SMALL, bullet({ vx: 12000 }));
  expect(sim.step() && at(e).x).toBeCloseTo(26.5, 1);
  expect(bodyShapesAt(world, { x: 25, y: 0 })).toEqual([e]);
});

test('a spinning blade cuts what it passes between two ticks', async () => {
  const { sim, solid } = await stage({ gravity: {} });
  const blade = solid(0, 0, { width: 400, height: 2, sensor: true }, kinematic({ spin: 60 }));
  const post = solid(150, 80, SMALL);
  expect([...bodyContactsStarted(sim.step().world, blade)]).toMatchObject([{ other: post }]);
});

test('continuous bodies that a joint lets overlap pass each other', async () => {
  const { sim, world, solid, at } = await stage({ gravity: {} });
  const [a, b] = [1, -1].map((side) => solid(-side * 70, 0, SMALL, bullet({ vx: side * 3000 })));
  world.spawn(Joint({ type: 'rope', a, b, length: 5000 }));
  sim.step(4);
  expect(at(a).x).toBeCloseTo(130, 1);
});

test('each of many fast sensors meets only the one that crosses its path, also after a restore', async () => {
  const { sim, world, solid } = await stage({ gravity: { y: 0 } });
  const shoot = (x, y, velocity) => solid(x, y, { radius: 3, sensor: true }, RigidBody(velocity));
  // Each two cross in the middle of the second tick.
  const crossing = Array.from({ length: 100 }, (_, i) => {
    const [x, y] = [(i % 10) * 1000, Math.floor(i / 10) * 1000];
    return [shoot(x - 150, y, { vx: 6000 }), shoot(x, y - 150, { vy: 6000 })];
  });
  sim.step();
  const before = sim.snapshot();
  for (let run = 0; run < 2; run++) {
    sim.step();
    const met = crossing.map(([own]) => [
      own,
      ...Array.from(bodyContactsStarted(world, own), ({ other }) => other),
    ]);
    expect(met).toEqual(crossing);
    sim.restore(before);
  }
});

test('fast bodies that outnumber the one-way shapes land on one that they reach within a tick', async () => {
  const { sim, solid, crate, at } = await stage({ gravity: { y: 0 } });
  solid(0, -1, { width: 1000, height: 2, oneWay: true });
  const bodies = [-100, 0, 100].map((x) => crate(x, 260, { vy: -6000, continuous: true }, SMALL));
  sim.step(10);
  for (const body of bodies) expect(at(body).y).toBeCloseTo(3, 0);
});
