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

/** Shaders compile only in a browser, so a game that can have them gets a page. */
function pageFor(game) {
  const [worker, path] = ['worker', 'page'].map((end) => game.path.replace(/\.ts$/, `.shown.${end}.ts`));
  writeFile(
    worker,
    `import { serve } from 'tandem-engine/worker';
    import game from '${specifierOf(game.path)}';
    serve(game);`,
  );
  writeFile(
    path,
    `import { meshRenderer } from 'tandem-engine/3d/page';
    import { effectsRenderer } from 'tandem-engine/effects/page';
    import { start } from 'tandem-engine/page';
    const worker = () => new Worker(new URL('${specifierOf(worker)}.ts', import.meta.url), { type: 'module' });
    const renderers = [${game.specifiers.includes('tandem-engine/3d') ? 'meshRenderer, ' : ''}effectsRenderer];
    const app = await start({ canvas: document.querySelector('canvas'), worker, renderers, paused: true });
    await app.step(2);`,
  );
  return { ...game, path };
}

/** The modules to open in a browser: the page code that no other block imports or continues, and games with shaders. */
export function entriesOf(modules) {
  const isPartOf = (module, other) =>
    other.folder === module.folder &&
    other.line > module.line &&
    (other.path === module.path || other.specifiers?.includes(specifierOf(module.path)));
  const pages = modules.filter(
    (module) => module.runsIn === 'page' && !modules.some((other) => isPartOf(module, other)),
  );
  const shaded = modules.filter(
    (module) => isGame(module) && module.specifiers.includes('tandem-engine/effects'),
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
      return code.replace(/new URL\('([\w./-]+\.worker\.ts)', import\.meta\.url\)/g, (_, file) => {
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
    plugins: [workersAsEntries, tandem({ inspector: true })],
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
