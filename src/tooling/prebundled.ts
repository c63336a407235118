// If Vite met a dependency only after the dev server had started, it would reload the page, and the run would be lost.
import { createRequire } from 'node:module';
import manifest from '../../package.json' with { type: 'json' };
import { ENGINE_FOLDER } from './module-ids';

const NOT_FOR_BROWSERS = /\/(server|testing|vite|package\.json)$/;

/** Bundled without its package, an entry would go on failing after that had been installed. */
const NEEDS: Record<string, string | undefined> = {
  './physics': '@dimforge/rapier2d-deterministic-compat',
  './tiled/physics': '@dimforge/rapier2d-deterministic-compat',
  './3d/physics': '@dimforge/rapier3d-deterministic-compat',
};

function isUsable(entry: string): boolean {
  try {
    if (NEEDS[entry]) createRequire(import.meta.url).resolve(NEEDS[entry]);
    return !NOT_FOR_BROWSERS.test(entry);
  } catch {
    return false;
  }
}

/** The engine's entries that the dev server bundles as it starts, with all that they import on demand. */
export const prebundledEntries = (): string[] =>
  Object.keys(manifest.exports)
    .filter(isUsable)
    .map((entry) => manifest.name + entry.slice(1));

/** Vite does not bundle an engine that is linked from another folder, so it searches these for the dependencies. */
export const linkedEntries = (): string[] =>
  Object.keys(manifest.exports)
    .filter((entry) => entry !== '.' && isUsable(entry))
    .map((entry) => `${ENGINE_FOLDER}entries${entry.slice(1)}.js`);
