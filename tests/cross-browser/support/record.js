import { chromium } from 'playwright';
import { testLaunchOptions } from '../../../scripts/chromium.js';
import { fixSize, play, thumbnail } from './play.js';

async function record(url, viewport) {
  const browser = await chromium.launch(testLaunchOptions());
  try {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(90_000);
    await page.goto(url);
    await page.waitForSelector('body[data-state]', { state: 'attached' });
    if (await page.evaluate(() => !window.app && document.body.dataset.state === 'ready')) return undefined;
    await page.evaluate(fixSize);
    const picture = await page.evaluate(thumbnail);
    await page.evaluate(play);
    const files = await page.evaluate(async () => ({
      hash: await window.app.hash(),
      replay: [...(await window.app.saveReplay())],
      save: [...(await window.app.save())],
    }));
    return { picture, ...files };
  } finally {
    await browser.close();
  }
}

const recordings = new Map();

/** A vitest command. It plays a page's game, if it has one, and gives what the other browsers must agree with. */
export function recordInChromium(_, url, viewport) {
  if (!recordings.has(url)) recordings.set(url, record(url, viewport));
  return recordings.get(url);
}
