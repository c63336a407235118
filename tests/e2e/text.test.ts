import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, it } from 'vitest';
import example from '../../sandbox/examples/text/game';
import { screenshot, useBrowser } from '../support/site';
import { FILES } from '../support/text-fonts';

const open = useBrowser();
const viewport = { width: 400, height: 300 };
/** What gives each optional part away in a downloaded file. */
const PARTS = {
  shaper: 'hb_shape',
  bidi: 'getEmbeddingLevels',
  woff2: 'decompress the font data',
  wrapping: 'nextBreak',
  inter: 'Inter Project Authors',
};

/** Opens a page, with a file served as /font.*, and tells which optional parts it downloaded. */
async function visit(path, file) {
  const bodies = [];
  const prepare = async (page) => {
    if (file)
      await page.context().route(
        ({ pathname }) => pathname.startsWith('/font.'),
        (route) => route.fulfill({ body: readFileSync(file) }),
      );
    page
      .context()
      .on(
        'request',
        (request) =>
          request.url().endsWith('.js') &&
          bodies.push(fetch(request.url()).then((response) => response.text())),
      );
  };
  const opened = await open(path, { prepare, viewport });
  const code = (await Promise.all(bodies)).join();
  return { ...opened, parts: Object.keys(PARTS).filter((part) => code.includes(PARTS[part])) };
}

const view = (file) => visit(`viewer/?paused&url=/font.${file.split('.').at(-1)}`, file);

describe('a game downloads only the text code that it needs', () => {
  it.each([
    // Pong gives the UI its own font, and the example leaves it the default one.
    ['pong', () => visit('?paused'), ['wrapping']],
    ['the UI example', () => visit('examples/ui/?paused'), ['wrapping', 'inter']],
    ['a variable Latin WOFF2 font', () => view(FILES.variable), ['shaper', 'bidi', 'woff2', 'wrapping']],
    ['an Arabic WOFF font', () => view(FILES.arabic), ['shaper', 'bidi', 'wrapping']],
  ])('%s', async (_, go, expected) => {
    const { parts, state, errors } = await go();
    expect([await state(), parts, errors]).toEqual(['ready', expected, []]);
  });
});

it('measures text in the worker exactly as simulate() does', async () => {
  const { page } = await open('examples/text/?paused&seed=same', { viewport });
  const { width, height } = await page.locator('canvas').boundingBox();
  const sim = await simulate(example, { seed: 'same', viewport: { width, height } });
  // The example sizes a panel by measuring a paragraph of three weights and two scripts.
  expect(await page.evaluate(() => window.app.hash())).toBe(sim.hash());
});

it("reports a shaper that cannot be fetched, by the font's name", async () => {
  const prepare = async (page) => {
    await page.context().route('**/*.wasm', (route) => route.fulfill({ status: 404 }));
    await page.context().route(
      ({ pathname }) => pathname === '/font.woff',
      (route) => route.fulfill({ path: FILES.arabic }),
    );
  };
  const { page, state } = await open('viewer/?url=/font.woff', { prepare, viewport });
  expect(await state()).toBe('error');
  expect(await page.innerText('body')).toMatch(/the font .*HarfBuzz/s);
});

const samples = process.env.TANDEM_SAMPLES && join(process.env.TANDEM_SAMPLES, 'fonts');

describe.skipIf(!samples)('the viewer draws sample fonts', () => {
  const names = samples ? readdirSync(samples, { recursive: true }) : [];

  it.each(names.filter((name) => /\.(ttf|otf|woff2?)$/.test(name)))('%s', async (name) => {
    const { page, state, errors } = await view(join(samples, name));
    expect([await state(), errors]).toEqual(['ready', []]);
    await page.addStyleTag({ content: 'footer { display: none }' });
    const { data } = await screenshot(page);
    expect(data.filter((byte, i) => i % 4 === 0 && byte > 110).length).toBeGreaterThan(200);
  });
});
