import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tandem } from 'tandem-engine/vite';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { inProject } from '../../../scripts/site-config.js';

const START = "import { start } from 'tandem-engine/page';\n";
const BY_HAND = "worker: () => new Worker(new URL('./own.js', import.meta.url), { type: 'module' })";
const FILES = {
  'index.html': '<script type="module" src="./main.js"></script>',
  'game.js': "export default console.log('the game');",
  'own.js': "console.log('by hand');",
  // Stands for the engine, which would make each build take seconds.
  'engine.js': 'export const start = console.log, serve = console.log, defineGame = console.log;',
};

/** Builds a page, and tells what its workers hold and whether it can fetch halves. */
async function buildPage(files) {
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = mkdtempSync(inProject('.cache/game files-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, code] of Object.entries({ ...FILES, ...files })) writeFileSync(join(root, name), code);
  const alias = [{ find: /^tandem-engine.*/, replacement: join(root, 'engine.js') }];
  const { output } = await build({
    ...{ root, configFile: false, logLevel: 'silent', resolve: { alias }, plugins: [tandem()] },
    build: { write: false, minify: false },
  });
  const codeOf = (type) =>
    output.map((file) => (file.type === type ? (file.code ?? file.source) : '')).join();
  expect(codeOf('chunk')).not.toContain('the game');
  const workers = ['the game', 'by hand'].filter((text) => codeOf('asset').includes(text));
  return { workers, hasHalves: codeOf('chunk').includes('tandem-engine/3d/page') };
}

test.each(
  Object.entries({
    'no option': `${START}start({});`,
    'the option': `${START}start({ signal: make(), game: () => import('./game') });`,
    'comments that look like code': `// ${START}${START}// In a worker, so it is smooth.\nstart({});`,
    'a string that looks like the option': `${START}alert("game: () => import('./game')"); start({});`,
    'a namespace':
      "import * as page from 'tandem-engine/page'; page.start({ game: () => import('./game') });",
    'a dynamic import': "const { start } = await import('tandem-engine/page'); start({});",
  }),
)('a page with %s gets its worker and its halves', async (_, main) => {
  expect(await buildPage({ 'main.js': main })).toEqual({ workers: ['the game'], hasHalves: true });
});

test('so does a script in the HTML, and a function that passes the option on', async () => {
  const inline = { 'index.html': `<script type="module">${START}start({});</script>` };
  const wrapped = {
    'main.js': "import { boot } from './boot.js'; boot({ game: () => import('./game') });",
    'boot.js': `${START}export const boot = (options) => start(options);`,
    'game.js': "import { defineGame } from 'tandem-engine'; export default defineGame('the game');",
  };
  for (const files of [inline, wrapped])
    expect(await buildPage(files)).toEqual({ workers: ['the game'], hasHalves: true });
});

test.each(
  Object.entries({
    "a router's table": {
      'main.js': "route({ game: () => import('./play.js') });",
      'play.js': `${START}export const show = () => start({ ${BY_HAND} });`,
    },
    'a game.js that has no default export': {
      'main.js': `${START}import { options } from './options.js'; start({ ...options });`,
      'options.js': `export const options = { ${BY_HAND} };`,
      'game.js': 'export const game = 1;',
    },
  }),
)('a page with its own worker and %s is left as it is', async (_, files) => {
  expect((await buildPage(files)).workers).toEqual(['by hand']);
});
