import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';

const configFile = join(import.meta.dirname, '../vite.config.ts');

/** Makes a production build of the sandbox, and serves it from a sub-path with no special headers. */
export async function serveBuild(overrides = {}) {
  const outDir = mkdtempSync(join(tmpdir(), 'tandem-site-'));
  const config = {
    configFile,
    logLevel: 'warn',
    ...overrides,
    build: { ...overrides.build, outDir, emptyOutDir: true },
  };
  // Vite takes anything but "production" as a development build, and vitest sets "test".
  const { NODE_ENV = 'production' } = process.env;
  process.env.NODE_ENV = 'production';
  await build(config).finally(() => (process.env.NODE_ENV = NODE_ENV));
  const server = await preview({
    ...config,
    base: '/games/tandem/',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const close = async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
  return { url: server.resolvedUrls.local[0], outDir, close };
}
