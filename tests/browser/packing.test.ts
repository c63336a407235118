import { Camera, Circle, Sprite, Transform } from 'tandem-engine';
import { Shaded, effects, quadShader, renderTarget } from 'tandem-engine/effects';
import { effectsRenderer } from 'tandem-engine/effects/page';
import { expect, it } from 'vitest';
import { cycleContext, draw, expectSamePixels, launch, look, painted, solid } from '../support/stage';
import { fragment } from './effects/support';

const colorOf = (index) => [20 + index * 3, 255 - index * 3, (index * 97) % 256];
const cell = (index) => ({ x: (index % 8) * 12 - 42, y: Math.floor(index / 8) * 12 - 42 });
const numbered = (count, create) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`t${i}`, create(i)]));

it.each([16, 8, 1])('64 small images, interleaved, take one draw with %i slots', async (textureSlots) => {
  const setup = (world) => {
    for (let i = 0; i < 640; i++)
      world.spawn(Transform(cell(i % 64)), Sprite({ image: `t${i % 64}`, width: 10 }));
  };
  const { app, at } = await draw(setup, { assets: numbered(64, (i) => solid(colorOf(i))), textureSlots });
  expect(app.stats.drawCalls).toBe(1);
  // A corner shows whether a neighbour bleeds in.
  for (let i = 0; i < 64; i++) expect(at(cell(i).x - 5, cell(i).y + 4)).toEqual(colorOf(i));
});

const SIZES = [
  [1, 1],
  [5, 3],
  [16, 16],
  [33, 20],
  [128, 7],
  [100, 128],
];
const SETTINGS = [{}, { filter: 'nearest' }, { mipmaps: false }];
/** Few enough to have a slot each beside a user's shader. */
const varied = numbered(10, (i) => {
  const paint = (x, y) => [
    (x * 37 + i * 50) % 256,
    (y * 53) % 256,
    (x + y) % 2 ? 0 : 255,
    255 - ((x * y) % 99),
  ];
  return painted(...SIZES[i % 6], paint, SETTINGS[(i + (i > 5)) % 3]);
});

/** Each image enlarged, shrunk, turned, as a part, and reaching past its edge. */
const showVaried =
  (...more) =>
  (world) => {
    const looks = [
      { width: 11 },
      { width: 3, flipX: true },
      { width: 9, regionX: 1, regionWidth: 3, regionHeight: 2 },
      { width: 10, regionX: -2, tint: 'gold' },
    ];
    for (let i = 0; i < 40; i++) {
      const { x, y } = cell(i);
      const place = Transform({ x: x + 0.31, y: y + 0.17, angle: i % 5 ? 0 : 0.4 });
      world.spawn(place, Sprite({ image: `t${i % 10}`, height: 9, ...looks[Math.floor(i / 10)] }), ...more);
    }
  };

/** Filtering rounds differently in a larger texture. */
function expectAlike(packed, apart) {
  expect([packed.app.stats.drawCalls, apart.colors().length > 300]).toEqual([1, true]);
  const differences = packed.data.map((byte, i) => Math.abs(byte - apart.data[i]));
  expect(Math.max(...differences)).toBeLessThanOrEqual(4);
}

it('a packed image looks as it does by itself, at any size and with any filter', async () => {
  const setup = (world) => [showVaried()(world), world.spawn(Transform({ y: 40 }), Circle({ radius: 4 }))];
  expectAlike(await draw(setup, { assets: varied, textureSlots: 4 }), await draw(setup, { assets: varied }));
});

it("a user's shader samples a packed image within its own edges", async () => {
  const stretch = quadShader(fragment('f.color = source(f.uv * 3.0 - 1.0);'));
  const assets = { ...varied, stretch };
  const options = { assets, plugins: [effects()], renderers: [effectsRenderer] };
  const setup = showVaried(Shaded({ shader: 'stretch' }));
  expectAlike(await draw(setup, { ...options, textureSlots: 2 }), await draw(setup, options));
});

it('large, repeating and data images keep slots of their own beside the pack', async () => {
  const stripes = (options) => painted(2, 1, (x) => [x * 255, 0, 0], { filter: 'nearest', ...options });
  const assets = {
    ...numbered(20, (i) => solid(colorOf(i))),
    large: painted(129, 1, () => [1, 2, 3]),
    repeating: stripes({ wrap: 'repeat' }),
    data: stripes({ content: 'data' }),
  };
  const setup = (world) =>
    Object.keys(assets).forEach((image, i) =>
      world.spawn(Transform(cell(i)), Sprite({ image, width: 8, height: 8, regionWidth: 4 })),
    );
  const { app, at } = await draw(setup, { assets, textureSlots: 4 });
  const reds = (i) => [-3, -1, 1, 3].map((x) => at(cell(i).x + x, cell(i).y)[0]);
  expect([reds(19), reds(20), reds(21), reds(22)]).toEqual([
    [77, 77, 77, 77],
    [1, 1, 1, 1],
    [0, 255, 0, 255],
    [0, 255, 255, 255],
  ]);
  expect(app.stats.drawCalls).toBe(1);
  expect((await draw(setup, { assets, textureSlots: 3 })).app.stats.drawCalls).toBe(2);
});

it('a small render target shows what was drawn to it, among packed images', async () => {
  const assets = { ...numbered(4, (i) => solid(colorOf(i))), screen: renderTarget({ width: 8, height: 8 }) };
  const setup = (world) => {
    world.spawn(Camera());
    world.spawn(Camera({ target: 'screen', clearColor: 'lime', layers: ['ui'] }));
    Object.keys(assets).forEach((image, i) => world.spawn(Transform(cell(i)), Sprite({ image, width: 8 })));
  };
  const { at } = await draw(setup, {
    assets,
    plugins: [effects()],
    renderers: [effectsRenderer],
    textureSlots: 2,
  });
  expect([3, 4].map((i) => at(cell(i).x, cell(i).y))).toEqual([colorOf(3), [0, 255, 0]]);
});

it('plain sprites look the same from the pack, at any size', async () => {
  const setup = (world) => {
    for (let i = 0; i < 40; i++) {
      const place = Transform({ x: cell(i).x + 0.31, y: cell(i).y + 0.17, angle: i % 3 });
      world.spawn(place, Sprite({ image: `t${i % 10}`, width: 11 - (i >> 2), height: 9 }));
    }
  };
  expectAlike(await draw(setup, { assets: varied, textureSlots: 4 }), await draw(setup, { assets: varied }));
});

it('the pack follows images as they come and go, and returns with a lost context', async () => {
  const assets = numbered(24, (i) => painted(100, 100, () => colorOf(i), { lazy: true }));
  let wanted = [];
  const app = await launch(
    {
      assets,
      setup(world) {
        for (let i = 0; i < 24; i++) world.spawn(Transform(cell(i)), Sprite({ image: `t${i}`, width: 10 }));
      },
      systems: [
        (world) => {
          for (let i = 0; i < 24; i++) world.assets[wanted.includes(i) ? 'load' : 'release'](`t${i}`);
        },
      ],
    },
    { textureSlots: 2 },
  );
  const all = [...new Array(24).keys()];
  const shown = () => {
    const { at } = look(app);
    return all.map((i) => at(cell(i).x, cell(i).y));
  };
  // The second set takes the first one's cells, and the third outgrows the pack.
  for (wanted of [all.slice(0, 4), all.slice(3, 8), all.slice(5)]) {
    do await app.step();
    while (shown().some((rgb, i) => wanted.includes(i) && !rgb[0]));
    expect(shown()).toEqual(all.map((i) => (wanted.includes(i) ? colorOf(i) : [0, 0, 0])));
    expect(app.stats.drawCalls).toBe(1);
  }
  const before = look(app);
  await cycleContext(app);
  expectSamePixels(look(app), before);
});
