import { chromium } from 'playwright';
import { PNG } from 'pngjs';
import { launchOptions } from '../scripts/chromium.js';
import { serveBuild } from '../scripts/static-site.js';

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes each measurement in turn, `rounds` times over, and returns the median of each. */
export async function alternate(rounds, ...measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map(median);
}

/** The CPU milliseconds that this process spends on `work`. */
export async function cpuTime(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The CPU milliseconds of a page's main thread for each frame that it draws, after some to warm up. */
export async function frameCost(page, { frames = 30, warmUp = 15 } = {}) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const after = async (count) => {
    const drawn = await page.evaluate(async (count) => {
      const target = window.app.stats.frames + count;
      // A timer would fire many times in one frame of a software rasteriser, and be charged to that frame.
      while (window.app.stats.frames < target) await new Promise(requestAnimationFrame);
      return window.app.stats.frames;
    }, count);
    const { metrics } = await devtools.send('Performance.getMetrics');
    return { drawn, seconds: metrics.find(({ name }) => name === 'ThreadTime').value };
  };
  const first = await after(warmUp);
  const last = await after(frames);
  return ((last.seconds - first.seconds) * 1000) / (last.drawn - first.drawn);
}

/** The share of a canvas's pixels that are not black, to check that a scene was really drawn. */
export async function inkShare(page) {
  const { data } = PNG.sync.read(await page.screenshot({ clip: await page.locator('canvas').boundingBox() }));
  let inked = 0;
  for (let i = 0; i < data.length; i += 4) if (data[i] + data[i + 1] + data[i + 2] > 0) inked++;
  return inked / (data.length / 4);
}

/** Builds and opens pages on demand. */
export function createBrowserTools() {
  const folders = { sandbox: 'sandbox', pages: 'bench/pages' };
  const sites = {};
  let browser;
  const serve = async (name) => (sites[name] ??= await serveBuild(folders[name]));
  return {
    serve,
    async open(path, { prepare, ...contextOptions } = {}) {
      const [, name, rest] = /^(\w+)\/(.*)$/.exec(path);
      const { url } = await serve(name);
      browser ??= await chromium.launch(launchOptions());
      const page = await browser.newPage({ viewport: { width: 900, height: 700 }, ...contextOptions });
      page.setDefaultTimeout(180_000);
      await prepare?.(page);
      await page.goto(url + rest);
      await page.waitForSelector('body[data-state]', { state: 'attached' });
      if (await page.$('body[data-state=error]')) throw new Error(`${path}: ${await page.innerText('body')}`);
      return page;
    },
    async close() {
      await browser?.close();
      for (const { close } of Object.values(sites)) await close();
    },
  };
}
