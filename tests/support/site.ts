import { chromium } from 'playwright';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, inject, onTestFinished } from 'vitest';
import { testLaunchOptions } from '../../scripts/chromium.js';

/** Gives a test file a browser. The result opens a page of the built sandbox, or any URL, and waits for it. */
export function useBrowser(...args) {
  let browser;
  beforeAll(async () => void (browser = await chromium.launch(testLaunchOptions(...args))));
  afterAll(() => browser.close());

  return async function open(path, { prepare, wait = true, ...contextOptions } = {}) {
    const context = await browser.newContext({ viewport: { width: 960, height: 600 }, ...contextOptions });
    context.setDefaultTimeout(90_000);
    onTestFinished(() => context.close());
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await prepare?.(page);
    await page.goto(new URL(path, inject('site')?.url).href);
    if (wait) await page.waitForSelector('body[data-state]', { state: 'attached' });
    return { page, errors, state: () => page.evaluate(() => document.body.dataset.state) };
  };
}

export async function screenshot(target, options) {
  const png = PNG.sync.read(await target.screenshot(options));
  const at = (x, y) => [...png.data.subarray((y * png.width + x) * 4, (y * png.width + x) * 4 + 3)];
  const colors = new Set(new Uint32Array(png.data.buffer, png.data.byteOffset, png.width * png.height)).size;
  return { width: png.width, height: png.height, data: png.data, at, colors };
}
