import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json';
import { inProject } from '../../scripts/site-config.js';
import { run, serve, temporaryFolder } from './commands';
import { addScene, expectScene, useVisits } from './visits';

const folder = temporaryFolder();
const project = join(folder, 'game');
const { visit, visitBuild } = useVisits();

/** A repository of the working tree as it is now, without what has been installed or built. */
async function commitWorkingTree(repository) {
  const made = /^(\.git|\.cache|node_modules|reference|(sandbox.)?dist)$/;
  cpSync(inProject(''), repository, {
    recursive: true,
    filter: (path) => !made.test(relative(inProject(''), path)),
  });
  const git = 'git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false';
  await run(`git init -q && git add -A && ${git} commit -q --no-verify -m Test`, repository);
  return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => {
  const url = await commitWorkingTree(join(folder, 'tandem'));
  const { vite, vitest } = manifest.devDependencies;
  mkdirSync(project);
  const dependencies = { 'tandem-engine': url, vite, vitest };
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module', dependencies }));
  await run('npm install', project);
  addScene(project);
  const config =
    "import { tandem } from 'tandem-engine/vite';\nexport default { base: './', plugins: [tandem()] };";
  writeFileSync(join(project, 'vite.config.js'), config);
}, 600_000);

test('installed from git, a game runs under the dev server on a cold cache', async () => {
  const { url, output } = await serve(project);
  await expectScene(await visit(url));
  expect(output()).not.toMatch(/reload|error|warn/i);
});

test('its build runs in an iframe, from a sub-path', async () => {
  await run('npx vite build', project);
  await expectScene(await visitBuild(project, 'dist'));
});

test('its system test passes', async () => {
  expect(await run('npx vitest run', project)).toMatch(/Tests +1 passed/);
});
