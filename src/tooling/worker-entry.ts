import { parse } from 'node:path';
import type { Plugin } from 'vite';

const QUERY = '?tandem-entry';

/**
 * Keeps a worker's lazy chunks from importing its entry chunk. WebKit does not know the entry by its URL, so it
 * would run it a second time, and give those chunks a second copy of the engine.
 *
 * The bundle starts from a module that only imports the worker's script. A strict signature then forbids the entry
 * chunk any export, so shared code moves out of it. A worker with no lazy chunks stays one file, and can be inlined.
 */
export function isolateWorkerEntry(): Plugin {
  return {
    name: 'tandem:worker-entry',
    enforce: 'pre',
    options(options) {
      const script = options.input as string;
      return {
        ...options,
        input: { [parse(script).name]: script + QUERY },
        preserveEntrySignatures: 'strict',
      };
    },
    resolveId(id, importer) {
      if (id.endsWith(QUERY)) return id;
      if (!importer?.endsWith(QUERY)) return undefined;
      // A package with `sideEffects: false` would otherwise lose its whole worker.
      return { id, moduleSideEffects: true };
    },
    load: (id) => (id.endsWith(QUERY) ? `import ${JSON.stringify(id.slice(0, -QUERY.length))};` : undefined),
  };
}
