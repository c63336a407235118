import type { Plugin, UserConfig } from 'vite';
import { buildServer } from './build-server';
import { stampBuilds } from './build-stamp';
import { embedServer } from './embed-server';
import { joinFirstChunks } from './first-chunk';
import { BUILT_IN_HALVES, connectPages, derivedScripts } from './game-files';
import { relayChange } from './hot-update';
import { explainMissingServer } from './missing-server';
import { SCRIPT } from './module-ids';
import { linkedEntries, prebundledEntries } from './prebundled';
import { keepSystemNames } from './system-names';
import { dropUnusedShaper } from './unused-shaper';
import { isolateWorkerEntry } from './worker-entry';

/** The options of `tandem`. */
export interface TandemOptions {
  /** Swaps a saved file into the running game under the dev server. On by default. */
  readonly hot?: boolean;
  /** Whether workers can answer the inspector: by default under the dev server, and not in a build. */
  readonly inspector?: boolean;
  /** Entries of other packages that hold plugins' page halves, which the page may then fetch. */
  readonly halves?: readonly string[];
  /**
   * The script that calls `hostGames`, from the project's root. The dev server then hosts its matches, and a build
   * also writes it, as `server.js`, to a folder beside the site's whose name ends in `-server`.
   */
  readonly server?: string;
}

const importsFrom = (entry: string): RegExp => new RegExp(`\\bfrom\\s*['"]tandem-engine/${entry}['"]`);
const [WORKER, PAGE] = ['worker', 'page'].map(importsFrom);
/** These import Node's modules only when they run in Node, so Vite's warning would alarm for nothing. */
const FALSE_ALARM =
  /externalized for browser.*\/node_modules\/(harfbuzzjs|draco3dgltf|@gltf-transform\/core)\//;
const onLog: Plugin['onLog'] = (_, { message }) => !FALSE_ALARM.test(message);

/** Gives a game its worker and the page's halves of its plugins, and adds hot reload. */
export function tandem(options: TandemOptions = {}): Plugin[] {
  for (const key in options) {
    if (!['hot', 'inspector', 'halves', 'server'].includes(key))
      throw new Error(`tandem() has no option "${key}". Use one of: hot, inspector, halves, server.`);
  }
  /** The files that call `serve`. */
  const workerEntries = new Set<string>();
  let hot = false;
  let inspector = false;
  let root = '';
  const halves = [...BUILT_IN_HALVES, ...(options.halves ?? [])];
  const derive = (): Plugin => derivedScripts(halves, () => root);

  // What is added goes last and takes no line of the original, so that source maps stay right.
  const transform = (
    code: string,
    id: string,
    context?: { ssr?: boolean },
  ): { code: string; map: null } | undefined => {
    if (id.includes('/node_modules/') || context?.ssr || !SCRIPT.test(id)) return undefined;
    const call = (name: string, entry: string, argument = ''): string =>
      `\nimport { ${name} as __${name} } from 'tandem-engine/${entry}';\n__${name}(${argument});`;
    let added = '';
    if (WORKER.test(code)) {
      workerEntries.add(id.split('?')[0]);
      if (hot)
        added += call('allowHotReload', 'hot/worker', `import.meta.url, ${JSON.stringify(id.split('?')[0])}`);
      if (inspector) added += call('allowInspector', 'inspector/worker');
    }
    if (hot && PAGE.test(code)) added += call('connectHotReload', 'hot/page', 'import.meta.hot');
    return added ? { code: code + added, map: null } : undefined;
  };

  const main: Plugin = {
    name: 'tandem',
    configResolved: (config) => void (root ||= config.root),
    config(config, { command, mode }): UserConfig {
      const developing = command === 'serve' && mode !== 'test';
      hot = developing && (options.hot ?? true);
      inspector = options.inspector ?? developing;
      const isInstalled = import.meta.url.includes('/node_modules/');
      const onRolldown = !!this.meta.rolldownVersion;
      return {
        // Vite 7's minifier keeps either all names or none.
        ...(!onRolldown && { esbuild: { keepNames: true } as UserConfig['esbuild'] }),
        build: {
          // Written into the script, a small asset would be downloaded even if lazy, and lose its name in errors.
          assetsInlineLimit: config.build?.assetsInlineLimit ?? 0,
          // Every browser that runs the engine preloads modules by itself, or does as well without.
          ...(config.build?.modulePreload === undefined && { modulePreload: { polyfill: false } }),
        },
        worker: {
          format: 'es',
          plugins: () => [
            { name: 'tandem:worker', transform, onLog },
            isolateWorkerEntry(),
            derive(),
            command === 'build' && stampBuilds(),
            onRolldown && keepSystemNames(),
            joinFirstChunks(),
          ],
        },
        optimizeDeps: {
          // Vite does not look into workers for dependencies, and would reload the page on finding one later.
          entries: [
            ...(config.optimizeDeps?.entries ? [] : ['**/*.html']),
            '**/*worker.{js,ts}',
            '**/{game,*.half}.{js,ts}',
            ...(developing && !isInstalled ? linkedEntries() : []),
            '!**/{dist,node_modules}/**',
          ],
          include: developing && isInstalled ? [...prebundledEntries(), ...(options.halves ?? [])] : [],
          // Bundling these would part them from the files that they load.
          exclude: ['harfbuzzjs', '@ffmpeg/ffmpeg'],
        },
      };
    },
    transform,
    onLog,
    generateBundle: dropUnusedShaper,
    hotUpdate(change) {
      return hot && this.environment.name === 'client'
        ? relayChange(this.environment, change, workerEntries)
        : undefined;
    },
  };
  const server =
    options.server === undefined
      ? [explainMissingServer()]
      : [embedServer(options.server), buildServer(options.server)];
  return [main, derive(), connectPages(), joinFirstChunks(), ...server];
}
