import { readFileSync } from 'node:fs';

/** Drops the spaces that part no two words, and no two signs that would read as one. */
function squeeze(code) {
  return code
    .replace(/\s+/g, ' ')
    .replace(/(?<=(.)) (?=(.))/g, (space, before, after) =>
      /\w\w|[-+]{2}|\/[*/]/.test(before + after) ? space : '',
    )
    .replace(/(?<![\w.])(?:0(\.\d*[1-9])|(\d+\.)0)(?![\w.])/g, '$1$2');
}

/**
 * GLSL without comments and spare white space. Directives keep their lines. So does each top-level declaration,
 * with the spaces up to its name, which is how src/render/effects/compose.ts finds the renderer's own names.
 */
export function compactGlsl(source) {
  const pieces = source.replace(/\/\/.*|\/\*[^]*?\*\//g, '').split(/(^[ \t]*#.*)|^(?=\w)/m);
  return pieces
    .filter((piece) => piece?.trim())
    .map((piece) => {
      if (piece.trim().startsWith('#')) return `${piece.trim()}\n`;
      const [head] = /^(\w[\w ]*[={]?)?/.exec(piece);
      return `${head || ' '}${squeeze(piece.slice(head.length)).trim()}\n`;
    })
    .join('');
}

/** A Vite plugin that compacts the engine's shaders. Those of games stay as written, for their line numbers. */
export function compactShaders(folder) {
  return {
    name: 'compact-shaders',
    enforce: 'pre',
    load(id) {
      if (!id.startsWith(folder.replaceAll('\\', '/')) || !id.endsWith('.glsl?raw')) return undefined;
      const file = id.slice(0, -'?raw'.length);
      this.addWatchFile(file);
      return `export default ${JSON.stringify(compactGlsl(readFileSync(file, 'utf8')))};`;
    },
  };
}
