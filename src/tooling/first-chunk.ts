import type { Plugin } from 'vite';
import { ENGINE_FOLDER } from './module-ids';

/** Bytes of source. A script with less runs no game, and may count on being one file. */
const LEAST_SIZE = 100_000;

/**
 * Puts all of the engine that a thread starts with into one chunk. Left alone, the bundler cuts it into two dozen by
 * which lazy parts share what, and those take more requests and compress worse.
 */
export function joinFirstChunks(): Plugin {
  let isOnePage = false;
  return {
    name: 'tandem:first-chunk',
    applyToEnvironment: ({ config }) => config.consumer === 'client' && !config.build.lib,
    // One of several pages would get the parts that only the others need.
    options: ({ input = [] }) =>
      void (isOnePage = typeof input === 'string' || Object.keys(input).length === 1),
    outputOptions(options) {
      // Rollup, and Rolldown before its release, cannot tell what is needed at the start.
      const canGroup = /^[\d.]+$/.test(this.meta.rolldownVersion ?? '');
      if (!canGroup || !isOnePage || options.codeSplitting !== undefined || options.manualChunks)
        return undefined;
      const test = (id: string): boolean => id.startsWith(ENGINE_FOLDER);
      return {
        ...options,
        codeSplitting: { groups: [{ name: 'tandem', tags: ['$initial'], test, minSize: LEAST_SIZE }] },
      };
    },
  };
}
