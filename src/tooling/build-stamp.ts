import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { stripLiteral } from 'strip-literal';
import type { Plugin } from 'vite';
import { IMPORTED } from './game-files';
import { ENGINE_FOLDER, SCRIPT } from './module-ids';

const DEFINITION = /\bdefineGame\s*(<[^()]*>)?\s*\(\s*\{/g;

const isOwn = (file: string): boolean =>
  !file.includes('/node_modules/') && !file.startsWith(ENGINE_FOLDER) && !file.startsWith('\0');

/** Gives each game with players a `build` that stands for its source, so that a server can refuse a page with other rules. */
export function stampBuilds(): Plugin {
  return {
    name: 'tandem:build-stamp',
    enforce: 'pre',
    async transform(code, id) {
      if (!SCRIPT.test(id) || !isOwn(id) || !code.includes('defineGame') || !/\b(players|local)\b/.test(code))
        return undefined;
      const hash = createHash('sha256');
      const files = new Set([id.split('?')[0]]);
      for (const file of files) {
        // A checkout on Windows is the same game.
        const text = (await readFile(file, 'utf8')).replaceAll('\r\n', '\n');
        hash.update(text);
        if (!SCRIPT.test(file)) continue;
        for (const { 0: match, 1: quoted, index } of stripLiteral(text).matchAll(IMPORTED)) {
          const end = index + match.length;
          const found = await this.resolve(text.slice(end - quoted.length + 1, end - 1), file);
          if (found && !found.external && isOwn(found.id) && !found.id.includes('?')) files.add(found.id);
        }
      }
      // First, so that a `build` of the game's own takes its place.
      const stamp = ` ...{ build: '${hash.digest('hex').slice(0, 16)}' },`;
      let changed = code;
      for (const { 0: match, index } of [...stripLiteral(code).matchAll(DEFINITION)].reverse()) {
        changed = changed.slice(0, index + match.length) + stamp + changed.slice(index + match.length);
      }
      return { code: changed, map: null };
    },
  };
}
