import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, it } from 'vitest';
import { VIEWPORT, pictureOf } from '../../scripts/example-picture.js';
import { manualExamples } from '../../scripts/manual-examples.js';
import { buildManual } from '../../scripts/manual-site.js';
import { inProject } from '../../scripts/site-config.js';
import { startServer } from '../support/servers';
import { useBrowser } from '../support/site';

const open = useBrowser();
const { url, outDir } = inject('site');
const examples = manualExamples();
const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };
/** With this, an example waits to be clicked. */
const STILL = { reducedMotion: 'reduce' };

// Only this file needs the manual, so the other tests do not wait for it.
beforeAll(() => buildManual(join(outDir, 'manual')), 480_000);

const hydrated = (page) => page.waitForFunction(() => document.querySelector('#app')?.__vue_app__);
async function openManual(path, options) {
  const opened = await open(`manual/${path}`, { wait: false, ...options });
  await hydrated(opened.page);
  return opened;
}
const heading = (page) => page.locator('h1').innerText();
const pages = () => readdirSync(join(outDir, 'manual')).filter((file) => /(?<!404)\.html$/.test(file));

it('every opening example draws without an error', { timeout: 480_000 }, async () => {
  // One tab serves them all, since a new one costs a new process.
  const { page } = await open('about:blank', { wait: false, viewport: VIEWPORT });
  expect(examples.length).toBeGreaterThan(30);
  for (const { name } of examples)
    await expect.soft(pictureOf(page, `${url}manual/examples/${name}.html`, 10), name).resolves.toBeDefined();
});

it('every opening example has its picture', () => {
  const hasPicture = (name) =>
    readFileSync(inProject(`docs/${name}.md`), 'utf8').includes(`](images/${name}.webp)`);
  expect(examples.map(({ name }) => name).filter((name) => !hasPicture(name))).toEqual([]);
});

it('an example runs beside its code, and takes the wheel and the keys only once it is clicked', async () => {
  const { page, errors } = await openManual('ui.html', DESKTOP);
  await page.waitForSelector('.example-stage.started');
  const [game, code] = await Promise.all(
    ['.example iframe', '.example-code'].map((part) => page.locator(part).boundingBox()),
  );
  expect(game.x).toBeCloseTo(code.x + code.width, 0);
  expect(game.y).toBeCloseTo(code.y, 0);
  expect(await page.locator('.example-code code').first().textContent()).toBe(
    examples.find(({ name }) => name === 'ui').files['game.ts'].trimEnd(),
  );
  const frame = page.frames()[1];
  await frame.evaluate(() => {
    window.heard = [];
    for (const type of ['keydown', 'wheel']) addEventListener(type, () => window.heard.push(type), true);
  });
  const state = () => frame.evaluate(() => [window.heard, window.app.volume]);
  const scrolled = () => page.evaluate(() => scrollY);
  await expect.poll(() => frame.evaluate(() => window.app.stats.tick)).toBeGreaterThan(5);

  await page.mouse.move(game.x + 20, game.y + 60);
  await page.mouse.wheel(0, 30);
  await expect.poll(scrolled).toBe(30);
  await page.keyboard.press('ArrowDown');
  await expect.poll(scrolled).toBeGreaterThan(30);
  expect(await state()).toEqual([[], 0]);

  await page.getByRole('button', { name: 'Play' }).click();
  await page.keyboard.press('ArrowDown');
  await expect.poll(state).toEqual([['keydown'], 1]);

  await page.click('h1');
  await page.keyboard.press('ArrowDown');
  expect([await state(), errors]).toEqual([[['keydown'], 0], []]);
});

it('on a phone the poster is above the code, and a tap starts the example', async () => {
  const { page, errors } = await openManual('drawing.html', { ...PHONE, ...STILL });
  const poster = page.locator('.example-stage img');
  await expect.poll(() => poster.evaluate((image) => image.naturalWidth)).toBe(640);
  const [game, code] = [await poster.boundingBox(), await page.locator('.example-code').boundingBox()];
  expect([game.y + game.height <= code.y, page.frames().length]).toEqual([true, 1]);
  await page.getByRole('button', { name: 'Play' }).tap();
  await page.waitForSelector('.example-stage.started.live');
  expect((await page.locator('iframe').boundingBox()).width).toBeCloseTo(game.width, 0);
  expect(errors).toEqual([]);
});

it('search finds a page', async () => {
  const { page, errors } = await openManual('', { ...DESKTOP, ...STILL });
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('searchbox').fill('butler');
  await page.locator('.VPLocalSearchBox .result').first().click();
  await expect.poll(() => heading(page)).toMatch(/^Publishing/);
  expect([page.url().split('#')[0], errors]).toEqual([`${url}manual/publishing.html`, []]);
});

it('under `npm run serve`, links lead from pong to the manual, the reference and its search, and back', async () => {
  const server = await startServer(`${outDir}-server/server.js`, { cwd: join(outDir, '../..') });
  const { page, errors } = await open(`${server.url}?paused`, { viewport: PHONE.viewport });

  await page.getByRole('link', { name: 'Manual' }).click();
  await page.setViewportSize(DESKTOP.viewport);
  await page.locator('.VPNavBar').getByRole('link', { name: 'API reference' }).click();
  await page.waitForFunction(() => window.searchData);
  await page.click('#tsd-search-trigger');
  // It ignores what is typed before its index is unpacked, and searches only after a pause in the typing.
  const search = async () => {
    const results = await page.locator('#tsd-search-results a').count();
    if (results === 0) await page.fill('#tsd-search-input', 'defineGame');
    return results;
  };
  await expect.poll(search, { interval: 1000 }).toBeGreaterThan(0);
  await page.locator('#tsd-search-results a').first().click();
  await expect.poll(() => heading(page)).toMatch('defineGame');
  await page.getByRole('link', { name: 'The manual' }).click();
  await page.locator('.VPNavBar').getByRole('link', { name: 'Play pong' }).click();
  await expect.poll(() => page.title()).toBe('Pong · Tandem');
  expect(errors).toEqual([]);
});

it('every page fits a phone, is in the sidebar, and links only to what exists', async () => {
  const { page, errors } = await openManual('', { ...PHONE, ...STILL });
  const [ids, links, tooWide] = [new Set(), new Set(), []];
  for (const file of pages()) {
    const link = file === 'index.html' ? '.VPNavBarTitle a' : `.VPSidebar a[href$="/${file}"]`;
    await page.$eval(link, (element) => element.click());
    await page.waitForSelector(`.vp-doc._${file.replace(/(^index)?\.html$/, '')}`);
    const found = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      ids: [...document.querySelectorAll('[id]')].map(({ id }) => id),
      links: [...document.querySelectorAll('a[href], img')].map((element) => element.href ?? element.src),
    }));
    if (found.width > PHONE.viewport.width) tooWide.push(file);
    for (const id of found.ids) ids.add(`manual/${file}#${id}`);
    for (const href of found.links)
      if (href.startsWith(new URL(url).origin))
        links.add(href.replace(url, '').replace('/#', '/index.html#'));
  }
  const leadsSomewhere = (link) => (link.includes('#') ? ids.has(link) : existsSync(join(outDir, link)));
  expect([tooWide, [...links].filter((link) => !leadsSomewhere(link)), errors]).toEqual([[], [], []]);
});
