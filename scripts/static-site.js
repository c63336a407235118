import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, mergeConfig, preview } from 'vite';
import { siteConfig } from './site-config.js';

const configOf = (folder, outDir) =>
  mergeConfig(siteConfig(folder), {
    configFile: false,
    logLevel: 'error',
    build: { outDir, emptyOutDir: true },
  });

/** Makes a production build of a folder of pages. */
export async function buildSite(folder, outDir) {
  // Vite takes anything but "production" as a development build, and vitest sets "test".
  const { NODE_ENV = 'production' } = process.env;
  process.env.NODE_ENV = 'production';
  await build(configOf(folder, outDir)).finally(() => (process.env.NODE_ENV = NODE_ENV));
}

/** Makes a production build of a folder of pages, and serves it from a sub-path with no special headers. */
export async function serveBuild(folder = 'sandbox') {
  const outDir = mkdtempSync(join(tmpdir(), 'tandem-site-'));
  await buildSite(folder, outDir);
  const server = await preview({
    ...configOf(folder, outDir),
    base: '/games/tandem/',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const close = async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
  return { url: server.resolvedUrls.local[0], outDir, close };
}
