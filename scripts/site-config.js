import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { compactShaders } from './compact-glsl.js';
import { examplePages } from './example-pages.js';

export const inProject = (path) => join(import.meta.dirname, '..', path);

export function filesIn(folder, pattern) {
  return readdirSync(inProject(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => pattern.test(path) && !path.startsWith('dist'))
    .map((path) => inProject(join(folder, path)));
}

// Scripts load this file in plain Node, which cannot import the plugin's TypeScript by itself.
const { tandem } = (await runnerImport(inProject('src/entries/vite.ts'))).module;

/** The sandbox and the tests import the package by name, as users do. */
export const alias = [
  { find: /^tandem-engine$/, replacement: inProject('src/index.ts') },
  { find: /^tandem-engine\/(.+)$/, replacement: inProject('src/entries/$1.ts') },
];

/** Vite's settings for any pages that run the engine straight from `src/`. */
export const baseConfig = (root, { server } = {}) => ({
  root,
  cacheDir: inProject('.cache/vite'),
  base: './',
  appType: 'mpa',
  // Node cannot import the default font's licence as text, which the published engine has built in.
  ssr: { noExternal: ['@fontsource/inter'] },
  resolve: { alias },
  plugins: [tandem({ inspector: true, server }), examplePages(), compactShaders(inProject('shaders'))],
});

/** `TANDEM_PAGES`, a pattern, builds only the pages whose path matches. */
export const isPageWanted = (path) => new RegExp(process.env.TANDEM_PAGES ?? '').test(path);

/** Vite's settings for a folder of pages. */
export function siteConfig(folder, options) {
  const input = filesIn(folder, /\.html$/).filter(isPageWanted);
  return { ...baseConfig(inProject(folder), options), build: { rolldownOptions: { input } } };
}
