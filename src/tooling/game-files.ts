// With these a game needs no worker file, and its page no list of halves.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { type Plugin, normalizePath } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { ENGINE_FOLDER, SCRIPT } from './module-ids';

/** After a script's path: the worker's script for that game, and that page script's own `tandem-engine/page`. */
const [WORKER, PAGE] = ['.worker.js', '.tandem.js'];
const DERIVED = /(\.[cm]?[jt]sx?|\.vue|\.svelte)(\.worker|\.tandem)\.js$/;
const START_IMPORT = /(\bimport\s*\{[^}]*\bstart\b[^}]*\}\s*from\s*)['"]tandem-engine\/page['"]/;
const GAME_OPTION = /\bgame:\s*\(\)\s*=>\s*import\(\s*['"]([^'"]+)['"]\s*\)/g;

/** The engine's entries that hold a plugin's half, by the convention that they end in `/page`. */
export const BUILT_IN_HALVES = Object.keys(manifest.exports)
  .filter((entry) => /^\.\/(?!hot|extend).+\/page$/.test(entry))
  .map((entry) => manifest.name + entry.slice(1));

const workerFor = (game: string, page: string): string => {
  const path = `./${normalizePath(relative(dirname(page), game))}${WORKER}`;
  return `worker: () => new Worker(new URL(${JSON.stringify(path)}, import.meta.url), { type: 'module' })`;
};

/** Makes up a worker's script for a game's file. It is needed both for the page's build and for the worker's. */
export function derivedScripts(halves: readonly string[], root: () => string): Plugin {
  return {
    name: 'tandem:derived-scripts',
    enforce: 'pre',
    resolveId(id, importer) {
      const [path, query] = id.split('?');
      if (!DERIVED.test(path) || query === 'tandem-entry') return undefined;
      // The dev server asks by URL.
      const places = [
        importer && join(dirname(importer), path),
        join(root(), path),
        path.replace(/^\/@fs/, ''),
      ];
      const found = places.find((place) => place && existsSync(place.replace(DERIVED, '$1')));
      return found && normalizePath(found) + (query ? `?${query}` : '');
    },
    load(id) {
      const [path, query] = id.split('?');
      if (!DERIVED.test(path) || query === 'tandem-entry') return undefined;
      const source = path.replace(DERIVED, '$1');
      if (path.endsWith(PAGE)) return pageModule(source, halves, root());
      const game = JSON.stringify(`./${basename(source)}`);
      return `import { serve } from 'tandem-engine/worker';\nimport game from ${game};\nserve(game);\n`;
    },
  };
}

/** Has a page's script take `start` from a module that knows its game and the halves. It moves no line. */
export function connectPages(): Plugin {
  return {
    name: 'tandem:connect-pages',
    enforce: 'pre',
    async transform(code, id, options) {
      if (options?.ssr || !SCRIPT.test(id) || DERIVED.test(id.split('?')[0])) return undefined;
      if (id.includes('/node_modules/') || id.startsWith(ENGINE_FOLDER)) return undefined;
      const file = id.split('?')[0];
      let changed = code.replace(
        START_IMPORT,
        (_, start: string) => start + JSON.stringify(`./${basename(file)}${PAGE}`),
      );
      for (const [option, path] of code.matchAll(GAME_OPTION)) {
        const game = await this.resolve(path, id);
        if (game)
          changed = changed.replace(option, () => workerFor(game.id, file) + option.replace(/[^\n]/g, ''));
      }
      return changed === code ? undefined : { code: changed, map: null };
    },
  };
}

function pageModule(page: string, halves: readonly string[], root: string): string {
  const game = ['ts', 'js', 'tsx', 'jsx'].map((type) => join(dirname(page), `game.${type}`)).find(existsSync);
  const hasOwn = /\bworker\s*[:,}]|\bgame:\s*\(/.test(readFileSync(page, 'utf8'));
  const modules = halves.map((half) => `${JSON.stringify(half)}: () => import(${JSON.stringify(half)})`);
  return `import { start as startGame } from 'tandem-engine/page';
export * from 'tandem-engine/page';
const own = Object.entries(import.meta.glob(['/**/*.half.{ts,js}', '!**/dist/**']));
const modules = { ${modules.join(', ')}, ...Object.fromEntries(own.map(([path, load]) => [path.split('/').at(-1), load])) };
const halves = { project: ${JSON.stringify(projectName(root))}, modules };
export const start = (options) => startGame({ ${game && !hasOwn ? `${workerFor(game, page)}, ` : ''}halves, ...options });
`;
}

function projectName(folder: string): string | undefined {
  const file = join(folder, 'package.json');
  if (existsSync(file)) return (JSON.parse(readFileSync(file, 'utf8')) as { name?: string }).name;
  return dirname(folder) === folder ? undefined : projectName(dirname(folder));
}
