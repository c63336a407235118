import type { Plugin } from 'vite';

/**
 * Errors, warnings and the inspector name a system by its function. This sets the bundler's own option for keeping the
 * names of functions and classes in a game's worker, and leaves all else about minifying to the project.
 */
export function keepSystemNames(): Plugin {
  return { name: 'tandem:system-names', outputOptions: (options) => ({ ...options, keepNames: true }) };
}
