import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { tandem } from 'tandem-engine/vite';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { inProject } from '../../../scripts/site-config.js';

/** What a dev server without the `server` option says to a page that asks for a seat. */
async function askToJoin(proxy?) {
  const vite = await createServer({
    ...{ root: import.meta.dirname, configFile: false, logLevel: 'silent', plugins: [tandem()] },
    cacheDir: inProject('.cache/missing-server'),
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, watch: null, proxy },
  });
  onTestFinished(() => vite.close());
  await vite.listen();
  return (await fetch(`${vite.resolvedUrls!.local[0]}tandem/join`, { method: 'POST' })).text();
}

test('a dev server without a match server names the option that gives it one', async () => {
  expect(JSON.parse(await askToJoin()).problem).toMatch(/^No match server answers.*tandem\(\{ server: /);
});

test('a proxy to a match server still gets the request', async () => {
  const other = createHttpServer((_, response) => response.end('a seat')).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { port } = other.address() as { port: number };
  expect(await askToJoin({ '/tandem': `http://127.0.0.1:${port}` })).toBe('a seat');
});
