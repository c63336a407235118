import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { chromium } from 'playwright';
import { simulate } from 'tandem-engine/testing';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { testLaunchOptions } from '../../scripts/chromium.js';
import { screenshot } from '../support/site';
import { BROKEN_PAGE, PAGES } from './support/blocks';
import { blaming, writeModules } from './support/modules';
import { entriesOf, serveEntries } from './support/site';

const { root, modules } = writeModules([...PAGES, BROKEN_PAGE]);
const entries = entriesOf(modules);
let site, browser, page;
const errors = [];

beforeAll(async () => {
  [site, browser] = await Promise.all([serveEntries(root, entries), chromium.launch(testLaunchOptions())]);
  // One tab serves every run, since a new one costs a new process.
  page = await browser.newPage({ viewport: { width: 420, height: 300 } });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));

/** Imports the entry in a page, presses the button if that was given a handler, and goes on with `check`. */
const run = (entry, check) =>
  blaming(entry, async () => {
    const url = site.urlOf(entry);
    await page.goto(new URL('.', url).href);
    errors.length = 0;
    // As text, because vitest rewrites `import()` in a function.
    await page.evaluate(`import(${JSON.stringify(url)}).then((exports) => void (window.block = exports))`);
    await page.evaluate(async () => void (await document.querySelector('body > button').onclick?.()));
    await check?.(entry);
    expect(errors).toEqual([]);
  });

async function embedsInReact() {
  await page.getByRole('button', { name: 'Balls: 1' }).click();
  await page.getByRole('button', { name: 'Balls: 2' }).waitFor();
  await expect.poll(() => page.workers().length).toBe(1);
  // The gold ball is 60 above the middle of 400×200, and the new one somewhere on the middle row.
  const picture = await screenshot(page.locator('#root canvas'));
  expect(picture.at(200, 40)).toEqual([255, 215, 0]);
  expect(Array.from({ length: 400 }, (_, x) => picture.at(x, 100))).toContainEqual([255, 99, 71]);
  await page.evaluate(() => window.block.root.unmount());
  await expect.poll(() => page.workers().length).toBe(0);
}

async function recordsBreakout({ folder }) {
  const downloadBy = async (key) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press(key)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  await page.evaluate(() => window.block.app.pause());
  const video = await downloadBy('v');
  expect([video.name, video.bytes.toString('ascii', 4, 8)]).toEqual(['breakout.mp4', 'ftyp']);

  await page.keyboard.press('Space');
  await page.evaluate(() => window.block.app.step(70));
  const replay = await downloadBy('r');
  expect(replay.name).toBe('breakout.replay');
  const sim = await simulate((await import(`${folder}/game.ts`)).default, { replay: replay.bytes });
  await sim.play();
  expect(sim.view.points).toBeGreaterThan(0);
  expect(sim.view).toEqual(await page.evaluate(() => window.block.app.view));
}

async function opensInspector() {
  await page.keyboard.press('Backquote');
  await page.getByText('Resources').first().waitFor();
}

async function drawsExtensions({ path }) {
  if (basename(path) !== 'main.ts') return;
  // The canvas is 160×120. The bar reaches from x = -40 to 20 at y = 20, over its own circle and under the later one.
  const picture = await screenshot(page.locator('canvas'));
  const [lime, navy, red, magenta] = [
    [0, 255, 0],
    [0, 0, 128],
    [255, 0, 0],
    [255, 0, 255],
  ];
  expect([50, 62, 98].map((x) => picture.at(x, 40))).toEqual([red, lime, lime]);
  expect([picture.at(80, 30 + 18), picture.at(110, 40)]).toEqual([navy, picture.at(150, 10)]);
  expect([picture.at(25, 100), picture.at(135, 100)]).toEqual([magenta, magenta]);
  expect([picture.at(15, 100), picture.at(80, 102)]).toEqual([picture.at(150, 10), picture.at(150, 10)]);
}

/** These pages are served without a match server. */
async function findsNoServer() {
  await page.getByText('No match server answers').waitFor();
  errors.splice(
    0,
    Infinity,
    ...errors.filter((error) => !/No match server|Failed to load resource/.test(error)),
  );
}

/** What to see besides the absence of errors. */
const CHECKS = {
  'docs/react.md': embedsInReact,
  'docs/tutorial.md': recordsBreakout,
  'docs/online.md': findsNoServer,
  'docs/tutorial-online.md': findsNoServer,
  'docs/extending.md': drawsExtensions,
  'docs/inspector.md': opensInspector,
};

it.each(entries.filter(({ page }) => page !== BROKEN_PAGE).map((entry) => [entry.where, entry]))(
  '%s runs',
  (_, entry) => run(entry, CHECKS[entry.page]),
);

it('every worker and shader in the manual belongs to one of those runs', () => {
  const isRun = ({ folder, path, runsIn }) =>
    entries.some(
      (entry) =>
        entry.folder === folder &&
        (runsIn === 'worker' ? basename(path) === 'game.worker.ts' : entry.code.includes(basename(path))),
    );
  const parts = modules.filter(({ runsIn }) => runsIn === 'worker' || runsIn === 'shader');
  expect(parts.filter((part) => !isRun(part)).map(({ where }) => where)).toEqual([]);
  expect(entries.map(({ page }) => page)).toEqual(expect.arrayContaining(Object.keys(CHECKS)));
});

it.each([
  ['page code that throws', 32, /step\(\) got -1/],
  ['a shader that does not compile', 41, /wrong.*glsl:2: 'undeclared'/],
])('%s is reported with its page and line', async (_, line, cause) => {
  const entry = entries.find(({ where }) => where === `${BROKEN_PAGE}:${line}`);
  await expect(run(entry)).rejects.toThrow(new RegExp(`^${BROKEN_PAGE}:${line}: .*${cause.source}`, 's'));
});
