import {
  Camera,
  Circle,
  Collider,
  Layer,
  Rectangle,
  Sprite,
  Transform,
  collisions,
  component,
  data,
  resource,
} from 'tandem-engine';
import { Mesh, box, meshes, sphere } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { expect, test } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { listDraws } from '../../../src/devtools/inspector/page/list-draws';
import { click, inspect } from '../../support/inspect';
import { launch, look, solid } from '../../support/stage';

const MARKUP = '<img src=x onerror=alert(1)>';
const Label = component(MARKUP, { text: '', bag: data({ coins: 1 }), index: data(new Map()) });
const Score = resource('Score', { points: 0 });
const scene = {
  plugins: [collisions()],
  assets: { red: solid([255, 0, 0]), blue: solid([0, 0, 255], { wrap: 'repeat' }) },
  setup(world) {
    world.spawn(Transform({ x: -20 }), Sprite({ image: 'red', width: 30 }), Label({ text: MARKUP }));
    world.spawn(Transform({ x: -20, angle: Math.PI / 4 }), Sprite({ image: 'blue', width: 14 }));
    world.spawn(
      Transform({ x: 25, y: 20 }),
      Circle({ radius: 5, blend: 'multiply' }),
      Collider({ width: 20, height: 10 }),
    );
  },
  systems: [
    function idle(world) {
      world.resource(Score).points++;
    },
    function busy() {
      for (const until = new Date().getTime() + 3; new Date().getTime() < until;);
    },
  ],
};

test('picking, outlines, draws, textures and times show what is there, and change nothing', async () => {
  const { app, root, texts } = await inspect(scene, { textureSlots: 1 });
  const sheet = root.querySelector('.overlay');
  await click('checkbox', 'Pick');
  // The corner of the blue square's upright bounds is outside it, since it is turned.
  for (const [x, y, id] of [
    [30, 50, 2],
    [30, 50, 1],
    [75, 30, 3],
    [36, 56, 1],
  ]) {
    await userEvent.click(sheet, { position: { x, y } });
    await expect.poll(() => texts('.lil-root > .lil-title')).toEqual([`Entity ${id}`]);
  }
  expect([texts('[role=treeitem]')[0], root.querySelector('img')]).toEqual([
    `#1 “${MARKUP}” Sprite ${MARKUP} Transform`,
    null,
  ]);

  await click('checkbox', 'Colliders');
  const alpha = (x, y) => sheet.getContext('2d').getImageData(x, y, 1, 1).data[3];
  await expect
    .poll(() => [alpha(65, 30), alpha(84, 30), alpha(75, 25), alpha(75, 30), alpha(61, 30)])
    .toEqual([255, 255, 255, 0, 0]);

  await click('tab', 'Draws');
  await expect
    .poll(() => texts('li div'))
    .toEqual(
      [
        'the first of the frame',
        'its textures do not fit the 1 slot',
        'multiply blending needs another blend function',
      ].map((why) => `Why a new draw: ${why}`),
    );
  expect([texts('li small'), app.stats.drawCalls]).toEqual([['Textures: red', 'Textures: blue'], 3]);

  await click('tab', 'Textures');
  const shown = () =>
    [...root.querySelectorAll('details:has(canvas)')].map((entry) => [
      entry.textContent,
      ...entry.lastChild.getContext('2d').getImageData(0, 0, 1, 1).data,
    ]);
  await expect
    .poll(() => shown().sort())
    .toEqual([
      ['blue · 2×2', 0, 0, 255, 255],
      ['red · 2×2', 255, 0, 0, 255],
    ]);

  await click('tab', 'Systems');
  await expect.poll(() => app.step(10).then(() => texts('th')[0])).toBe('busy');
  expect(parseFloat(texts('td')[1])).toBeGreaterThan(1.5);

  // The pointer has crossed the canvas on its way, which is input like any other.
  const unwatched = await launch(scene);
  await (
    await unwatched.playReplay(await app.saveReplay(), { speed: 10 })
  ).ended;
  expect([await unwatched.hash(), app.error]).toEqual([await app.hash(), undefined]);
});

test('an edit shows at once, a bad one is refused, and the replay after it plays', async () => {
  const { app, texts, input, enter } = await inspect(scene);
  await app.step(3);
  await page.getByRole('treeitem').first().click();
  await enter('y', '-30');
  await expect.poll(() => look(app).at(-20, -30)).toEqual([255, 0, 0]);
  await enter('tint', 'nonsense');
  await expect.poll(() => texts('.problem')[0]).toMatch('Sprite.tint');
  await enter('bag', '{"coins":');
  await expect.poll(() => texts('.problem')[0]).toMatch('bag was not changed');
  expect(input('index').disabled).toBe(true);
  await click('tab', 'Resources');
  await enter('points', '50');
  await expect.poll(async () => (await app.snapshot()).resources.Score.fields.points[0]).toBe(50);

  await app.step(4);
  const hash = await app.hash();
  await (
    await app.playReplay(await app.saveReplay())
  ).ended;
  expect([await app.hash(), app.range]).toEqual([hash, { start: 0, end: 7 }]);
});

test('the timeline steps both ways, plays through the recorded past, and branches when asked', async () => {
  const { app, texts } = await inspect(scene);
  await app.step(40);
  const hash = await app.hash();
  const position = () => texts('.timeline output')[0];
  await click('button', 'Step back');
  await expect.poll(position).toBe('39 / 40');
  await click('button', 'Step forward');
  await expect.poll(position).toBe('40 / 40');
  expect(await app.hash()).toBe(hash);

  await userEvent.keyboard('{a>}');
  await app.seek(35);
  await click('button', 'Play');
  await expect.poll(() => app.stats.tick).toBeGreaterThan(41);
  await userEvent.keyboard('{/a}');
  await app.pause();
  await app.seek(40);
  expect(await app.hash()).toBe(hash);

  await userEvent.keyboard('{b>}');
  await app.step(1);
  await app.seek(5);
  await click('button', 'Branch here: play on from this tick');
  await expect.poll(() => app.stats.tick).toBeGreaterThan(6);
  await userEvent.keyboard('{/b}');
  await app.pause();
  await app.seek(6);
  expect((await app.snapshot()).resources['tandem:Input'].fields.state[0].held).toContain('KeyB');
  app.destroy();
  expect(document.querySelector('.tandem-inspector')).toBeNull();
});

test('among 100,000 entities the list holds a dozen rows, scrolls to the last and finds one', async () => {
  const setup = (world) => {
    for (let i = 1; i < 100_000; i++) world.spawn(Transform);
    world.spawn(Rectangle, Label({ text: 'The Needle' }));
  };
  const { root, texts } = await inspect({ capacity: 100_000, setup });
  await expect.poll(() => texts('.bar output')).toEqual(['100,000 entities']);
  root.querySelector('.list').scrollTop = 1e9;
  await expect.poll(() => texts('[role=treeitem]').at(-1)).toMatch('#100000');
  expect(texts('[role=treeitem]').length).toBe(12);
  for (const [query, found] of [
    ['needle RECT', '#100000'],
    ['#777', '#777 '],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await expect.poll(() => texts('[role=treeitem]')).toEqual([expect.stringContaining(found)]);
  }
});

test('a mesh can be picked, and the listed draws add up to the frame', async () => {
  const setup = (world) => {
    world.spawn(Camera({ projection: 'perspective' }), Transform({ z: 10 }));
    for (const [x, geometry] of [
      [-3, 'box'],
      [3, 'ball'],
    ])
      world.spawn(Transform({ x }), Mesh({ geometry }));
  };
  const game = { plugins: [meshes()], assets: { box: box(), ball: sphere() }, setup };
  const { app, root, texts } = await inspect(game, { renderers: [meshRenderer] });
  await click('checkbox', 'Pick');
  // 3 units at a distance of 10, in a view of 60 degrees on 100 pixels, are 26 pixels.
  for (const [x, title] of [
    [76, 'Entity 3'],
    [50, 'No entity is selected'],
    [24, 'Entity 2'],
  ]) {
    await userEvent.click(root.querySelector('.overlay'), { position: { x, y: 50 } });
    await expect.poll(() => texts('.lil-root > .lil-title')).toEqual([title]);
  }
  await click('tab', 'Draws');
  await expect.poll(() => texts('li div')).toContain('Why a new draw: another geometry');
  expect(listDraws(app).reduce((sum, { calls }) => sum + calls, 0)).toBe(app.stats.drawCalls);
});

test('a backdrop of plain sprites is given as the reason for the draw after it', async () => {
  const setup = (world) => [
    world.spawn(Sprite({ image: 'red' }), Layer({ name: 'sky' })),
    world.spawn(Circle),
  ];
  const app = await launch({ assets: scene.assets, layers: { sky: {}, world: {} }, setup });
  expect(listDraws(app).map(({ reason }) => reason)).toEqual([
    'the first of the frame',
    'plain sprites have a cheaper shader of their own',
  ]);
});
