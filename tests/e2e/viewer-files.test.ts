import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { dropFiles } from '../support/drop-files';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const viewport = { width: 460, height: 600 };
const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];
const png = (rgb) =>
  PNG.sync.write(
    Object.assign(new PNG({ width: 16, height: 16 }), {
      data: Buffer.alloc(1024, Buffer.from([...rgb, 255])),
    }),
  );
const TILESET = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="tile.png" width="16" height="16"/></tileset>`;
const MAP = `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="set.tsx"/>
  <layer id="1" name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>`;

const caption = (page) => expect.poll(() => page.textContent('output'));
const middle = async (page) => (await screenshot(page)).at(230, 300);

async function choose(page, name, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name }).click(),
  ]);
  await chooser.setFiles(files);
}

test('it opens with a heading, and shows its sample', async () => {
  const { page, errors } = await open('viewer/?paused', { viewport });
  expect(await page.getByRole('heading').textContent()).toBe('File viewer');
  await page.getByRole('button', { name: 'Show a sample' }).click();
  await caption(page).toMatch(/^meadow\.tmj · \d+×\d+ orthogonal/);
  expect([(await screenshot(page)).colors > 50, errors]).toEqual([true, []]);
});

test('it asks for missing files one by one, keeps the earlier ones, and names them in errors', async () => {
  const { page, state } = await open('viewer/?paused', { viewport });
  const problem = () => expect.poll(() => page.getByRole('alert').textContent());
  await choose(page, 'Choose files', { name: 'my map.tmx', mimeType: 'text/xml', buffer: Buffer.from(MAP) });
  await problem().toMatch(/my map\.tmx: .*it needs set\.tsx.*keeps the files/s);
  await dropFiles(page, [['set.tsx', TILESET]]);
  await problem().toMatch('it needs tile.png');
  await dropFiles(page, [['tile.png', 'not an image']]);
  await problem().toMatch('it needs the image tile.png');
  await dropFiles(page, [['tile.png', png(RED)]]);
  expect([await state(), await middle(page)]).toEqual(['ready', RED]);
  await caption(page).toMatch('my map.tmx · 1×1');

  for (const name of ['a.glb', 'b.png', 'c.ttf', 'd.svg', 'e.fnt', 'f.json']) {
    await dropFiles(page, [[name, '{ damaged']]);
    await problem().toSatisfy((text) => text.includes(name) && !text.includes('blob:'));
  }
});

test('it reads a dropped or a chosen folder, and tells namesakes in it apart', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tandem-folder-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = { '.git/a.tmx': 'hidden' };
  // A browser lists a hundred entries at a time.
  for (let i = 0; i < 110; i++) files[`day/${i}.txt`] = 'notes';
  for (const [level, color] of Object.entries({ day: RED, night: BLUE }))
    Object.assign(files, {
      [`${level}/map.tmx`]: MAP,
      [`${level}/set.tsx`]: TILESET,
      [`${level}/tile.png`]: png(color),
    });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, 'game', path)), { recursive: true });
    writeFileSync(join(folder, 'game', path), content);
  }

  const { page } = await open('viewer/?paused', { viewport });
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(folder, 'game')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data });
  await expect.poll(() => middle(page)).toEqual(RED);
  await page.getByLabel('File to show').selectOption('game/night/map.tmx');
  await expect.poll(() => middle(page)).toEqual(BLUE);

  await page.getByRole('link', { name: 'Start over' }).click();
  await page.waitForSelector('body[data-state]:not([data-used])');
  await choose(page, 'Choose a folder', join(folder, 'game'));
  await expect.poll(() => middle(page)).toEqual(RED);
  expect(await page.locator('option').count()).toBe(6);
});

test('a map zooms about the pointer, pans, pinches and fits again', async () => {
  const { page } = await open('viewer/?paused', { viewport, hasTouch: true });
  await dropFiles(page, Object.entries({ 'map.tmx': MAP, 'set.tsx': TILESET, 'tile.png': png(RED) }));
  const step = () => page.evaluate(() => window.app.step(1));
  /** The tile's left and right edge, one tick on. */
  const edges = async () => {
    await step();
    const { at } = await screenshot(page);
    const row = Array.from({ length: viewport.width }, (_, x) => at(x, 300).join() === RED.join());
    return [row.indexOf(true), row.lastIndexOf(true) + 1];
  };
  // A margin of 15% leaves it 400 of the 460 pixels.
  expect(await edges()).toEqual([30, 430]);
  await page.mouse.move(130, 300);
  await page.mouse.wheel(0, 300);
  await expect.poll(edges).toEqual([80, 280]);
  await page.mouse.down();
  await step();
  await page.mouse.move(170, 300);
  expect(await edges()).toEqual([120, 320]);
  await page.mouse.up();
  await page.keyboard.press('0');
  expect(await edges()).toEqual([30, 430]);

  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: places.map((x, id) => ({ id, x, y: 300 })),
    });
  await touch('touchStart', 130, 330);
  await step();
  await touch('touchMove', 180, 280);
  await expect.poll(edges).toEqual([130, 330]);
});
