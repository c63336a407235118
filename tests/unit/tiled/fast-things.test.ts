// With a `range`, a map has colliders only where something can get to within the tick.
import { Collider, Transform, Velocity, childOf, contactsStarted } from 'tandem-engine';
import { MapCollider } from 'tandem-engine/tiled';
import { expect, it } from 'vitest';
import { mapJson, tileLayer } from '../../support/tiled-maps';
import { open } from './support';

/** 3,000 units a tick. */
const FAST = 180_000;
const BALL = { radius: 4, response: 'push' };

/** One tile, whose left side is at x = 2,400. */
const farWall = (settings) =>
  open(mapJson([tileLayer(['.'.repeat(150) + '1'])]), {
    options: { layers: { Ground: [MapCollider({ range: 0, ...settings })] } },
  });

it.each([
  [
    'on a fast parent',
    ({ world }) => {
      const parent = world.spawn(Transform({ y: -8, scaleX: 10, scaleY: 10 }));
      const carrier = world.spawn(childOf(parent), Velocity({ x: FAST / 10 }));
      return world.spawn(childOf(carrier), Collider({ radius: 0.4 }));
    },
  ],
  [
    'that a fast map runs into',
    ({ world, map }) => {
      world.add(map, Velocity({ x: -FAST }));
      return world.spawn(Transform({ y: -8 }), Collider(BALL));
    },
  ],
  [
    'that a fast bat strikes',
    ({ world }) => {
      world.spawn(Transform({ x: -20, y: -8 }), Velocity({ x: FAST / 2 }), Collider({ width: 8, height: 8 }));
      return world.spawn(Transform({ y: -8 }), Velocity, Collider({ radius: 4, response: 'bounce' }));
    },
  ],
  [
    'that is a long polygon',
    ({ world }) =>
      world.spawn(
        Collider({
          points: [
            [0, 0],
            [0, -16],
            [2408, -8],
          ],
        }),
      ),
  ],
])('a far tile meets a collider %s', async (_, spawn) => {
  const scene = await farWall({ sensor: true });
  const entity = spawn(scene);
  scene.sim.step();
  const places = [...contactsStarted(scene.world, entity)].map(
    ({ other }) => scene.world.get(other, Transform).x,
  );
  expect(places).toContain(2408);
});

it.each([BALL, { shape: 'circle', response: 'push' }, { width: 8, height: 8, response: 'push' }])(
  'a one-way tile stops %j at any speed from above, and not from below',
  async (body) => {
    const { sim, world } = await farWall({ oneWay: true });
    const [falling, rising] = [1, -1].map((side) =>
      world.spawn(
        Transform({ x: 2408, y: side * 1000 }),
        Velocity({ y: -side * FAST }),
        Collider({ ...body, layer: 'hazard', hits: 'default' }),
      ),
    );
    sim.step();
    expect(world.get(falling, Transform).y).toBeCloseTo(body.shape ? 0 : 4);
    expect(world.get(rising, Transform).y).toBeCloseTo(2000);
  },
);
