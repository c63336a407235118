// @ts-check
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import typedoc from '../typedoc.config.js';
import { buildExamples } from './build-examples.js';
import { manualExamples } from './manual-examples.js';
import { inProject } from './site-config.js';

/**
 * Runs a tool in a process of its own, so that several can work at once.
 * @param {string} script
 * @param {string[]} args
 */
async function run(script, args) {
  const tool = spawn(process.execPath, [inProject(`node_modules/${script}`), ...args], {
    cwd: inProject('.'),
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: 'inherit',
  });
  const [code] = await once(tool, 'exit');
  if (code !== 0) throw new Error(`${script} failed. Its own message is above.`);
}

/**
 * Writes the manual's site: its pages, `examples/` and `reference/`.
 * @param {string} outDir
 */
export async function buildManual(outDir) {
  rmSync(outDir, { recursive: true, force: true });
  const plugins = [...(typedoc.plugin ?? []), './scripts/typedoc-in-manual.js'].flatMap((plugin) => [
    '--plugin',
    `${plugin}`,
  ]);
  await Promise.all([
    run('typedoc/bin/typedoc', ['--out', join(outDir, 'reference'), '--logLevel', 'Warn', ...plugins]),
    run('vitepress/bin/vitepress.js', ['build', 'manual', '--outDir', outDir]),
    buildExamples(manualExamples(), join(outDir, 'examples')),
  ]);
}
