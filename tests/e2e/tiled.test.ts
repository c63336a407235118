import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { dropFiles } from '../support/drop-files';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const red = PNG.sync.write(
  Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) }),
);
const tileset = { type: 'tileset', tilewidth: 1, tileheight: 1, image: 'red.png' };
const map = {
  ...{ width: 16, height: 16, tilewidth: 1, tileheight: 1, tilesets: [{ firstgid: 1, source: 'set.json' }] },
  layers: [{ type: 'tilelayer', data: Array(256).fill(1) }],
};
const files = {
  'red.png': red,
  'set.json': JSON.stringify(tileset),
  'map.json': JSON.stringify(map),
  'sheet.json': JSON.stringify({
    frames: [{ frame: { x: 0, y: 0, w: 1, h: 1 } }],
    meta: { image: 'red.png', layers: [] },
  }),
  'map.tmx': `<map width="1" height="1" tilewidth="1" tileheight="1"><tileset source="set.json"/>
    <layer><data encoding="base64" compression="zstd">KLUv/SAEIQAAAQAAAA==</data></layer></map>`,
};

it('tells maps, tilesets and sheets apart by their content, and names a file that was not dropped', async () => {
  const { page, state } = await open('viewer/?paused', { viewport: { width: 200, height: 400 } });
  const drop = (...names) =>
    dropFiles(
      page,
      names.map((name) => [name, files[name]]),
    );
  for (const [names, caption] of [
    [['set.json', 'map.json'], 'map.json · 16×16 orthogonal'],
    [['set.json', 'map.tmx'], 'map.tmx · 1×1 orthogonal'],
    [['set.json'], 'set.json · layers: 0, tiles: 1'],
    [['sheet.json'], 'sheet.json · frames: 1'],
  ]) {
    await drop('red.png', ...names);
    expect(await page.innerText('body')).toContain(caption);
    expect((await screenshot(page)).at(100, 200)).toEqual([255, 0, 0]);
  }
  await drop('map.json', 'set.json');
  expect(await state()).toBe('error');
  expect(await page.innerText('body')).toContain('it needs red.png');
});
