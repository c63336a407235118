import { PNG } from 'pngjs';

export const VIEWPORT = { width: 640, height: 360 };
/** Long enough for motion to have spread things out. */
const TICKS = 120;
/** A picture is blank unless this many pixels differ from its corner. */
const LEAST_DRAWN = 200;

/** Runs an example's page for a fixed time, and returns a PNG of it. Throws on any error, and on a blank picture. */
export async function pictureOf(page, url, ticks = TICKS) {
  const errors = [];
  const { promise: thrown, resolve: stop } = deferred();
  const onThrow = (error) => stop(errors.push(error.message));
  const onLog = (message) => message.type() === 'error' && errors.push(message.text());
  page.on('pageerror', onThrow).on('console', onLog);
  const run = async () => {
    await page.goto(`${url}?paused&seed=1`);
    await page.waitForSelector('body[data-state]', { state: 'attached' });
    await page.evaluate((count) => window.app?.step(count), ticks);
    return page.screenshot();
  };
  try {
    const picture = await Promise.race([run(), thrown]);
    if (errors.length > 0) throw new Error([...new Set(errors)].join('\n'));
    if (isBlank(picture)) throw new Error('The picture is blank. Have the example draw something.');
    return picture;
  } finally {
    page.off('pageerror', onThrow).off('console', onLog);
  }
}

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

function isBlank(picture) {
  const { data } = PNG.sync.read(picture);
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  return pixels.filter((pixel) => pixel !== pixels[0]).length < LEAST_DRAWN;
}
