import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyReplay } from 'tandem-engine/server';
import { simulate } from 'tandem-engine/testing';
import { expect, inject, test } from 'vitest';
import pong from '../../sandbox/pong/game';
import { startServer } from '../support/servers';
import { useBrowser } from '../support/site';

const open = useBrowser();
const viewport = { width: 720, height: 560 };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByRole('textbox', { name, exact: true }).first();
const hash = (page) => page.evaluate(() => window.app.hash());
const step = (page, ticks) => page.evaluate((count) => window.app.step(count), ticks);
const canvasBox = (page) => page.locator('body > canvas').boundingBox();
const lastEdit = (page) => expect.poll(() => page.textContent('.edits small'));

async function select(page, query, side) {
  await page.getByRole('searchbox').fill(query);
  const row = page.getByRole('treeitem').first();
  await expect.poll(() => row.textContent()).toMatch(new RegExp(`${query}.*${side}$`));
  await row.click();
  await page.getByText(`Entity ${/\d+/.exec(await row.textContent())}`, { exact: true }).waitFor();
}

test('pong docks, takes shared and local edits, and saves and loads a replay that holds one', async () => {
  const { page, errors } = await open('?paused', { viewport });
  await button(page, 'Inspect').click();
  await expect.poll(() => canvasBox(page)).toEqual({ x: 0, y: 0, width: 340, height: 560 });
  await button(page, 'Move to the other side').click();
  await expect.poll(() => canvasBox(page)).toEqual({ x: 380, y: 0, width: 340, height: 560 });
  await page.locator('body > canvas').press('Enter');
  await step(page, 40);
  const before = await hash(page);

  await select(page, 'Camera', 'local');
  await field(page, 'near').fill('0.5');
  await page.keyboard.press('Enter');
  await lastEdit(page).toMatch('Camera.near, which is local');
  expect(await hash(page)).toBe(before);
  await button(page, 'Undo').click();
  await expect.poll(() => field(page, 'near').inputValue()).not.toBe('0.5');

  await select(page, 'Paddle', 'shared');
  await field(page, 'y').fill('77');
  await page.keyboard.press('Enter');
  await lastEdit(page).toBe('Edited Transform.y at tick 40');
  const edited = await hash(page);
  expect(edited).not.toBe(before);
  await page.getByRole('tab', { name: 'Systems' }).click();
  await expect.poll(() => step(page, 5).then(() => page.getByText('(local)').count())).toBeGreaterThan(0);
  const end = await hash(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save the replay').click(),
  ]);
  const replay = readFileSync(await download.path());
  expect((await (await simulate(pong, { replay })).play()).hash()).toBe(end);
  await expect(verifyReplay(pong, replay)).rejects.toThrow('holds an edit');

  await button(page, 'Undo').click();
  await expect.poll(() => hash(page)).toBe(before);
  const load = async (buffer) => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Load a replay').click(),
    ]);
    await chooser.setFiles({ name: 'a.replay', mimeType: 'application/octet-stream', buffer });
  };
  await load(replay.subarray(0, 50));
  await expect.poll(() => page.textContent('.problem')).toMatch('cut short');
  await load(replay);
  await page.waitForFunction(() => window.app.playback && window.app.stats.tick === 0);
  await page.getByRole('slider').fill('40');
  await expect.poll(() => hash(page)).toBe(edited);

  await button(page, 'Close').click();
  await expect.poll(() => canvasBox(page)).toEqual({ x: 0, y: 0, ...viewport });
  expect(errors).toEqual([]);
});

test('opening frees a locked pointer, and Branch ends picking and locks it again', async () => {
  const { page } = await open('examples/village/?paused', { viewport: { width: 400, height: 300 } });
  const isLocked = () => page.evaluate(() => !!document.pointerLockElement);
  await step(page, 5);
  await page.mouse.click(100, 60);
  await expect.poll(isLocked).toBe(true);
  await page.keyboard.press('Backquote');
  await expect.poll(isLocked).toBe(false);
  await page.getByLabel('Pick').check();
  await button(page, 'Step back').click();
  await page.getByRole('button', { name: 'Branch here' }).click();
  await expect.poll(isLocked).toBe(true);
  expect(await page.getByLabel('Pick').isChecked()).toBe(false);
});

test('on a phone a button opens it below the game, and an online match can only be looked at', async () => {
  const { outDir } = inject('site');
  const server = await startServer(`${outDir}-server/server.js`, { cwd: join(outDir, '../..') });
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const { page, errors } = await open(`${server.url}examples/arena/?online`, phone);
  await button(page, 'Inspect').tap();
  const panel = await page.getByRole('complementary', { name: 'Inspector' }).boundingBox();
  const game = await canvasBox(page);
  expect([panel.width, game.width, game.height > 100, game.y + game.height <= panel.y]).toEqual([
    360,
    360,
    true,
    true,
  ]);

  expect(await page.getByRole('note').textContent()).toMatch('online, so it cannot be edited');
  await select(page, 'Transform', 'shared');
  expect([await field(page, 'x').isDisabled(), await page.getByRole('slider').count()]).toEqual([true, 0]);
  expect([await page.textContent('.problem'), errors]).toEqual(['', []]);
});
