import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';

/** A user's environment: nothing of this test run's, but with npm's own registry and cache. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(VITEST|GIT_|npm_(package|lifecycle)_|(NODE_ENV|NODE_PATH|TEST|MODE|DEV|PROD)$)/.test(name),
    ),
  ),
  NO_COLOR: '1',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

/** An empty folder outside the checkout, which lasts as long as the test file. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tandem-package-')));
  afterAll(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** Resolves to what a shell command printed, or rejects with it. */
export function run(command, cwd, moreEnv = {}) {
  return new Promise((resolve, reject) =>
    exec(command, { cwd, env: { ...env, ...moreEnv } }, (error, stdout, stderr) =>
      error ? reject(new Error(`${command} failed:\n${stdout}${stderr}`)) : resolve(stdout + stderr),
    ),
  );
}

/** Runs the project's own Vite as a server until the test ends. */
export async function serve(cwd, ...args) {
  const vite = ['node_modules/vite/bin/vite.js', ...args, '--host', '127.0.0.1', '--port', '0'];
  const server = spawn(process.execPath, vite, { cwd, env });
  const ended = once(server, 'exit');
  onTestFinished(async () => {
    server.kill();
    await ended;
  });
  let output = '';
  const url = await new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(`Vite ended:\n${output}`)));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (text) => {
        const announced = /Local: +(\S+)\s/.exec((output += text));
        if (announced) resolve(announced[1]);
      });
    }
  });
  return { url, output: () => output };
}
