import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tandem } from 'tandem-engine/vite';
import { createServer } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { alias, inProject } from '../../../scripts/site-config.js';

test("saving the page's script reloads the page, with a `start` that fits the new script", async () => {
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = mkdtempSync(inProject('.cache/page-script-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const main = join(root, 'main.js');
  const write = (options) =>
    writeFileSync(main, `import { start } from 'tandem-engine/page'; start(${options});`);
  write('{ canvas }');
  writeFileSync(join(root, 'game.js'), 'export default {};');
  const vite = await createServer({
    ...{ root, configFile: false, logLevel: 'silent', resolve: { alias }, plugins: [tandem()] },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
  });
  onTestFinished(() => vite.close());
  const { client } = vite.environments;
  async function makesWorker() {
    await client.transformRequest('/main.js');
    return (await client.transformRequest('/main.js.tandem.js'))!.code.includes('new Worker');
  }
  expect(await makesWorker()).toBe(true);

  const send = vi.spyOn(client.hot, 'send');
  write('{ canvas, worker }');
  vite.watcher.emit('change', main);
  await vi.waitFor(
    () => expect(send).toHaveBeenCalledWith(expect.objectContaining({ type: 'full-reload' })),
    5000,
  );
  expect(await makesWorker()).toBe(false);
});
