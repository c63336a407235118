// Opens a page in WebKit or Firefox. Playwright drives only its own patched builds of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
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
  // With Marionette, it would otherwise change many settings from those that players have.
  'remote.prefs.recommended': false,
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

/** A sound server that plays to nowhere. Without a device, Firefox never starts an AudioContext. */
async function startSpeakers(path, env) {
  const socket = join(env.HOME, 'speakers');
  const modules = [
    'module-null-sink norewinds=1',
    `module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
  ];
  const args = ['-n', '--exit-idle-time=-1', ...modules.map((module) => `--load=${module}`)];
  const server = startProgram(path, args, { env: { ...env, XDG_RUNTIME_DIR: env.HOME } });
  while (!existsSync(socket)) {
    if (!server.isRunning()) throw new Error(`${path} ended at once. Run it by itself to see why.`);
    await sleep(20);
  }
  env.PULSE_SERVER = `unix:${socket}`;
  return server;
}

/** A home folder and, on Linux, a virtual display and speakers, so that a browser leaves the user's own alone. */
async function createDesktop() {
  const xvfb = process.platform === 'linux' && findProgram('XVFB_PATH', ['Xvfb'], 'xvfb');
  const pulse = xvfb && findProgram('PULSEAUDIO_PATH', ['pulseaudio'], 'pulseaudio');
  const home = mkdtempSync(join(tmpdir(), 'tandem-browser-'));
  const env = { PATH: process.env.PATH, HOME: home, LIBGL_ALWAYS_SOFTWARE: '1', NO_AT_BRIDGE: '1' };
  const speakers = pulse ? await startSpeakers(pulse, env) : undefined;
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
    await speakers?.stop();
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

/** Connects to Marionette, Firefox's own WebDriver, whose messages are JSON after its length in bytes and a colon. */
async function connectToFirefox(port) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  const chunks = socket.iterator();
  let unread = Buffer.alloc(0);
  async function read() {
    const start = unread.indexOf(':') + 1;
    const end = start ? start + parseInt(unread.toString('latin1', 0, start)) : Infinity;
    if (unread.length >= end) {
      const text = unread.toString('utf8', start, end);
      unread = unread.subarray(end);
      return JSON.parse(text);
    }
    const { value } = await chunks.next();
    if (!value) throw new Error('Firefox has closed the connection.');
    unread = Buffer.concat([unread, value]);
    return read();
  }
  async function send(command, parameters) {
    const text = JSON.stringify([0, 1, command, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error] = await read();
    if (error) throw new Error(`Firefox reports ${error.error}: ${error.message}`);
  }
  // It greets first.
  await read();
  await send('WebDriver:NewSession', {});
  return send;
}

/** Shows the URL in a new Firefox, until `close`. `act` takes WebDriver's actions, which a page cannot tell from a person's. */
export async function openFirefox(url) {
  const path = findProgram('FIREFOX_PATH', ['firefox-esr', 'firefox'], 'firefox-esr');
  const { home, env, close } = await createDesktop();
  const port = await freePort();
  const preferences = Object.entries({ ...FIREFOX_PREFERENCES, 'marionette.port': port }).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(home, 'user.js'), preferences.join(''));
  const args = ['--marionette', '--no-remote', '--profile', home, '--width', WIDTH, '--height', HEIGHT, url];
  const browser = startProgram(path, args.map(String), { env });
  let connected;
  const act = async (actions) =>
    (await (connected ??= connectToFirefox(port)))('WebDriver:PerformActions', { actions });
  return { act, close: () => browser.stop().then(close) };
}

/** Shows the URL in a new WebKit, Safari's engine, until `close`. `evaluate` runs a function in the page, and `act` is as for Firefox. */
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
    const act = (actions) => send(`session/${sessionId}/actions`, { actions });
    return { evaluate, act, close };
  } catch (error) {
    await close();
    throw error;
  }
}
