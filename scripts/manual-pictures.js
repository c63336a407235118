// @ts-check
// Takes the pictures of the manual's opening examples: node scripts/manual-pictures.js [page…]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { buildExamples } from './build-examples.js';
import { testLaunchOptions } from './chromium.js';
import { VIEWPORT, pictureOf } from './example-picture.js';
import { manualExamples } from './manual-examples.js';
import { inProject } from './site-config.js';

/** In bytes. The pictures are part of the package. */
const WANTED_SIZE = 24_000;
/** Where the screenshots stay as they were taken, to be looked at. */
const ORIGINALS = inProject('.cache/pictures');

/**
 * Runs in the browser. Gives the best WebP that is small enough, as a data URL.
 * @param {{ png: string, size: number }} picture
 */
async function toWebp({ png, size }) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  let url = '';
  for (const quality of [0.95, 0.9, 0.8, 0.7, 0.55, 0.4]) {
    url = canvas.toDataURL('image/webp', quality);
    if ((url.length * 3) / 4 <= size) break;
  }
  return url;
}

/**
 * @param {string} name
 * @param {unknown} problem
 */
function fail(name, problem) {
  console.error(`docs/${name}.md: ${problem}`);
  process.exitCode = 1;
}

const names = process.argv.slice(2).map((page) => basename(page, '.md'));
const examples = manualExamples().filter(({ name }) => names.length === 0 || names.includes(name));
for (const name of names.filter((one) => !examples.some((example) => example.name === one)))
  fail(name, 'There is no such topic, or its first ts block has no `export default defineGame(`.');
if (examples.length === 0) process.exit();

mkdirSync(ORIGINALS, { recursive: true });
const outDir = mkdtempSync(join(tmpdir(), 'tandem-examples-'));
await buildExamples(examples, outDir);
const server = await preview({
  configFile: false,
  appType: 'mpa',
  build: { outDir },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await chromium.launch(testLaunchOptions());
try {
  for (const { name } of examples) {
    const page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(120_000);
    try {
      const png = await pictureOf(page, `${server.resolvedUrls?.local[0]}${name}.html`);
      const url = await page.evaluate(toWebp, { png: png.toString('base64'), size: WANTED_SIZE });
      const bytes = Buffer.from(url.split(',')[1], 'base64');
      writeFileSync(inProject(`docs/images/${name}.webp`), bytes);
      writeFileSync(join(ORIGINALS, `${name}.png`), png);
      console.log(`docs/images/${name}.webp: ${Math.round(bytes.length / 1000)} kB`);
    } catch (error) {
      fail(name, error);
    }
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
  rmSync(outDir, { recursive: true });
}
