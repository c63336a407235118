import { basename } from 'node:path';
import type { Plugin } from 'vite';

/** Vite emits a file as soon as it reads the code that names it, even if that code is then dropped. */
export const dropUnusedShaper: Plugin['generateBundle'] = {
  // By then the workers' files have joined the page's.
  order: 'post',
  handler(_, bundle) {
    const scripts = Object.values(bundle).flatMap((file) =>
      file.type === 'chunk'
        ? file.code
        : /\.[cm]?js$/.test(file.fileName)
          ? Buffer.from(file.source).toString()
          : [],
    );
    for (const path of Object.keys(bundle)) {
      const name = basename(path);
      if (/^harfbuzz.*\.wasm$/.test(name) && !scripts.some((code) => code.includes(name)))
        delete bundle[path];
    }
  },
};
