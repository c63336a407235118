import { chromium } from 'playwright';
import { PNG } from 'pngjs';
import { launchOptions } from '../scripts/chromium.js';
import { inProject } from '../scripts/site-config.js';
import { serveBuild } from '../scripts/static-site.js';
import { mainThreadTime, threadCost, threadsOf } from './threads.js';

export { alternate, median } from './timing.js';
export { allocation, memory, sum, threadCost, threadsOf } from './threads.js';

/** The CPU milliseconds that this process spends on `work`. */
export async function cpuTime(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Runs in the page. It waits on the counter itself, because polling would be charged to the frames. */
function awaitFrames(count) {
  const { stats } = window.app;
  let drawn = stats.frames;
  const target = drawn + count;
  return new Promise((resolve) => {
    const set = (value) => {
      drawn = value;
      if (drawn >= target) resolve({ drawn, now: performance.now() });
    };
    Object.defineProperty(stats, 'frames', { get: () => drawn, set });
    set(drawn);
  });
}

/** Lets a page draw `count` more frames. Returns the frames drawn so far, and the page's clock. */
export async function runFrames(page, count) {
  const { main } = await threadsOf(page);
  const expression = `(${awaitFrames})(${count})`;
  const { result, exceptionDetails } = await main('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(`${page.url()} counts no frames: ${result.description}`);
  return result.value;
}

/** Pauses a Tandem page, and gives it exactly one tick and one draw in each of `count` display frames. */
export function stepFrames(page, count) {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) {
      await new Promise(requestAnimationFrame);
      await window.app.step(1);
    }
  }, count);
}

/** The milliseconds for each frame that a running page draws: `main` of its main thread's CPU, `wall` by the clock. */
export async function frameTimes(page, { frames = 30, warmUp = 15 } = {}) {
  const after = async (count) => ({ ...(await runFrames(page, count)), cpu: await mainThreadTime(page) });
  const first = await after(warmUp);
  const last = await after(frames);
  const drawn = last.drawn - first.drawn;
  return { main: (last.cpu - first.cpu) / drawn, wall: (last.now - first.now) / drawn };
}

export async function frameCost(page, options) {
  return (await frameTimes(page, options)).main;
}

/**
 * The CPU milliseconds of `{ main, worker }` for one tick and one frame. A running game would not do: when drawing
 * is slow it runs several ticks for each frame, and may pack frames that are never drawn.
 */
export async function tickCost(page, { frames = 15, warmUp = 5 } = {}) {
  await stepFrames(page, warmUp);
  const { main, worker } = await threadCost(page, () => stepFrames(page, frames));
  return { main: main / frames, worker: worker / frames };
}

/** A canvas as the user sees it: `{ width, height, data }`. */
export async function screenshot(page) {
  const clip = await page.evaluate(() => document.querySelector('canvas').getBoundingClientRect().toJSON());
  return PNG.sync.read(await page.screenshot({ clip }));
}

/** The share of a picture's pixels that are not black, and how many colours they have. */
export function inkOf({ data }) {
  const colors = new Set();
  let inked = 0;
  for (let i = 0; i < data.length; i += 4) {
    const color = data.readUIntBE(i, 3);
    if (!color) continue;
    inked++;
    colors.add(color);
  }
  return { share: inked / (data.length / 4), colors: colors.size };
}

export async function inkShare(page) {
  return inkOf(await screenshot(page)).share;
}

/** Runs `measure`, and throws unless the canvas changed meanwhile and has ink and colours in the given ranges. */
export async function whileDrawing(page, { ink, colors }, measure) {
  const before = await screenshot(page);
  const result = await measure();
  const after = await screenshot(page);
  const found = inkOf(after);
  const within = (value, [least, most]) => value >= least && value <= most;
  if (!within(found.share, ink) || !within(found.colors, colors))
    throw new Error(
      `${page.url()} did not draw the scene: ${found.share} is ink, in ${found.colors} colours.`,
    );
  if (after.data.equals(before.data)) throw new Error(`Nothing moves in ${page.url()}.`);
  return result;
}

/** Builds one page alone, as a game would be. */
function servePage(folder, page) {
  const file = inProject(`${folder}/${page}${page.endsWith('.html') ? '' : 'index.html'}`);
  process.env.TANDEM_PAGES = `^${file.replace(/\W/g, '\\$&')}$`;
  return serveBuild(folder);
}

/** Builds and opens pages on demand. */
export function createBrowserTools() {
  const folders = { sandbox: 'sandbox', pages: 'bench/pages' };
  const sites = {};
  let browser;
  return {
    async open(path, { prepare, ...contextOptions } = {}) {
      const [, name, folder, query] = /^(\w+)\/([^?]*)(.*)$/.exec(path);
      const { url } = (sites[`${name}/${folder}`] ??= await servePage(folders[name], folder));
      browser ??= await chromium.launch(launchOptions());
      const page = await browser.newPage({ viewport: { width: 900, height: 700 }, ...contextOptions });
      page.setDefaultTimeout(180_000);
      await prepare?.(page);
      const crash = new Promise((_, reject) => page.once('pageerror', reject));
      crash.catch(() => {});
      await page.goto(url + folder + query);
      await Promise.race([crash, page.waitForFunction(() => document.body.dataset.state)]);
      if (await page.evaluate(() => document.body.dataset.state === 'error'))
        throw new Error(`${path}: ${await page.innerText('body')}`);
      return page;
    },
    async closePages() {
      for (const context of browser?.contexts() ?? []) await context.close();
    },
    async close() {
      await browser?.close();
      for (const { close } of Object.values(sites)) await close();
    },
  };
}
