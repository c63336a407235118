// @ts-check
// Makes a page, NAME.html, of each of the manual's opening examples.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mergeConfig, normalizePath } from 'vite';
import { copyAsset, filesNamedIn } from './manual-assets.js';
import { baseConfig, inProject } from './site-config.js';
import { buildForProduction } from './static-site.js';

/** @typedef {import('./manual-examples.js').Example} Example */

const OWN_START = inProject('manual/examples/start.ts');
const WORKER_URL = /new URL\("([\w./-]+\.worker\.js)", import\.meta\.url\)/g;

/**
 * Vite would bundle the whole engine again for each worker. As entries of one build, they share it.
 * @type {(root: string) => import('vite').Plugin}
 */
const workersAsEntries = (root) => ({
  name: 'workers-as-entries',
  enforce: 'pre',
  transform(code, id) {
    if (!id.startsWith(root)) return undefined;
    const changed = code.replace(WORKER_URL, (_, file) => {
      const chunk = this.emitFile({
        type: 'chunk',
        id: join(dirname(id), file),
        preserveSignature: 'strict',
      });
      return `import.meta.ROLLUP_FILE_URL_${chunk}`;
    });
    return { code: changed, map: null };
  },
});

/**
 * The examples call the site's own `start`, without a change to their code.
 * @type {(root: string) => import('vite').Plugin}
 */
const ownStart = (root) => ({
  name: 'own-start',
  enforce: 'pre',
  resolveId: (id, importer) =>
    importer?.startsWith(root) && normalizePath(id).endsWith('/src/entries/page.ts') ? OWN_START : undefined,
});

/**
 * @param {Example} example
 * @param {string} root
 */
function writeSources({ name, files, html }, root) {
  for (const [file, code] of Object.entries(files)) {
    const path = join(root, name, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
    // A `new URL('./…')` counts from the script, and a plain string from the page.
    for (const asset of filesNamedIn(code))
      copyAsset(asset, join(root, asset.startsWith('./') ? name : 'public'));
  }
  const page = readFileSync(inProject('manual/examples/page.html'), 'utf8')
    .replaceAll('NAME', name)
    .replace('<!-- elements -->', () => html.replace(/<(canvas|script)\b.*?<\/\1>/gs, ''));
  writeFileSync(join(root, `${name}.html`), page);
}

/**
 * @param {Example[]} examples
 * @param {string} outDir
 */
export async function buildExamples(examples, outDir) {
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = normalizePath(mkdtempSync(inProject('.cache/examples-')));
  try {
    for (const example of examples) writeSources(example, root);
    const config = mergeConfig(baseConfig(root), {
      configFile: false,
      logLevel: 'error',
      plugins: [ownStart(root), workersAsEntries(root)],
      build: {
        outDir,
        emptyOutDir: true,
        // Vite's way of preloading needs a document, which a worker lacks.
        modulePreload: false,
        reportCompressedSize: false,
        rolldownOptions: {
          input: examples.map(({ name }) => join(root, `${name}.html`)),
          // The inspector and errors show systems by name.
          output: { keepNames: true },
        },
      },
    });
    await buildForProduction(config);
  } finally {
    rmSync(root, { recursive: true });
  }
}
