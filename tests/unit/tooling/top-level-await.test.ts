import { relative } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { alias, filesIn, inProject } from '../../../scripts/site-config.js';

function awaitsAtTopLevel(node) {
  if (typeof node !== 'object' || !node || /Function/.test(node.type)) return false;
  return node.type === 'AwaitExpression' || node.await === true || Object.values(node).some(awaitsAtTopLevel);
}

/** Each static or dynamic import that leads from the engine's entry points to a top-level `await`. */
async function findWaysToAwait() {
  const awaiting = new Set();
  const ways = [];
  const inspect = {
    name: 'inspect',
    moduleParsed({ id, code }) {
      if (/\bawait\b/.test(code) && awaitsAtTopLevel(this.parse(code))) awaiting.add(id);
    },
    buildEnd() {
      const name = (id) => relative(inProject(''), id).replaceAll('\\', '/');
      for (const id of awaiting) {
        const { importers, dynamicImporters, isEntry } = this.getModuleInfo(id);
        for (const importer of importers) awaiting.add(importer);
        for (const importer of dynamicImporters) ways.push(`${name(importer)} imports ${name(id)} lazily`);
        if (isEntry) ways.push(`${name(id)} is an entry point`);
      }
    },
  };
  const input = [inProject('src/index.ts'), ...filesIn('src/entries', /(?<!vite)\.ts$/)];
  await build({
    ...{ configFile: false, logLevel: 'silent', resolve: { alias }, plugins: [inspect] },
    build: { write: false, minify: false, rolldownOptions: { input } },
  });
  return ways;
}

// Before Safari 27, only the first import of such a module waits for it. A new one here needs `importOnce`.
test('a top-level await, in the engine or a dependency, is reached only by a shared import', async () => {
  expect(await findWaysToAwait()).toEqual([
    'src/text/fonts/open-font.ts imports src/text/fonts/full-program.ts lazily',
  ]);
});
