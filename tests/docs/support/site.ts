import { dirname, join, relative } from 'node:path';
import { build, preview } from 'vite';
import { alias } from '../../../scripts/site-config.js';
import { isGame, specifierOf, writeFile } from './modules';
import { writeStandIns } from './stand-ins';

const HTML = `<!doctype html>
<link rel="icon" href="data:," />
<div id="root"></div>
<canvas width="160" height="120"></canvas>
<button>Press</button><input /><output></output>`;

/** Shaders and the page's halves of plugins run only in a browser, so a game with them gets a page. */
function pageFor(game) {
  const path = game.path.replace(/\.ts$/, '.shown.ts');
  writeFile(
    path,
    `import { start } from 'tandem-engine/page';
    const canvas = document.querySelector('canvas');
    const app = await start({ canvas, game: () => import('${specifierOf(game.path)}'), paused: true });
    await app.step(2);`,
  );
  return { ...game, path };
}

/** The modules to open in a browser: the page code that no other block imports or continues, and games whose plugins have a half there. */
export function entriesOf(modules) {
  const isPartOf = (module, other) =>
    other.folder === module.folder &&
    other.line > module.line &&
    (other.path === module.path || other.specifiers?.includes(specifierOf(module.path)));
  const pages = modules.filter(
    (module) => module.runsIn === 'page' && !modules.some((other) => isPartOf(module, other)),
  );
  const shaded = modules.filter(
    (module) =>
      isGame(module) &&
      module.specifiers.some((from) =>
        /^tandem-engine\/(effects|language|light|particles|storage)$/.test(from),
      ),
  );
  return [...pages, ...shaded.map(pageFor)];
}

/** Builds and serves the entries. `urlOf` gives a module's script, and beside that is a page to import it in. */
export async function serveEntries(root, entries) {
  const nameOf = (path) => relative(root, path).replace(/\.tsx?$/, '');
  // Vite would bundle the whole engine again for each worker. As entries of one build, they share it.
  const workersAsEntries = {
    name: 'workers-as-entries',
    enforce: 'pre',
    transform(code, id) {
      if (!id.startsWith(root)) return undefined;
      return code.replace(/new URL\(['"]([\w./-]+\.worker\.[jt]s)['"], import\.meta\.url\)/g, (_, file) => {
        const path = join(dirname(id), file);
        this.emitFile({ type: 'chunk', id: path, fileName: `${nameOf(path)}.js` });
        return `'/${nameOf(path)}.js'`;
      });
    },
  };
  const outDir = join(root, 'dist');
  const { tandem } = await import('tandem-engine/vite');
  const config = {
    root,
    configFile: false,
    logLevel: 'error',
    appType: 'mpa',
    resolve: { alias },
    plugins: [tandem({ inspector: true }), workersAsEntries],
    oxc: { jsx: { runtime: 'automatic' } },
    build: {
      outDir,
      minify: false,
      modulePreload: false,
      reportCompressedSize: false,
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: Object.fromEntries(entries.map(({ path }) => [nameOf(path), path])),
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: '[name].js' },
      },
    },
    preview: { host: '127.0.0.1', port: 0, headers: { 'Cache-Control': 'max-age=600' } },
  };
  // Under vitest this is a development build, which StrictMode and `import.meta.env.DEV` need.
  await build(config);
  for (const entry of entries) {
    const served = join(outDir, relative(root, entry.folder));
    writeFile(join(served, 'index.html'), HTML);
    await writeStandIns(entry, served);
  }
  const server = await preview(config);
  return {
    urlOf: ({ path }) => `${server.resolvedUrls.local[0]}${nameOf(path)}.js`,
    close: () => server.close(),
  };
}
