import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { beforeAll, vi } from 'vitest';
import { useBrowser } from '../../support/site';

/** Builds this folder. The result opens it, with a canvas style. */
export function useSite() {
  const open = useBrowser();
  let server;
  beforeAll(async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'tandem-page-'));
    const config = {
      root: import.meta.dirname,
      logLevel: 'warn',
      build: { outDir, emptyOutDir: true },
      preview: { host: '127.0.0.1', port: 0 },
    };
    // Vite takes anything but "production" as a development build, and vitest sets "test".
    vi.stubEnv('NODE_ENV', 'production');
    await build(config).finally(() => vi.unstubAllEnvs());
    server = await preview(config);
    return () => server.close().then(() => rmSync(outDir, { recursive: true }));
  });
  return async (style = '', options = {}) => {
    const site = await open(`${server.resolvedUrls.local[0]}?${new URLSearchParams({ style })}`, options);
    const { page } = site;
    return {
      ...site,
      /** Runs one tick, and returns what it saw. */
      tick: () => page.evaluate(() => window.app.step().then(() => window.app.view)),
      backing: () => page.evaluate(() => [window.app.canvas.width, window.app.canvas.height]),
      frames: async (count) => {
        for (let i = 0; i < count; i++) await page.evaluate(() => new Promise(requestAnimationFrame));
      },
    };
  };
}
