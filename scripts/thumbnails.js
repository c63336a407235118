// Takes the gallery's thumbnails: node scripts/thumbnails.js [example…]
import { readdirSync } from 'node:fs';
import { chromium } from 'playwright';
import { launchOptions } from './chromium.js';
import { inProject } from './site-config.js';
import { serveBuild } from './static-site.js';

/** Long enough for motion to have spread things out. */
const TICKS = 90;
const names = process.argv.length > 2 ? process.argv.slice(2) : readdirSync(inProject('sandbox/examples'));
process.env.TANDEM_PAGES = `examples.(${names.join('|')}).index`;

const site = await serveBuild();
const browser = await chromium.launch(launchOptions());
try {
  for (const name of names) {
    const page = await browser.newPage({ viewport: { width: 480, height: 300 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${site.url}examples/${name}/?paused&seed=1`);
    await page.waitForSelector('body[data-state=ready]');
    await page.addStyleTag({ content: 'body > :not(canvas) { display: none }' });
    await page.evaluate((ticks) => window.app.step(ticks), TICKS);
    await page.screenshot({ path: inProject(`sandbox/examples/${name}/thumbnail.jpg`), quality: 82 });
    await page.close();
  }
} finally {
  await browser.close();
  await site.close();
}
