// Real match servers, and what stands between them and their players.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Runs a program until the test ends. It resolves once that has printed something like `ready`. */
export async function startProcess(command, args, ready, { env, ...options } = {}) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...env } });
  const ended = once(child, 'exit');
  const kill = (signal = 'SIGKILL') => (child.kill(signal), ended);
  onTestFinished(() => kill());
  let output = '';
  const [announced] = await new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(`${command} ended:\n${output}`)), reject);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => ready.test((output += text)) && resolve(ready.exec(output)));
    }
  });
  return { announced, kill, output: () => output };
}

/** Runs a built server script in plain Node, on a free port. */
export async function startServer(script, { cwd, env } = {}) {
  const started = await startProcess(process.execPath, [script], /http:\S+\//, {
    cwd,
    env: { PORT: '0', ...env },
  });
  return { ...started, url: started.announced };
}

/** Passes connections on to a server, this many milliseconds late each way. `cut` breaks them, and takes no more until `mend`. */
export async function startProxy(url, delay) {
  const sockets = new Set();
  let isCut = false;
  const proxy = createServer({ noDelay: true }, (near) => {
    if (isCut) return void near.destroy();
    const far = connect({ host: '127.0.0.1', port: Number(new URL(url).port), noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => setTimeout(() => to.writable && to.write(bytes), delay));
      from.on('close', () => sockets.delete(from) && setTimeout(() => to.end(), delay));
      from.on('error', () => {});
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => void (proxy.close(), cut()));
  return { url: `http://127.0.0.1:${proxy.address().port}/`, cut, mend: () => (isCut = false) };
}
