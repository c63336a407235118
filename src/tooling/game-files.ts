// With these a game needs no worker file, and its page no list of halves.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { stripLiteral } from 'strip-literal';
import { type Plugin, normalizePath } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { ENGINE_FOLDER, SCRIPT } from './module-ids';

/** After a script's path: the worker's script for that game, and that page script's own `tandem-engine/page`. */
const [WORKER, PAGE] = ['.worker.js', '.tandem.js'];
const PAGE_ENTRY = 'tandem-engine/page';
const DERIVED = /(\.[cm]?[jt]sx?|\.vue|\.svelte|\.html)(\.worker|\.tandem)\.js$/;
// These are tried on code whose comments and strings have been blanked, which keeps every place as it was.
export const IMPORTED = /\b(?:from|import\s*\()\s*(['"] *['"])/g;
const GAME_OPTION = /\bgame:\s*\(\)\s*=>\s*import\(\s*(['"] *['"])\s*\)/g;
const OWN_WORKER = /\bworker\s*[:,}]|\bgame:\s*\(/;
const DEFAULT_EXPORT = /\bexport\s+default\b|\bdefault\s*[,}]/;

const blankedFile = (file: string): string =>
  existsSync(file) ? stripLiteral(readFileSync(file, 'utf8')) : '';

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
      if (path.endsWith(PAGE)) {
        // The dev server would take this for an import. The script would then be in a cycle, and saving it would reload nothing.
        if (this.environment.mode !== 'dev') this.addWatchFile(source);
        return pageModule(source, halves, root());
      }
      const game = JSON.stringify(`./${basename(source)}`);
      return `import { serve } from 'tandem-engine/worker';\nimport game from ${game};\nserve(game);\n`;
    },
    hotUpdate({ file }) {
      const { moduleGraph } = this.environment;
      for (const module of moduleGraph.getModulesByFile(file + PAGE) ?? [])
        moduleGraph.invalidateModule(module);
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
      if (!code.includes(PAGE_ENTRY) && !code.includes('game:')) return undefined;
      const file = id.split('?')[0];
      const blanked = stripLiteral(code);
      const patterns = /\bstart\b/.test(blanked) ? [IMPORTED, GAME_OPTION] : [GAME_OPTION];
      const matches = patterns.flatMap((pattern) => [...blanked.matchAll(pattern)]);
      let changed = code;
      // From the end, so that the earlier places still hold.
      for (const { 0: text, 1: quoted, index } of matches.sort((a, b) => b.index - a.index)) {
        const at = index + text.indexOf(quoted);
        const path = code.slice(at + 1, at + quoted.length - 1);
        if (!text.startsWith('game')) {
          const own = JSON.stringify(`./${basename(file)}${PAGE}`);
          if (path === PAGE_ENTRY) changed = changed.slice(0, at) + own + changed.slice(at + quoted.length);
          continue;
        }
        const game = await this.resolve(path, id);
        // The same words could be a router's.
        if (!game || !(isInStartCall(blanked, index) || /\bdefineGame\b/.test(blankedFile(game.id))))
          continue;
        const option = workerFor(game.id, file) + text.replace(/[^\n]/g, '');
        changed = changed.slice(0, index) + option + changed.slice(index + text.length);
      }
      return changed === code ? undefined : { code: changed, map: null };
    },
  };
}

/** Whether the innermost call around a place is one of `start`. */
function isInStartCall(blanked: string, place: number): boolean {
  let at = place;
  for (let depth = 0; depth >= 0 && at > 0;) depth += { ')': 1, '(': -1 }[blanked[--at]] ?? 0;
  return /\bstart\s*(<[^()]*>)?$/.test(blanked.slice(0, at));
}

function pageModule(page: string, halves: readonly string[], root: string): string {
  const beside = ['ts', 'js', 'tsx', 'jsx'].map((type) => join(dirname(page), `game.${type}`));
  const game = beside.find((file) => file !== join(page) && DEFAULT_EXPORT.test(blankedFile(file)));
  const hasOwn = OWN_WORKER.test(blankedFile(page));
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
