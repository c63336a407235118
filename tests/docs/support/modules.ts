// Turns each page into a folder of modules. Code keeps the line numbers that it has in the page, and the imports and
// exports by which blocks share a scope are added after it.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { inProject } from '../../../scripts/site-config.js';
import { blocksOf } from './blocks';
import { namesIn } from './names';

const PAGE_IMPORTS = /^(tandem-engine\/(.+\/)?(page|capture|inspector)|react.*|\.\/(app|canvas)\.context)$/;
const PAGE_GLOBALS = ['document', 'window', 'addEventListener'];

export function writeFile(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** Writes the pages' modules to a folder that lasts as long as the test file. */
export function writeModules(pages) {
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = mkdtempSync(inProject('.cache/docs-'));
  afterAll(() => rmSync(root, { recursive: true }));
  return { root, modules: pages.flatMap((page) => writePage(page, join(root, page.replace(/\W/g, '-')))) };
}

function writePage(page, firstFolder) {
  const blocks = blocksOf(page);
  if (blocks.length === 0) return [];
  let folder = firstFolder;
  const context = writeContext(page, folder, blocks);
  const shared = new Map();
  const modules = [];
  for (const block of blocks) {
    const name = block.name ?? `line-${block.line}.${block.language}`;
    // A file that is given again begins the next step, which has all the other files so far.
    if (!block.continues && modules.some(({ path }) => path === join(folder, name))) {
      const next = `${firstFolder}-${block.line}`;
      cpSync(folder, next, { recursive: true });
      folder = next;
    }
    const path = join(folder, name);
    const [before = ''] = block.continues ? readFileSync(path, 'utf8').split(ADDED) : [];
    const code = before + '\n'.repeat(Math.max(0, block.line - before.split('\n').length)) + block.code;
    const module = { page, line: block.line, where: `${page}:${block.line}`, folder, path, code: block.code };
    if (block.language === 'glsl') {
      writeFile(path, block.code);
      modules.push({ ...module, runsIn: 'shader' });
      continue;
    }
    const names = namesIn(code, block.language);
    const scope = block.name ? context : new Map([...context, ...shared]);
    const borrowed = [...names.free].filter((free) => scope.has(free));
    const hidden = names.declared.filter(({ isExported }) => !isExported);
    const added = [...borrowed.map((free) => scope.get(free)), `export { ${hidden.map(listed)} };`].join(
      '\n',
    );
    const vitest = JSON.stringify(inProject('tests/docs/support/collected-tests'));
    writeFile(path, (code + ADDED + added).replaceAll("'vitest'", vitest));

    const { specifiers } = namesIn(code + added, block.language);
    modules.push({ ...module, ...names, specifiers, borrowed, runsIn: threadOf(specifiers, names, modules) });
    for (const [key, statement] of [...names.imported, ...importsOf(names.declared, name)])
      shared.set(key, statement);
  }
  return modules;
}

const ADDED = '\n// Added by the test:\n';
const listed = ({ name, isType }) => (isType ? `type ${name}` : name);
export const specifierOf = (file) => `./${basename(file).replace(/\.tsx?$/, '')}`;
const importsOf = (declared, file) =>
  declared.map((one) => [one.name, `import { ${listed(one)} } from '${specifierOf(file)}';`]);
export const isGame = ({ code }) => code.includes('export default defineGame(');

function threadOf(specifiers, { free }, earlier) {
  if (specifiers.includes('tandem-engine/worker')) return 'worker';
  const pageModules = earlier.filter(({ runsIn }) => runsIn === 'page').map(({ path }) => specifierOf(path));
  const onPage = specifiers.some((from) => PAGE_IMPORTS.test(from) || pageModules.includes(from));
  return onPage || PAGE_GLOBALS.some((name) => free.has(name)) ? 'page' : 'node';
}

/** Copies in what the page takes for granted, and returns an import for each name that this offers. */
function writeContext(page, folder, blocks) {
  const topic = basename(page, '.md');
  if (topic.startsWith('tutorial')) {
    cpSync(inProject('starter/src'), folder, { recursive: true });
    // The second goes on where the first ends.
    for (const { name, code, continues } of topic === 'tutorial' ? [] : blocksOf('docs/tutorial.md')) {
      if (!continues) writeFile(join(folder, name), code);
    }
    return new Map();
  }
  cpSync(inProject('tests/docs/context/every-page'), folder, { recursive: true });
  const own = inProject(`tests/docs/context/${topic}`);
  const game = blocks.find(isGame);
  if (game && !game.name)
    writeFile(join(folder, 'game.ts'), `export { default } from './line-${game.line}';`);
  if (existsSync(own)) cpSync(own, folder, { recursive: true });
  const offered = readdirSync(folder)
    .filter((file) => file.endsWith('.context.ts'))
    .flatMap((file) => {
      const { declared } = namesIn(readFileSync(join(folder, file), 'utf8'));
      return importsOf(
        declared.filter(({ isExported }) => isExported),
        file,
      );
    });
  return new Map([['game', "import game from './game';"], ...offered]);
}

/** Runs a check, and puts the block's page and line before what it throws. */
export async function blaming({ where }, check) {
  try {
    await check();
  } catch (cause) {
    throw new Error(`${where}: ${cause.message}`, { cause });
  }
}
