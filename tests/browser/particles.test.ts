import { Camera, Lifetime, Rectangle, Transform, Velocity } from 'tandem-engine';
import { Emitter, burst, particles } from 'tandem-engine/particles';
import { particleRenderer } from 'tandem-engine/particles/page';
import { expect, test } from 'vitest';
import { cycleContext, expectColor, expectSamePixels, launch, look, painted } from '../support/stage';

const run = (setup, more = {}) =>
  launch({ capacity: 64, plugins: [particles()], setup, ...more }, { renderers: [particleRenderer] });
const DOT = { burst: 1, spread: 0, speed: 0, lifetime: 9, sizes: [8], colors: ['red'] };

/** The amount, middle and extent of what is drawn in one channel. */
function ink(app, channel = 0) {
  const found = { area: 0, x: 0, y: 0, points: [] };
  look(app).each((rgb, x, y) => {
    const weight = rgb[channel] / 255;
    Object.assign(found, { area: found.area + weight, x: found.x + x * weight, y: found.y + y * weight });
    if (weight > 0.5) found.points.push([x, y]);
  });
  return { ...found, x: found.x / found.area, y: found.y / found.area };
}

function expectAt(found, x, y) {
  expect(Math.hypot(found.x - x, found.y - y), `${found.x}, ${found.y} for ${x}, ${y}`).toBeLessThan(0.15);
}

test('particles follow the equations of motion, with and without drag, in game time', async () => {
  const app = await run((world) => {
    const thrown = { ...DOT, speed: 100, direction: Math.atan2(4, 3), gravityY: -120 };
    world.spawn(Transform({ x: -30, y: -10 }), Emitter(thrown));
    world.spawn(
      Transform({ x: -30, y: -10 }),
      Emitter({ ...thrown, drag: 2, colors: ['lime'], blend: 'additive' }),
    );
    world.timeScale = 0.5;
  });
  for (const t of [0.25, 0.5, 0.75, 1]) {
    await app.step(30);
    expectAt(ink(app), -30 + 60 * t, -10 + 80 * t - 60 * t * t);
    const coast = (1 - Math.exp(-2 * t)) / 2;
    expectAt(ink(app, 1), -30 + 60 * coast, -10 + 80 * coast - 60 * (t - coast));
  }
  expect(Math.abs(ink(app).area - Math.PI * 16)).toBeLessThan(2);
});

test('they move smoothly between ticks', async () => {
  const { Graphics } = await import('../../src/render/core/graphics');
  const { draw } = Graphics.prototype;
  const app = await run((world) =>
    world.spawn(Transform({ x: -40 }), Emitter({ ...DOT, speed: 1200, direction: 0 })),
  );
  await app.step(1);
  await app.step(1);
  try {
    for (const blend of [0, 0.25, 1]) {
      Graphics.prototype.draw = function (picture, _, viewport) {
        draw.call(this, picture, blend, viewport);
      };
      expectAt(ink(app), -20 + 20 * blend, 0);
    }
  } finally {
    Graphics.prototype.draw = draw;
  }
});

test('size and colour change over a life, which then ends', async () => {
  const app = await run((world) =>
    world.spawn(
      Emitter({
        ...DOT,
        lifetime: 1,
        round: false,
        sizes: [0, 40, 0],
        colors: ['red', 'blue', 'transparent'],
      }),
    ),
  );
  await app.step(15);
  expectColor(look(app).at(9, -10), [128, 0, 128]);
  expectColor(look(app).at(10, 0), [0, 0, 0]);
  await app.step(30);
  expectColor(look(app).at(0, 0), [0, 0, 128]);
  await app.step(16);
  expect(look(app).colors()).toEqual(['0,0,0']);
});

test('they stay where they were born, even within a tick, and outlive their emitter', async () => {
  const app = await run((world) =>
    world.spawn(
      Transform({ x: -40 }),
      Velocity({ x: 70 }),
      Emitter({ ...DOT, burst: 0, rate: 3.5, sizes: [4] }),
      Lifetime({ seconds: 1 }),
    ),
  );
  await app.step(120);
  const { points, area } = ink(app);
  expect([...new Set(points.map(([x]) => Math.round(x / 4) * 4 + 0))].sort((a, b) => a - b)).toEqual([
    -20, 0, 20,
  ]);
  expect(Math.abs(area - 3 * Math.PI * 4)).toBeLessThan(3);
});

test('they fill their shape and their fan, turned with the emitter', async () => {
  const app = await run((world) => {
    const many = { ...DOT, burst: 3000, sizes: [2], blend: 'additive' };
    world.spawn(Transform({ angle: Math.PI / 2 }), Emitter({ ...many, width: 40, height: 10 }));
    world.spawn(Emitter({ ...many, shape: 'ring', radius: 30, colors: ['lime'] }));
    world.spawn(
      Transform({ scaleX: -1 }),
      Emitter({ ...many, speed: 40, direction: 0, spread: 1, colors: ['blue'] }),
    );
  });
  await app.step(60);
  const range = (channel, measure) => {
    const values = ink(app, channel).points.map(([x, y]) => measure(x, y));
    return [Math.min(...values), Math.max(...values)];
  };
  expectColor([...range(0, (x) => x), ...range(0, (_, y) => y)], [-5, 5, -20, 20]);
  expectColor(range(1, Math.hypot), [29, 31]);
  expectColor(
    range(2, (x, y) => Math.atan2(y, -x)),
    [-0.5, 0.5],
    0.05,
  );
});

test('they sort with sprites by their emitter, and take an upright image', async () => {
  const image = painted(4, 2, (x, y) => (x < 2 ? [255, 0, 255] : y ? [0, 0, 255] : [255, 255, 0]), {
    filter: 'nearest',
  });
  const app = await run(
    (world) => {
      world.spawn(Transform({ z: 2, x: 15 }), Rectangle({ width: 10, color: 'lime' }));
      world.spawn(
        Transform({ z: 1 }),
        Emitter({ ...DOT, image, regionX: 2, regionWidth: 2, sizes: [40], colors: ['white'] }),
      );
      world.spawn(Rectangle({ color: 'red' }));
    },
    { assets: { image } },
  );
  const { at } = look(app);
  expect([at(-19, 10), at(-19, -10), at(15, 0), at(30, 0)]).toEqual([
    [255, 255, 0],
    [0, 0, 255],
    [0, 255, 0],
    [255, 0, 0],
  ]);
});

test('many emitters share a draw, and are the same after a restore and a lost context', async () => {
  const app = await run((world) => {
    for (let i = 0; i < 9; i++) {
      const emitter = Emitter({ rate: 90, speed: 30, speedVariation: 1, lifetimeVariation: 0.5, sizes: [3] });
      world.spawn(Transform({ x: i * 9 - 40 }), Velocity({ y: i * 3 }), emitter);
    }
  });
  await app.step(40);
  const snapshot = await app.snapshot();
  await app.step(50);
  const expected = look(app);
  expect(ink(app).area).toBeGreaterThan(500);
  expect(app.stats.drawCalls).toBe(1);
  await app.restore(snapshot);
  await app.step(50);
  expectSamePixels(look(app), expected);
  await cycleContext(app);
  expectSamePixels(look(app), expected);
});

test('bursts are all drawn when a frame holds more of them than one segment', async () => {
  // Ten cameras pack 700,020 between them, and the last camera's dots come after the first segment's 698,368.
  const app = await run((world) => {
    for (let i = 0; i < 10; i++) world.spawn(Camera({ area: { x: i / 10, y: 0, width: 0.1, height: 1 } }));
    const unseen = world.spawn(Emitter({ ...DOT, burst: 0, sizes: [0] }));
    for (let i = 0; i < 70_000; i++) burst(world, unseen, 1, { x: i % 2, y: 0 });
    world.spawn(Transform({ y: 20 }), Emitter(DOT));
    world.spawn(Transform({ y: -20 }), Emitter({ ...DOT, colors: ['lime'] }));
  });
  const { at } = look(app);
  for (let x = -45; x < 50; x += 10) expect([...at(x, 20), ...at(x, -20)]).toEqual([255, 0, 0, 0, 255, 0]);
}, 60_000);
