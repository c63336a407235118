import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { licenseNotices } from 'tandem-engine/vite';
import { build } from 'vite';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { inProject } from '../../scripts/site-config.js';
import { temporaryFolder } from './commands';

const root = temporaryFolder();

test('the manual gives every dependency the licence that it is installed under', () => {
  const page = readFileSync(inProject('docs/licences.md'), 'utf8');
  const cells = page.split('## What a game includes')[1].split('\n\n')[1].split('\n');
  const permissive = cells.map((row) => row.split('|')[2]).join();
  const wrong = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter((name) => {
    const { license } = JSON.parse(readFileSync(inProject(`node_modules/${name}/package.json`), 'utf8'));
    return /^(MIT|ISC)$/.test(license)
      ? !permissive.includes(`\`${name}\``)
      : !page.includes(`\`${name}\` (${license})`);
  });
  expect(wrong).toEqual([]);
});

test("a build's notices cover workers and packages imported as URLs, and leave out what is unused", async () => {
  const files = {
    'index.html': '<script type="module" src="./main.js"></script>',
    'main.js': `import core from '@ffmpeg/core?url';
      import { unused } from 'unused';
      new Worker(new URL('./worker.js', import.meta.url), { type: 'module', name: core });`,
    'worker.js': "import 'in-worker';",
    'node_modules/in-worker/LICENSE': 'Terms of the worker package',
  };
  for (const name of ['@ffmpeg/core', 'in-worker', 'unused']) {
    const sideEffects = name !== 'unused';
    files[`node_modules/${name}/package.json`] = JSON.stringify({ name, version: '1.0.0', sideEffects });
    files[`node_modules/${name}/index.js`] = 'export const unused = 1; console.log(unused);';
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  await build({ root, configFile: false, logLevel: 'silent', plugins: [licenseNotices()] });
  const notices = readFileSync(join(root, 'dist/licenses.txt'), 'utf8');
  expect(notices.match(/^\S+(?= 1\.0\.0)/gm)).toEqual(['@ffmpeg/core', 'in-worker']);
  expect(notices).toContain('Terms of the worker package');
  expect(notices).toContain('GNU GENERAL PUBLIC LICENSE');
});
