import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parseAst } from 'vite';

const PARTS = ['parseCmapTable', 'parseLocaTable', 'parseGlyph', 'buildPath'];

/** The functions in `PARTS`, with the declarations and the methods that they come to mention. */
function slice(source) {
  const statements = parseAst(source).body.map((node) => {
    const text = source.slice(node.start, node.end);
    const declared = node.id?.name ?? node.declarations?.[0].id.name;
    const methods = [...text.matchAll(/(?:^|= )(\w+)\.prototype\.(\w+)(?= =)/g)];
    return { text, declared, methods };
  });
  const words = new Set(PARTS);
  const kept = new Set();
  for (let before = -1; before < kept.size;) {
    before = kept.size;
    for (const statement of statements) {
      const { text, declared, methods } = statement;
      const isUsed =
        words.has(declared) || methods.some(([, type, name]) => words.has(type) && words.has(`.${name}`));
      if (!isUsed || kept.has(statement)) continue;
      kept.add(statement);
      for (const word of text.replace(/\/\/.*|\/\*[^]*?\*\/|".*?"/g, '').match(/\.?\w+/g)) words.add(word);
    }
  }
  return statements.flatMap((statement) => (kept.has(statement) ? statement.text : [])).join('\n');
}

/**
 * opentype.js is one file of 67 kB gzipped that no bundler can shake, and its readers of TrueType tables are not
 * exported. This writes a module of those alone into `folder`, and returns its path.
 */
export function opentypeParts(folder) {
  const { resolve } = createRequire(import.meta.url);
  const source = readFileSync(resolve('opentype.js/dist/opentype.mjs'), 'utf8');
  const version = createHash('sha1')
    .update(source + PARTS + slice)
    .digest('hex')
    .slice(0, 8);
  const file = join(folder, version, 'opentype-parts.js');
  if (existsSync(file)) return file;
  const licence = readFileSync(resolve('opentype.js/LICENSE'), 'utf8');
  mkdirSync(join(folder, version), { recursive: true });
  // Another process may be about to read it.
  writeFileSync(
    file + process.pid,
    `/*! Parts of opentype.js.\n\n${licence}*/\n${slice(source)}\nexport { ${PARTS} };\n`,
  );
  renameSync(file + process.pid, file);
  return file;
}
