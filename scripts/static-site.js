import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, mergeConfig, preview } from 'vite';
import { inProject, siteConfig } from './site-config.js';

const configOf = (folder, outDir, options) =>
  mergeConfig(siteConfig(folder, options), {
    configFile: false,
    logLevel: 'error',
    build: { outDir, emptyOutDir: true },
  });

export async function buildForProduction(config) {
  // Vite takes anything but "production" as a development build, and vitest sets "test".
  const { NODE_ENV = 'production' } = process.env;
  process.env.NODE_ENV = 'production';
  await build(config).finally(() => (process.env.NODE_ENV = NODE_ENV));
}

/** Makes a production build of a folder of pages. */
export const buildSite = (folder, outDir, options) => buildForProduction(configOf(folder, outDir, options));

/** Makes a production build of a folder of pages, and serves it from a sub-path with no special headers. */
export async function serveBuild(folder = 'sandbox', options = {}) {
  // Inside the project, where a match server finds Colyseus.
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = mkdtempSync(inProject('.cache/site-'));
  const outDir = join(root, 'sandbox/dist');
  await buildSite(folder, outDir, options);
  const server = await preview({
    ...configOf(folder, outDir),
    base: '/games/tandem/',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const close = async () => {
    await server.close();
    rmSync(root, { recursive: true });
  };
  return { url: server.resolvedUrls.local[0], outDir, close };
}
