// As a whole, because Vite 7 has no `minify`.
import * as vite from 'vite';
import { ENGINE_FOLDER, SCRIPT } from './module-ids';

interface Node {
  readonly type?: string;
  readonly name?: string;
  readonly id?: Node | null;
  readonly init?: Node | null;
}

const isNameable = (node?: Node | null): boolean => /Function|^Class/.test(node?.type ?? '');

function collectNames(node: Node, names: Set<string>): void {
  if (node.id?.name && (isNameable(node) || isNameable(node.init))) names.add(node.id.name);
  for (const child of Object.values(node)) if (typeof child === 'object' && child) collectNames(child, names);
}

/**
 * Errors, warnings and the inspector name a system by its function. This keeps the minifier from the names of a
 * game's own functions and classes, and lets it shorten those of the engine, which names its systems outright.
 */
export function keepSystemNames(): vite.Plugin {
  const names = new Set<string>();
  let shortens = false;
  return {
    name: 'tandem:system-names',
    moduleParsed({ id, code }) {
      if (!code || id.startsWith(ENGINE_FOLDER) || !SCRIPT.test(id)) return;
      if (!id.includes('/node_modules/') || code.includes('tandem-engine'))
        collectNames(this.parse(code), names);
    },
    // The bundler's minifier takes its options before any module is read, so names are shortened here instead.
    outputOptions(options) {
      shortens = options.minify === true;
      const minify = { compress: { keepNames: { function: true, class: true } }, mangle: false };
      return { ...options, keepNames: true, ...(shortens && { minify }) };
    },
    renderChunk: {
      order: 'post',
      async handler(code, { fileName }, { sourcemap }) {
        if (!shortens) return undefined;
        const mangle = { reserved: [...names] };
        const result = await vite.minify(fileName, code, {
          module: true,
          compress: false,
          mangle,
          sourcemap: !!sourcemap,
        });
        return result.errors.length ? undefined : { code: result.code, map: result.map };
      },
    },
  };
}
