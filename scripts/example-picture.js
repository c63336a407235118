// @ts-check
import { PNG } from 'pngjs';

export const VIEWPORT = { width: 640, height: 360 };
/** Long enough for motion to have spread things out. */
const TICKS = 120;
/** A picture is blank unless this many pixels differ from its corner. */
const LEAST_DRAWN = 200;

/**
 * Runs an example for some ticks, and returns a PNG of it. Throws on any error, and on a blank picture.
 * @param {import('playwright').Page} page
 * @param {string} url
 */
export async function pictureOf(page, url, ticks = TICKS) {
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    // These stay on a page that is used again, where they can no longer change this promise.
    page.on('pageerror', reject);
    page.on('console', (message) => message.type() === 'error' && reject(new Error(message.text())));
  });
  const run = async () => {
    await page.goto(`${url}?paused&seed=1`);
    await page.waitForSelector('body[data-state=ready]', { state: 'attached' });
    await page.evaluate((count) => window.app.step(count), ticks);
    return page.screenshot();
  };
  const picture = await Promise.race([failure, run()]);
  if (isBlank(picture)) throw new Error('The picture is blank. Have the example draw something.');
  return picture;
}

/** @param {Buffer} picture */
function isBlank(picture) {
  const { data } = PNG.sync.read(picture);
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  return pixels.filter((pixel) => pixel !== pixels[0]).length < LEAST_DRAWN;
}
