import fc from 'fast-check';
import { Circle, Layer, Rectangle, SortGroup, Sprite, Text, Transform, childOf } from 'tandem-engine';
import { expect, it } from 'vitest';
import { cycleContext, draw, expectColor, expectSamePixels, launch, look, solid } from '../support/stage';

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const square = (color, transform, ...parts) => [
  Rectangle({ color, width: 40, height: 40 }),
  Transform(transform),
  ...parts,
];

const stack = {
  assets: {
    red: solid([255, 0, 0, 128], { wrap: 'repeat' }),
    white: solid([255, 255, 255, 128], { wrap: 'repeat' }),
  },
  setup(world) {
    world.spawn(Sprite({ image: 'red', width: 80 }));
    world.spawn(Circle({ radius: 30, color: '#00ff0080' }));
    world.spawn(Text({ text: 'I', size: 100, color: '#0000ff80' }));
    world.spawn(Sprite({ image: 'white', width: 20 }));
  },
};

it('a sprite, a circle, text and a sprite composite in that order, at any batch size', async () => {
  const pictures = [];
  for (const textureSlots of [16, 2, 1])
    pictures.push(await draw(stack.setup, { assets: stack.assets, textureSlots }));
  const over = (below, above) => below.map((channel, i) => (channel * 127 + above[i] * 128) / 255);
  expectColor(pictures[0].at(0, 0), [RED, GREEN, BLUE, [255, 255, 255]].reduce(over, [0, 0, 0]));
  expect(pictures.map(({ app }) => app.stats.drawCalls)).toEqual([1, 2, 3]);
  expectSamePixels(pictures[1], pictures[0]);
  expectSamePixels(pictures[2], pictures[0]);
});

it('the picture is the same after each of three lost contexts, and the game goes on meanwhile', async () => {
  const app = await launch(stack);
  const before = look(app);
  for (let cycle = 1; cycle <= 3; cycle++) {
    await cycleContext(app, () => app.step());
    expectSamePixels(look(app), before);
    expect(app.stats.tick).toBe(cycle);
  }
});

it('equal z draws in spawn order, whatever is removed and whichever ids are reused', async () => {
  let unrelated;
  const app = await launch({
    setup(world) {
      unrelated = world.spawn(...square('white', { x: 45 }));
      world.spawn(...square('red'));
      world.spawn(...square('lime', { x: 10 }));
    },
    systems: [
      (world) => {
        if (world.tick === 1) world.despawn(unrelated);
        if (world.tick === 9) expect(world.spawn(...square('blue', { x: 20 }))).toBe(unrelated);
      },
    ],
  });
  await app.step();
  expect(look(app).at(5, 0)).toEqual(GREEN);
  await app.step(8);
  expect([-15, -5, 5].map((x) => look(app).at(x, 0))).toEqual([RED, GREEN, BLUE]);
});

it('the topmost of any pile is the last by layer, z and spawn order, also as z changes', async () => {
  const item = fc.record({
    layer: fc.constantFrom('back', 'world', 'ui'),
    z: fc.constantFrom(-1e9, -2.5, -0, 0, 1e-9, 3, 700),
  });
  const piles = fc.sample(fc.array(item, { minLength: 6, maxLength: 6 }), { numRuns: 40, seed: 1 });
  const arrange = (world) =>
    world.query(Rectangle).forEach((e, i) => {
      const { layer, z } = piles[world.tick - 1][i];
      world.add(e, Layer({ name: layer }), Transform({ z }));
    });
  const setup = (world) => piles[0].forEach((_, i) => world.spawn(...square(i + 1)));
  const app = await launch({ layers: { back: {}, world: {} }, setup, systems: [arrange] });
  for (const pile of piles) {
    const rank = ({ layer }) => ['back', 'world', 'ui'].indexOf(layer);
    const top = pile.toSorted((a, b) => rank(a) - rank(b) || a.z - b.z).at(-1);
    await app.step();
    expect(look(app).at(0, 0)).toEqual([0, 0, pile.indexOf(top) + 1]);
  }
});

it('a layer can sort by y, and a group keeps its children together', async () => {
  const scene =
    (...group) =>
    (world) => {
      const walker = world.spawn(...square('red', { y: -5 }, ...group));
      world.spawn(childOf(walker), ...square('blue', { x: 20, y: 20, z: 1 }));
      world.spawn(...square('lime', { y: 5 }));
    };
  const probe = async (setup) => {
    const { at } = await draw(setup, { layers: { world: { sort: 'y' } } });
    return [at(-5, 0), at(5, 0), at(5, 20)];
  };
  expect(await probe(scene())).toEqual([RED, RED, GREEN]);
  expect(await probe(scene(SortGroup))).toEqual([RED, BLUE, BLUE]);
});
