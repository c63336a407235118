import {
  Camera,
  Circle,
  ClipRect,
  Layer,
  Random,
  Rectangle,
  SortGroup,
  Transform,
  Velocity,
  Visibility,
  childOf,
} from 'tandem-engine';
import { Pointable, pointableAt, pointing } from 'tandem-engine/pointing';
import { expect, test } from 'vitest';
import { draw, launch, look } from '../../support/stage';

const layers = { ground: { sort: 'y' }, world: {}, ui: {} };

test.each([1, 2, 3])(
  'in tangled scene %i, the pointer finds the entity whose pixel is shown',
  async (seed) => {
    let world;
    const { each, at } = await draw(
      (given) => {
        world = given;
        const random = new Random(seed);
        const spread = (reach) => (random.int(-100, 100) * reach) / 100;
        const sometimes = (part) => (random.int(0, 3) ? [] : [part]);
        world.spawn(Camera({ zoom: 1.2 }), Transform({ x: 5, angle: seed === 3 ? 0 : 0.3 }));
        const spawned = [];
        for (let i = 0; i < 50; i++) {
          const parent = i > 10 && random.int(0, 2) ? [childOf(random.pick(spawned))] : [];
          const pose = {
            x: spread(35),
            y: spread(35),
            z: random.int(0, 2),
            angle: spread(3),
            scaleX: random.pick([1, -1, 1.3]),
          };
          const shape = i % 2 ? Circle : Rectangle;
          const entity = world.spawn(
            ...parent,
            Transform(pose),
            shape(i % 2 ? { radius: 12 } : { width: 40, height: 16, radius: 4 }),
            Pointable,
            ...sometimes(SortGroup),
            ...sometimes(Layer({ name: random.pick(Object.keys(layers)) })),
            ...sometimes(Visibility({ visible: random.int(0, 2) > 0 })),
            ...(seed === 3 ? sometimes(ClipRect({ width: 50, height: 40 })) : []),
          );
          world.set(entity, shape, { color: (entity * 4) << 16 });
          spawned.push(entity);
        }
      },
      { layers, plugins: [pointing()] },
    );
    const seen = new Set();
    const wrong = [];
    each(([red], x, y) => {
      if ((x - 0.5) % 2 || (y - 0.5) % 2) return;
      // Edges blend two colours.
      if (![-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => at(x + dx, y + dy)[0] === red))) return;
      const found = pointableAt(world, { canvasX: x + 50, canvasY: 50 - y }) ?? 0;
      seen.add(found);
      if (found * 4 !== red) wrong.push({ x, y, found, drawn: red / 4 });
    });
    expect(wrong).toEqual([]);
    expect(seen.size).toBeGreaterThan(10);
  },
);

test('nested clips leave exactly their overlap, move with their entity, and spare what follows', async () => {
  const app = await launch({
    setup(world) {
      const outer = world.spawn(ClipRect({ width: 40, height: 20 }), Velocity({ x: 600 }));
      const inner = world.spawn(childOf(outer), Transform({ x: 20 }), ClipRect({ width: 20, height: 60 }));
      world.spawn(childOf(inner), Rectangle({ width: 200, height: 200, color: 'red' }));
      world.spawn(Transform({ x: -40 }), Rectangle({ width: 10, height: 10, color: 'blue' }));
    },
  });
  for (const left of [10, 20]) {
    const { each, at } = look(app);
    let wrong = 0;
    each(
      ([red], x, y) => (wrong += Number(red !== (x > left && x < left + 10 && Math.abs(y) < 10 ? 255 : 0))),
    );
    expect([wrong, at(-40, 0)]).toEqual([0, [0, 0, 255]]);
    await app.step();
  }
});
