import type { Plugin } from 'vite';
import { ENGINE_FOLDER } from './module-ids';

/** A script with neither runs no game. It may count on being one file, as an inlined worker does. */
const STARTS_A_GAME = /\/(app\/start|workers\/serve)\.[jt]s$/;

const isEngine = (id: string): boolean => id.startsWith(ENGINE_FOLDER);

/**
 * Puts all of the engine that a thread starts with into one chunk. Left alone, the bundler cuts it into two dozen by
 * which lazy parts share what, and those take more requests and compress worse.
 */
export function joinFirstChunks(): Plugin {
  let isOnePage = false;
  let hasGame = false;
  return {
    name: 'tandem:first-chunk',
    apply: 'build',
    applyToEnvironment: ({ config }) => config.consumer === 'client' && !config.build.lib,
    // One of several pages would get the parts that only the others need.
    options: ({ input = [] }) =>
      void (isOnePage = typeof input === 'string' || Object.keys(input).length === 1),
    buildEnd() {
      hasGame = [...this.getModuleIds()].some((id) => isEngine(id) && STARTS_A_GAME.test(id));
    },
    outputOptions(options) {
      // Rollup, and Rolldown before its release, cannot tell what is needed at the start.
      const canGroup = /^[\d.]+$/.test(this.meta.rolldownVersion ?? '');
      const hasOwnRules =
        options.codeSplitting !== undefined ||
        options.manualChunks ||
        options.advancedChunks ||
        options.inlineDynamicImports;
      if (!canGroup || !isOnePage || hasOwnRules) return undefined;
      const test = (id: string): boolean => hasGame && isEngine(id);
      return { ...options, codeSplitting: { groups: [{ name: 'tandem', tags: ['$initial'], test }] } };
    },
  };
}
