// Opens a page in WebKit or Firefox. Playwright drives only its own patched builds of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';

const [WIDTH, HEIGHT] = [1100, 850];

const FIREFOX_PREFERENCES = {
  // Firefox refuses a software rasteriser otherwise.
  'webgl.force-enabled': true,
  // Its own services stay offline; the tests' servers have numeric addresses.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  // Any of these would cover the page, and a hidden page's game pauses.
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'dom.max_script_run_time': 0,
};

export function findProgram(variable, commands, debianPackage) {
  const candidates = process.env[variable] ? [process.env[variable]] : commands;
  const path = candidates.map((command) => which.sync(command, { nothrow: true })).find(Boolean);
  if (path) return path;
  throw new Error(
    `Found no ${candidates.join(' or ')}. Install Debian's ${debianPackage}, or set ${variable}.`,
  );
}

/** Starts a program in a process group of its own, so that `stop` also ends what it has started. */
function startProgram(path, args, options) {
  const child = spawn(path, args, { detached: true, stdio: 'ignore', ...options });
  const ended = once(child, 'exit');
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const kill = () => isRunning() && process.kill(-child.pid);
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await ended;
  };
  return { child, isRunning, stop };
}

/** A home folder and, on Linux, a virtual display, so that a browser leaves the user's own alone. */
async function createDesktop() {
  const xvfb = process.platform === 'linux' && findProgram('XVFB_PATH', ['Xvfb'], 'xvfb');
  const home = mkdtempSync(join(tmpdir(), 'tandem-browser-'));
  const env = { PATH: process.env.PATH, HOME: home, LIBGL_ALWAYS_SOFTWARE: '1', NO_AT_BRIDGE: '1' };
  let display;
  if (xvfb) {
    const args = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', `${WIDTH}x${HEIGHT}x24`];
    display = startProgram(xvfb, args, { stdio: ['ignore', 'pipe', 'ignore'] });
    const { value: number } = await display.child.stdout.iterator({ destroyOnReturn: false }).next();
    if (!number) throw new Error(`${xvfb} ended without opening a display. Run it by itself to see why.`);
    env.DISPLAY = `:${parseInt(number)}`;
  }
  const close = async () => {
    await display?.stop();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { home, env, close };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Shows the URL in a new Firefox, until `close`. */
export async function openFirefox(url) {
  const path = findProgram('FIREFOX_PATH', ['firefox-esr', 'firefox'], 'firefox-esr');
  const { home, env, close } = await createDesktop();
  const preferences = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(home, 'user.js'), preferences.join(''));
  const args = ['--no-remote', '--profile', home, '--width', WIDTH, '--height', HEIGHT, url];
  const browser = startProgram(path, args.map(String), { env });
  return { close: () => browser.stop().then(close) };
}

/** Shows the URL in a new WebKit, Safari's engine, until `close`. `evaluate` runs a function in the page. */
export async function openWebKit(url) {
  const path = findProgram('WEBKIT_DRIVER_PATH', ['WebKitWebDriver'], 'webkit2gtk-driver');
  const desktop = await createDesktop();
  const port = await freePort();
  const driver = startProgram(path, ['--host=127.0.0.1', `--port=${port}`], { env: desktop.env });
  const close = () => driver.stop().then(desktop.close);

  async function send(route, body) {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit reports ${value.error}: ${value.message}`);
    return value;
  }

  try {
    while (!(await send('status').catch(() => false))) {
      if (!driver.isRunning()) throw new Error(`${path} ended at once. Run it by itself to see why.`);
      await sleep(50);
    }
    const { sessionId } = await send('session', {
      capabilities: { alwaysMatch: { timeouts: { script: null } } },
    });
    await send(`session/${sessionId}/url`, { url });
    const evaluate = (work) =>
      send(`session/${sessionId}/execute/sync`, { script: `return (${work})()`, args: [] });
    return { evaluate, close };
  } catch (error) {
    await close();
    throw error;
  }
}
