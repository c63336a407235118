import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageName } from '../../bin/create-game.js';
import manifest from '../../package.json';
import { inProject } from '../../scripts/site-config.js';
import { temporaryFolder } from './commands';

const folder = temporaryFolder();
let made = 0;

/** An empty folder to run the command in, from a copy of the package that has only these of its files. */
function setUp(...files) {
  const [copy, cwd] = ['copy', 'cwd'].map((name) => join(folder, `${name}${made++}`));
  for (const name of ['bin', 'package.json', ...files])
    cpSync(inProject(name), join(copy, name), { recursive: true });
  mkdirSync(cwd);
  const tandem = (...args) =>
    spawnSync(process.execPath, [join(copy, 'bin/tandem.js'), ...args], { cwd, encoding: 'utf8' });
  return { copy, cwd, tandem };
}

const refusal = (text) => ({ status: 1, stdout: '', stderr: expect.stringContaining(text) });

test('it tells its usage and its version', () => {
  const { tandem } = setUp();
  expect(tandem('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('create <folder>') });
  expect(tandem('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test.each([
  [['make', 'game'], 'no command "make"'],
  [['create'], 'Name a folder'],
  [['create', 'my', 'game'], 'in quotes'],
  [['create', 'game', '--force'], "'--force'"],
  [['create', 'game'], 'Run "npm ci"'],
])('%j is refused with a remedy, and writes nothing', (args, message) => {
  const { cwd, tandem } = setUp();
  expect(tandem(...args)).toMatchObject(refusal(message));
  expect(readdirSync(cwd)).toEqual([]);
});

test('it overwrites neither a folder nor a file', () => {
  const { cwd, tandem } = setUp();
  writeFileSync(join(cwd, 'README.md'), 'mine');
  for (const target of ['.', 'README.md'])
    expect(tandem('create', target)).toMatchObject(refusal('is not an empty folder'));
  expect(readdirSync(cwd)).toEqual(['README.md']);
  expect(readFileSync(join(cwd, 'README.md'), 'utf8')).toBe('mine');
});

test('a failure on the way leaves nothing behind', () => {
  const { copy, cwd, tandem } = setUp('starter');
  mkdirSync(join(copy, 'dist/types'), { recursive: true });
  writeFileSync(join(copy, 'dist/types/index.d.ts'), '');
  expect(tandem('create', 'games/mine')).toMatchObject(refusal('README.md'));
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  ['My Game', 'my-game'],
  ['._"Öl" (2)', 'ol-2'],
  ['ゲーム', 'game'],
  ['node_modules', 'node-modules'],
  ['Vite', 'vite-game'],
])('the folder %s gives a name that npm accepts', (title, name) => {
  expect(packageName(title)).toBe(name);
});

test("a name is cut to npm's limit", () => {
  expect(packageName('x'.repeat(250))).toHaveLength(214);
});
