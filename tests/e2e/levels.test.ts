import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { dropFiles } from '../support/drop-files';
import { intGrid, level, project } from '../support/ldtk-projects';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const green = PNG.sync.write(
  Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([0, 255, 0, 255]) }),
);
const hall = level('Hall', [intGrid(Array(4).fill('1111'))]);
const game = {
  ...project([hall]),
  levels: [{ ...hall, layerInstances: null, externalRelPath: 'game/Hall.ldtkl' }],
};
const files = {
  'game.ldtk': game,
  'game.json': game,
  'Hall.ldtkl': hall,
  'land.world': { type: 'world', patterns: [{ regexp: 'm(\\d)_(\\d)', multiplierX: 16, multiplierY: 16 }] },
  'm1_1.tmj': {
    ...{ width: 16, height: 16, tilewidth: 1, tileheight: 1 },
    tilesets: [{ tilewidth: 1, tileheight: 1, image: 'green.png' }],
    layers: [{ type: 'tilelayer', data: Array(256).fill(1) }],
  },
};

it('shows LDtk projects and Tiled worlds, and names a level that was not dropped', async () => {
  const { page, state } = await open('viewer/?paused', { viewport: { width: 200, height: 400 } });
  const drop = (...names) =>
    dropFiles(
      page,
      names.map((name) => [name, name in files ? JSON.stringify(files[name]) : green]),
    );
  for (const [names, color] of [
    [
      ['Hall.ldtkl', 'game.ldtk'],
      [255, 0, 0],
    ],
    [
      ['Hall.ldtkl', 'game.json'],
      [255, 0, 0],
    ],
    [
      ['m1_1.tmj', 'green.png', 'land.world'],
      [0, 255, 0],
    ],
  ]) {
    await drop(...names);
    expect(await page.innerText('body')).toContain(`${names.at(-1)} · levels: 1`);
    expect((await screenshot(page)).at(100, 200)).toEqual(color);
  }
  await drop('game.ldtk');
  expect(await state()).toBe('error');
  expect(await page.innerText('body')).toContain('it needs game/Hall.ldtkl');
});
