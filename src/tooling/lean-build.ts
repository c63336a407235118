import type { Plugin } from 'vite';

const GL_MATRIX = /\/gl-matrix\/esm\/\w+\.js$/;

/** Keeps out of a build what the engine's dependencies would add to games that do not use it. */
export function leanBuild(): Plugin {
  return {
    name: 'tandem:lean-build',
    apply: 'build',
    // gl-matrix makes scratch vectors for some functions as it loads, which a bundler takes for side effects.
    transform: (code, id) =>
      GL_MATRIX.test(id)
        ? { code: code.replace(/^export var \w+ = (?=function \(\) \{$)/gm, '$&/* @__PURE__ */ '), map: null }
        : undefined,
    // Vite emits a file as soon as it reads the code that names it, even if that code is then dropped.
    generateBundle(_, bundle) {
      const outputs = Object.values(bundle);
      if (
        outputs.some((file) => file.type === 'chunk' && file.moduleIds.some((id) => id.includes('harfbuzz')))
      )
        return;
      for (const file of outputs)
        if (file.type === 'asset' && file.names.includes('harfbuzz.wasm')) delete bundle[file.fileName];
    },
  };
}
