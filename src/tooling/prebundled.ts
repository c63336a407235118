import manifest from '../../package.json' with { type: 'json' };

/** These run only in Node, or need Rapier, which the project may not have installed. */
const LEFT_OUT = /\/(server|testing|vite|physics|package\.json)$/;

/**
 * The engine's entries that the dev server bundles as it starts. If Vite met one only later, it would reload the
 * page, and the run would be lost.
 */
export const PREBUNDLED_ENTRIES = Object.keys(manifest.exports)
  .filter((entry) => !LEFT_OUT.test(entry))
  .map((entry) => manifest.name + entry.slice(1));
