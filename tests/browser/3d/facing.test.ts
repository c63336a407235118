import { Camera, Rectangle, Transform, Velocity, childOf } from 'tandem-engine';
import { Billboard, Mesh, Orientation, euler, lookAt, meshes, unlit } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { Emitter, Emitter3D, burst, particles } from 'tandem-engine/particles';
import { particleRenderer } from 'tandem-engine/particles/page';
import { Bar, ui } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import { expectColor, expectSamePixels, look, lookBetween } from '../../support/stage';
import { launch3d } from '../../support/stage-3d';

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const DOT = { burst: 1, spread: 0, speed: 0, lifetime: 9, sizes: [6], colors: ['red'], round: false };

/** A flat camera that looks at the origin. From +x, the world's -z is to the right. */
function watchFrom(world, place, camera = {}) {
  lookAt(world, world.spawn(Camera(camera), Transform(place)), [0, 0, 0]);
}

async function run(setup, ticks = 0) {
  const game = { capacity: 64, plugins: [meshes(), particles(), ui()], assets: { flat: unlit() }, setup };
  const app = await launch3d(game, { renderers: [meshRenderer, particleRenderer] });
  if (ticks) await app.step(ticks);
  return app;
}

/** The middles of the red pixels. */
function reds(picture) {
  const found = [];
  picture.each(([red], x, y) => red > 127 && found.push([x, y]));
  return found;
}
const middleOf = (points) =>
  [0, 1].map((i) => Math.round(points.reduce((sum, p) => sum + p[i], 0) / points.length) + 0);

test('a bar and the children of a billboard face each of two cameras, in their order', async () => {
  const picture = look(
    await run((world) => {
      watchFrom(world, { x: 90, y: 60, z: -20 }, { area: { x: 0, y: 0.5, width: 1, height: 0.5 } });
      watchFrom(world, { x: -70, z: -70 }, { area: { x: 0, y: 0, width: 1, height: 0.5 } });
      const owner = childOf(world.spawn(Orientation(euler({ yaw: -0.3 }))));
      world.spawn(owner, Billboard, Bar({ value: 1, max: 2, color: 'red' }));
      const sign = childOf(world.spawn(owner, Billboard));
      for (const [color, width, x] of [
        ['blue', 40, 20],
        ['lime', 10, 10],
        ['red', 10, 30],
      ])
        world.spawn(sign, Rectangle({ color, width, height: 6 }), Transform({ x, y: 18 }));
      const inner = childOf(world.spawn(sign, Billboard, Transform({ x: -30 })));
      world.spawn(
        inner,
        Mesh({ material: 'flat', color: 'lime' }),
        Transform({ y: 18, scaleX: 4, scaleY: 4 }),
      );
    }),
  );
  for (const y of [25, -25]) {
    expectColor(picture.at(-20, y), RED);
    expectColor(picture.at(20, y), [0x11, 0x16, 0x2a]);
    expect([-30, -10, 10, 20, 30].map((x) => picture.at(x, y + 18))).toEqual([
      GREEN,
      BLACK,
      GREEN,
      BLUE,
      RED,
    ]);
  }
});

test('a flat emitter with a Billboard looks from the side as it does from the front, also once it is gone', async () => {
  const fan = Emitter({ ...DOT, burst: 30, spread: 2, speed: 150, gravityX: 200, radius: 5 });
  const pictureFrom = async (place, ...parts) => {
    const setup = (world) => {
      const emitter = world.spawn(fan, ...parts);
      watchFrom(world, place);
      world.despawn(emitter);
    };
    return look(await run(setup, 12));
  };
  const front = await pictureFrom({ z: 90 });
  expect(reds(front).length).toBeGreaterThan(300);
  expectSamePixels(await pictureFrom({ x: 90 }, Billboard), front);
});

test('particles in space fly along z, by their emitter, its velocity and gravity', async () => {
  const app = await run((world) => {
    watchFrom(world, { x: 90 });
    // Its own x is the world's -z.
    world.spawn(
      Emitter3D({ ...DOT, speed: 60, direction: [1, 0, 0], gravityY: 160 }),
      Orientation(euler({ yaw: Math.PI / 2 })),
    );
    burst(
      world,
      world.spawn(Emitter3D({ ...DOT, burst: 0, speed: 50, gravityZ: 80, colors: ['lime'] })),
      1,
      [5, -10, 10],
      [0, -4, 3],
    );
    const trail = { ...DOT, burst: 0, rate: 600, sizes: [2], colors: ['blue'] };
    world.spawn(Emitter3D(trail), Transform({ y: 40 }), Velocity({ z: 60 }));
  }, 29);
  await app.step();
  const picture = look(app);
  expect([reds(picture).length, middleOf(reds(picture))]).toEqual([36, [30, 20]]);
  expect(picture.at(-10 - 15 - 10, -10 - 20)).toEqual(GREEN);
  expect([3, -1, -15, -29, -33].map((x) => picture.at(x, 40))).toEqual([BLACK, BLUE, BLUE, BLUE, BLACK]);
  expect(middleOf(reds(lookBetween(app, 0)))).toEqual([29, 19]);
});

test('a burst fills a disc from every side, a cone keeps its width, and meshes in front hide it', async () => {
  const cloud = (place, values, more = () => {}) =>
    run((world) => {
      watchFrom(world, place);
      world.spawn(Emitter3D({ ...DOT, burst: 9000, speed: 80, sizes: [2], ...values }));
      more(world);
    }, 30).then((app) => reds(look(app)));
  const disc = await cloud({ x: 60, y: 50, z: 20 }, { spread: 2 * Math.PI });
  expect(Math.max(...disc.map((point) => Math.hypot(...point)))).toBeLessThan(41.5);
  expect(disc.length).toBeGreaterThan(0.97 * Math.PI * 40 * 40);

  const cone = await cloud({ y: 90 }, { spread: Math.PI / 3 });
  expect(Math.max(...cone.map((point) => Math.hypot(...point)))).toBeCloseTo(21, 0);

  const wall = (x, y) => [
    Mesh({ material: 'flat', color: 'blue' }),
    Transform({ x, y, scaleY: 50, scaleZ: 100 }),
  ];
  const box = await cloud({ x: 90 }, { speed: 0, width: 10, height: 40, depth: 60 }, (world) => {
    world.spawn(...wall(20, 25));
    world.spawn(...wall(-20, -25));
  });
  const extent = (axis) => [Math.min, Math.max].map((pick) => pick(...box.map((point) => point[axis])));
  expect([extent(0), extent(1)]).toEqual([
    [-30.5, 30.5],
    [-20.5, -0.5],
  ]);
});
