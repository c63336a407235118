// @ts-check
import { execFile } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import typedoc from '../typedoc.config.js';
import { buildExamples } from './build-examples.js';
import { manualExamples } from './manual-examples.js';
import { inProject } from './site-config.js';

/**
 * Runs a tool in a process of its own, so that two can work at once.
 * @param {string} script
 * @param {string[]} args
 */
const run = (script, args) =>
  promisify(execFile)(process.execPath, [inProject(`node_modules/${script}`), ...args], {
    cwd: inProject('.'),
    env: { ...process.env, NODE_ENV: 'production' },
  });

/**
 * Writes the manual's site: its pages, `examples/` and `reference/`.
 * @param {string} outDir
 */
export async function buildManual(outDir) {
  const apart = `${outDir}-reference`;
  const plugins = [...(typedoc.plugin ?? []), './scripts/typedoc-in-manual.js'];
  await Promise.all([
    run('typedoc/bin/typedoc', ['--out', apart, ...plugins.flatMap((plugin) => ['--plugin', `${plugin}`])]),
    run('vitepress/bin/vitepress.js', ['build', 'manual', '--outDir', outDir]).then(() =>
      buildExamples(manualExamples(), join(outDir, 'examples')),
    ),
  ]);
  // Only now, because VitePress begins by emptying its folder.
  renameSync(apart, join(outDir, 'reference'));
}
