import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright';
import { tandem } from 'tandem-engine/vite';
import { build, preview } from 'vite';
import { launchOptions } from '../../scripts/chromium.js';
import { inProject } from '../../scripts/site-config.js';

const kilobytes = (text) => gzipSync(text).length / 1000;

function readScript(file) {
  const map = existsSync(`${file}.map`)
    ? new SourceMap(JSON.parse(readFileSync(`${file}.map`, 'utf8')))
    : undefined;
  return { code: readFileSync(file, 'utf8'), map };
}

/**
 * Builds a folder as a user would, from the built library and with no settings but the plugin, and returns the scripts
 * that its page and workers fetch until `play` is done.
 */
async function fetchedScripts(folder, query, play, plugins = [tandem()]) {
  const outDir = mkdtempSync(join(tmpdir(), 'tandem-size-'));
  const config = { root: inProject(folder), configFile: false, logLevel: 'error', plugins };
  // Hidden source maps change nothing in the scripts.
  config.build = { outDir, emptyOutDir: true, sourcemap: 'hidden' };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const paths = new Set();
  server.httpServer.prependListener('request', ({ url }) => url.endsWith('.js') && paths.add(url));
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0] + query);
    await page.waitForFunction(() => document.body.dataset.state, null, { timeout: 180_000 });
    if (await page.$('body[data-state=error]')) throw new Error(`${folder}: ${await page.innerText('body')}`);
    await play?.(page);
    return [...paths].map((path) => readScript(join(outDir, path)));
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}

/** A dependency's name, or the engine's folder. */
function partOf(source = '') {
  const [, dependency] = /.*node_modules\/([^/]+)/.exec(source) ?? [];
  // A worker's map counts from Vite's default folder, whatever the build's own.
  const path = posix.join('/dist/assets', source);
  const [, folder] = (source && /\/dist\/(systems\/\w+(?=\/)|\w+)/.exec(path)) || [];
  return dependency ?? folder ?? (source ? 'the game' : 'the bundler');
}

/** Shares each script's size among its parts, in proportion to the sizes that they have when gzipped alone. */
function breakDown(scripts) {
  const shares = {};
  for (const { code, map } of scripts) {
    const texts = {};
    code.split('\n').forEach((line, row) => {
      for (let column = 0; column < line.length; column += 8) {
        const part = partOf(map?.findEntry(row, column).originalSource);
        texts[part] = (texts[part] ?? '') + line.slice(column, column + 8);
      }
    });
    const alone = Object.entries(texts).map(([part, text]) => [part, kilobytes(text)]);
    const scale = kilobytes(code) / alone.reduce((sum, [, size]) => sum + size, 0);
    for (const [part, size] of alone) shares[part] = (shares[part] ?? 0) + size * scale;
  }
  return Object.entries(shares).sort(([, a], [, b]) => b - a);
}

const sizeOf = (scripts) => scripts.reduce((sum, { code }) => sum + kilobytes(code), 0);

function rowsFor(scene, scripts, target) {
  const ours = sizeOf(scripts);
  if (process.env.SIZE_BY_PART) {
    const lines = breakDown(scripts).map(([part, size]) => `${size.toFixed(1).padStart(6)} kB  ${part}`);
    console.error([`${scene}, by part:`, ...lines].join('\n'));
  }
  return [{ name: `Gzipped JavaScript, all threads: ${scene}`, unit: 'kB', ours, ...target }];
}

/** Past the first of the checks that a recording makes every few seconds. */
const runFiveSeconds = (page) =>
  page.waitForFunction(() => window.app.stats.tick > 300 && window.app.stats.drawCalls, null, {
    timeout: 180_000,
  });

export default {
  async sprite() {
    const ours = await fetchedScripts('bench/pages/moving-sprite', '', runFiveSeconds);
    const peer = sizeOf(await fetchedScripts('bench/pages/pixi-moving-sprite', '', runFiveSeconds, []));
    return rowsFor('a moving sprite', ours, { peer, peerName: 'PixiJS', limit: 0.6 });
  },
  pong: async () =>
    rowsFor('pong before its first frame', await fetchedScripts('sandbox', '?paused'), { limit: 230 }),
};
