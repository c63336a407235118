// Every way of moving fast, against every kind of thin target.
import { Collider, Transform, Velocity, childOf, contactsStarted } from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { arena } from './collision-support';

const SHAPES = [
  { radius: 1 },
  { width: 2, height: 2 },
  {
    points: [
      [-1, -1],
      [1, -1],
      [0, 0],
      [1, 1],
      [-1, 1],
    ],
  },
];

/** Each spawns a collider at x that moves by `speed` in a tick. */
const MOVERS = {
  'its own Velocity': (world, x, speed, collider) =>
    world.spawn(Transform({ x }), Velocity({ x: speed }), collider),
  'a turned, scaled parent': (world, x, speed, collider) => {
    const parent = world.spawn(
      Transform({ x, angle: Math.PI, scaleX: 2, scaleY: 2 }),
      Velocity({ x: speed / 2 }),
    );
    return world.spawn(childOf(parent), Velocity({ x: -speed / 4 }), collider);
  },
  'a carrier that bounces back first': (world, x, speed, collider) => {
    world.spawn(Transform({ x: x - Math.sign(speed) * 20, y: 500 }), Collider({ width: 2, height: 20 }));
    const ball = Collider({ radius: 2, response: 'bounce' });
    const carrier = world.spawn(Transform({ x, y: 500 }), Velocity({ x: -speed }), ball);
    return world.spawn(childOf(carrier), Transform({ y: -500 }), collider);
  },
};

describe.each(Object.entries(MOVERS))('moved by %s', (_, mover) => {
  it.each([
    ['a wall', {}],
    ['a sensor', { sensor: true }],
    ['a one-way collider', { oneWay: true }],
    ['a movable body', { response: 'push' }],
  ])('a sensor notices %s, still or oncoming', async (_, kind) => {
    const { sim, world } = await arena({}, { capacity: 32 });
    const empty = sim.snapshot();
    for (const shape of SHAPES) {
      for (const targetShape of SHAPES) {
        for (const speed of [0, -7000]) {
          sim.restore(empty);
          const bullet = mover(world, -300, 10_000, Collider({ ...shape, sensor: true }));
          const target = MOVERS['a turned, scaled parent'](
            world,
            300,
            speed,
            Collider({ ...targetShape, ...kind }),
          );
          sim.step();
          expect([...contactsStarted(world, bullet)].map(({ other }) => other)).toEqual([target]);
        }
      }
    }
  });
});
