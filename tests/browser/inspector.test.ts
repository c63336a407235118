import { Camera, Rectangle, Transform, childOf, resource } from 'tandem-engine';
import { Mesh, meshes, pbr, sphere } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { offerInspector } from 'tandem-engine/inspector';
import { expect, test } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { click, inspect } from '../support/inspect';
import { launch, look, solid } from '../support/stage';

const Tally = resource('InspectedTally', { sum: 0, step: 1 });
const counter = {
  setup(world) {
    world.spawn(Camera);
    world.spawn(Rectangle({ width: 40, height: 40, color: 'red' }));
  },
  systems: [
    function add(world) {
      const tally = world.resource(Tally);
      if (tally.step < 0) throw new Error('It cannot count backwards.');
      tally.sum += tally.step;
    },
  ],
  view: (world) => world.resource(Tally).sum,
};
const editsOf = (app) => app.session.link.recording.edits ?? [];

test('a number applies on Enter or blur, Esc and the wheel change nothing, and a zoom of 0 is refused', async () => {
  const { app, root, texts, input, enter } = await inspect(counter);
  await app.step(20);
  await page.getByRole('treeitem').first().click();
  await enter('zoom', '3', '{Escape}');
  await userEvent.click(input('zoom'));
  await userEvent.wheel(input('zoom'), { delta: { y: 100 } });
  await userEvent.keyboard('{Tab}');
  expect(input('zoom').value).toBe('1');
  for (const [text, reason] of [
    ['0', 'zoom must be above 0'],
    ['0,5', 'is not a number'],
    ['1e99', 'cannot hold'],
  ]) {
    await enter('zoom', text);
    await expect.poll(() => texts('.problem')[0]).toMatch(reason);
    await expect.poll(() => input('zoom').value).toBe('1');
  }
  expect([editsOf(app), look(app).at(15, 0)]).toEqual([[], [255, 0, 0]]);

  await userEvent.tripleClick(input('zoom'));
  await userEvent.keyboard('0.5');
  await userEvent.click(root.querySelector('header strong'));
  await expect.poll(() => look(app).at(15, 0)).toEqual([0, 0, 0]);
  expect(look(app).at(8, 0)).toEqual([255, 0, 0]);
  expect([editsOf(app).length, app.range, app.error]).toEqual([1, { start: 0, end: 20 }, undefined]);
});

test('an edit in the past keeps both past and future, and Undo also mends a game that it stopped', async () => {
  const { app, texts, enter } = await inspect(counter, { onError() {} });
  await app.step(40);
  const hash = await app.hash();
  await app.seek(10);
  await click('tab', 'Resources');
  await enter('step', '3');
  await expect.poll(() => texts('.edits small')).toEqual(['Edited InspectedTally.step at tick 10']);
  for (const [tick, sum] of [
    [40, 100],
    [5, 5],
    [11, 13],
  ]) {
    await app.seek(tick);
    expect(app.view).toBe(sum);
  }
  await enter('step', '-1');
  await expect.poll(() => editsOf(app).length).toBe(2);
  await click('button', 'Play');
  await expect.poll(() => app.error?.message).toMatch('backwards');

  for (const tick of [11, 10]) {
    await click('button', 'Undo');
    await expect.poll(() => [app.error, app.stats.tick, app.paused]).toEqual([undefined, tick, true]);
  }
  await app.seek(40);
  expect([await app.hash(), editsOf(app)]).toEqual([hash, []]);
});

test('the tree folds, follows the keys, and unfolds and scrolls to what is picked', async () => {
  const setup = (world) => {
    for (let i = 0; i < 500; i++) world.spawn(Transform);
    const arm = world.spawn(Transform, childOf(300));
    world.spawn(Rectangle({ width: 20, height: 20 }), childOf(arm));
  };
  const { root, texts } = await inspect({ setup });
  const selected = () => texts('[role=treeitem][aria-selected=true]');
  await page.getByRole('searchbox').fill('#7');
  await click('checkbox', 'Pick');
  await userEvent.click(root.querySelector('.overlay'), { position: { x: 50, y: 50 } });
  await expect.poll(selected).toEqual(['#502 Rectangle Transform']);
  const rows = () => [...root.querySelectorAll('[role=treeitem]')].map((row) => [row.title, row.ariaLevel]);
  expect(rows().slice(-3)).toEqual([
    ['#300 Transform', '1'],
    ['#501 Transform', '2'],
    ['#502 Rectangle Transform', '3'],
  ]);

  await page.getByRole('treeitem', { name: '#501' }).click();
  await userEvent.keyboard('{ArrowLeft}{ArrowDown}');
  await expect.poll(selected).toEqual(['#301 Transform']);
  await userEvent.click(root.querySelector('[aria-expanded=true] .fold'));
  await expect.poll(() => rows().every(([, level]) => level === '1')).toBe(true);
});

test('a draw of meshes names its geometry, material and textures', async () => {
  const setup = (world) => {
    world.spawn(Camera({ projection: 'perspective' }), Transform({ z: 10 }));
    world.spawn(Mesh({ geometry: 'ball', material: 'paint' }));
    world.spawn(Mesh, Transform({ x: 2 }));
  };
  const assets = { ball: sphere(), red: solid([255, 0, 0]), paint: pbr({ colorMap: 'red' }) };
  const { texts } = await inspect({ plugins: [meshes()], assets, setup }, { renderers: [meshRenderer] });
  await click('tab', 'Draws');
  await expect
    .poll(() => texts('li small'))
    .toEqual([
      'Geometry: ball',
      'Material: paint, pbr',
      'Textures: red as color',
      'Geometry: box',
      'Material: the default, pbr',
    ]);
});

test('Branch stays off in a live game, also while the worker is running its ticks', async () => {
  const { app, root, texts } = await inspect(counter);
  const { client } = app.session.parts;
  const call = client.call.bind(client);
  client.call = (name, ...args) => (name === 'advance' ? new Promise(() => {}) : call(name, ...args));
  app.resume();
  await expect.poll(() => app.range.end).toBeGreaterThan(0);
  root.querySelector('.timeline output').value = '';
  await expect.poll(() => texts('.timeline output')[0]).not.toBe('');
  expect(root.querySelector('[title^=Branch]').disabled).toBe(true);
});

test('offerInspector gives a button and a key, which go with the game', async () => {
  const app = await launch(counter);
  const isOpen = () => !!document.querySelector('.tandem-inspector');
  offerInspector(app);
  await click('button', 'Inspect');
  expect(isOpen()).toBe(true);
  await userEvent.keyboard('`');
  expect(isOpen()).toBe(false);
  app.destroy();
  expect(document.querySelector('.tandem-inspect')).toBeNull();
});
