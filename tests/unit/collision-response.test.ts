import { Transform, Velocity, childOf, contactsOf, worldPose } from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { arena, near } from './collision-support';

const gravity = (world) => {
  for (const e of world.query(Velocity)) world.columns(Velocity).y[e] -= 900 * world.dt;
};
const falling = () => arena({}, { tickRate: 60, systems: [gravity] });

it('shares momentum between two bodies that both move', async () => {
  const { sim, spawn, at, speed } = await arena();
  const light = spawn({ x: -51, vx: 100, radius: 1, response: 'bounce' });
  const heavy = spawn({ x: 51, vx: -100, radius: 1, response: 'bounce', mass: 3 });
  sim.step();
  expect([speed(light)[0], speed(heavy)[0], at(light)[0], at(heavy)[0]]).toEqual(near(-200, 0, -101, 1));
});

it('passes a knock down a row of touching balls', async () => {
  const { sim, spawn, speed } = await arena();
  const balls = [-20, 0, 2, 4].map((x) => spawn({ x, vx: x < 0 ? 50 : 0, radius: 1, response: 'bounce' }));
  sim.step();
  expect(balls.map((ball) => speed(ball)[0])).toEqual(near(0, 0, 0, 50));
});

it('gives back the share of speed that restitution says', async () => {
  const { sim, spawn, at, speed } = await arena();
  spawn({ x: 52, width: 2, height: 500 });
  const ball = spawn({ vx: 100, vy: 10, radius: 1, response: 'bounce', restitution: 0.5 });
  sim.step();
  expect([...at(ball), ...speed(ball)]).toEqual(near(25, 10, -50, 10));
});

it('lets a moving wall strike a resting ball, and go on unmoved', async () => {
  const { sim, spawn, at, speed } = await arena();
  const bat = spawn({ x: -52, vx: 100, width: 2, height: 10 });
  const ball = spawn({ vx: 0, radius: 1, response: 'bounce' });
  sim.step();
  expect([at(bat)[0], at(ball)[0], speed(ball)[0]]).toEqual(near(48, 100, 200));
});

it('does not sweep a placement', async () => {
  const { sim, world, spawn, at, enters } = await arena();
  spawn({ x: 50, width: 2, height: 500 });
  const ball = spawn({ vx: 1, radius: 1, response: 'bounce' });
  sim.step();
  world.set(ball, Transform, { x: 100 });
  sim.step();
  expect([at(ball), enters()]).toEqual([[101, 0], []]);
});

it('pushes overlapping bodies apart by mass, even without a Velocity', async () => {
  const { sim, spawn, at } = await arena();
  const light = spawn({ x: -3, radius: 5, response: 'push' });
  const heavy = spawn({ x: 3, radius: 5, response: 'push', mass: 3 });
  sim.step();
  expect([at(light)[0], at(heavy)[0]]).toEqual(near(-6, 4));
});

it('opens a heap of bodies on one point into a disc', async () => {
  const { sim, spawn, at } = await arena();
  const heap = Array.from({ length: 60 }, () => spawn({ radius: 5, response: 'push' }));
  sim.step(120);
  const places = heap.map(at);
  const gaps = places.flatMap(([x, y], i) => places.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)));
  expect(Math.min(...gaps)).toBeGreaterThan(9.9);
  expect(Math.max(...gaps)).toBeLessThan(160);
});

it('moves nothing while time stands still', async () => {
  const { sim, world, spawn, at, enters } = await arena();
  const pair = [0, 1].map((x) => spawn({ x, vx: 5, radius: 5, response: 'push' }));
  world.timeScale = 0;
  sim.step();
  expect([pair.map((e) => at(e)[0]), enters()]).toEqual([[0, 1], [pair]]);
});

it('keeps the speed of a ball that has more bounces than a tick allows', async () => {
  const { sim, spawn, at, speed } = await arena();
  for (const x of [-10, 10]) spawn({ x, width: 1, height: 100 });
  const ball = spawn({ vx: 1e6, radius: 1, response: 'bounce' });
  sim.step(3);
  expect([Math.abs(at(ball)[0]), Math.abs(speed(ball)[0])]).toEqual(near(8.5, 1e6));
});

it.each([NaN, Infinity])('lets a body with %s in it spoil only itself', async (bad) => {
  const { sim, spawn, at, enters } = await arena();
  for (const field of ['x', 'vy', 'angle', 'offsetX'])
    spawn({ width: 9, height: 9, response: 'push', [field]: bad });
  const wall = spawn({ x: 52, width: 2, height: 500 });
  const ball = spawn({ vx: 100, radius: 1, response: 'bounce' });
  sim.step();
  expect([at(ball), enters()]).toEqual([near(0, 0), [[wall, ball]]]);
});

describe.each([
  ['a circle', { radius: 8 }],
  ['a box', { width: 16, height: 16 }],
])('%s that is pushed', (_, shape) => {
  it.each([60, 97.3, -240])('slides over the seams of a tiled floor at %d a second', async (vx) => {
    const { sim, world, spawn, at, speed } = await falling();
    for (let x = -640; x <= 640; x += 16) spawn({ x, y: -8, width: 16, height: 16 });
    const body = spawn({ ...shape, y: 8, vx, response: 'push' });
    for (let tick = 0; tick < 120; tick++) {
      sim.step();
      expect([at(body)[1], ...speed(body)]).toEqual(near(8, vx, 0));
      expect(contactsOf(world, body).some(({ normalY }) => normalY > 0.99)).toBe(true);
    }
  });

  it('comes to rest in a wedge, with no more events', async () => {
    const { sim, spawn, speed, enters, exits } = await falling();
    for (const side of [-1, 1]) spawn({ x: side * 30, angle: side * 1.2, width: 300, height: 2 });
    const body = spawn({ ...shape, x: 3, y: 60, vx: 0, response: 'push' });
    sim.step(120);
    for (let tick = 0; tick < 30; tick++) {
      sim.step();
      expect([speed(body), enters(), exits()]).toEqual([near(0, 0), [], []]);
    }
  });

  it('stands in a stack', async () => {
    const { sim, spawn, at, enters, exits } = await falling();
    spawn({ y: -8, width: 160, height: 16 });
    const stack = [0, 1, 2, 3, 4].map((i) => spawn({ ...shape, y: 10 + 20 * i, vx: 0, response: 'push' }));
    sim.step(180);
    for (let tick = 0; tick < 30; tick++) {
      sim.step();
      expect([enters(), exits()]).toEqual([[], []]);
    }
    stack.forEach((body, i) => expect(Math.abs(at(body)[1] - 8 - 16 * i)).toBeLessThan(0.25));
  });
});

describe('in a family', () => {
  it('a box takes its turn, scale and movement from its parent', async () => {
    const { sim, world, spawn, at } = await arena();
    const parent = world.spawn(
      Transform({ angle: Math.PI / 2, scaleX: 10, scaleY: 2 }),
      Velocity({ x: 100 }),
    );
    spawn({ x: 3, offsetY: 5, width: 1, height: 4 }, childOf(parent));
    const [hit, missed] = [34, 37].map((y) => spawn({ x: 50, y, radius: 0.5, response: 'push' }));
    sim.step();
    expect([at(hit), at(missed)]).toEqual([near(94.5, 34), [50, 37]]);
  });

  it("a child bounces in the world, and keeps its values in its parent's terms", async () => {
    const { sim, world, spawn, speed } = await arena();
    const parent = world.spawn(Transform({ angle: Math.PI / 2, scaleX: 2, scaleY: 2 }), Velocity({ x: 10 }));
    const ball = spawn({ vx: 50, radius: 1, response: 'bounce' }, childOf(parent));
    spawn({ y: 78, width: 500, height: 2 });
    sim.step();
    const { x, y } = worldPose(world, ball);
    expect([x, y, ...speed(ball)]).toEqual(near(10, 50, -50, 0));
  });

  it('a sensor follows the bounce of the body that carries it', async () => {
    const { sim, spawn, enters } = await arena();
    const ball = spawn({ vx: 100, radius: 1, response: 'bounce' });
    const feeler = spawn({ y: 25, radius: 20, sensor: true }, childOf(ball));
    const wall = spawn({ x: 22, y: -10, width: 2, height: 24 });
    const [, behind] = [80, -70].map((x) => spawn({ x, y: 25, radius: 1 }));
    sim.step();
    expect(enters()).toEqual([
      [ball, wall],
      [feeler, behind],
    ]);
  });
});
