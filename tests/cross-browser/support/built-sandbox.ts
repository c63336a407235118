import { cpSync, readdirSync, rmSync } from 'node:fs';
import { shareSandbox } from '../../support/serve-sandbox';
import { SITE_FOLDER, SITE_PATH } from './serve-site.js';

/** What some pages need to show a game, or a small one. */
const QUERIES = {
  'stress/': ['sprites=2000', 'meshes=200'],
  'viewer/': [
    'url=/sandbox/platformer/assets/meadow.png',
    'url=/sandbox/platformer/assets/meadow.tmj',
    'url=/sandbox/platformer/assets/hero.json',
    'url=/node_modules/@fontsource/orbitron/files/orbitron-latin-400-normal.woff2',
    'url=/tests/cross-browser/support/pyramid.obj',
  ],
};

function pagesIn(outDir) {
  return readdirSync(outDir, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .map((file) => file.replaceAll('\\', '/').replace(/index\.html$/, ''))
    .sort()
    .flatMap((path) =>
      (QUERIES[path] ?? ['']).map((query) => `${path}?paused&seed=1${query && `&${query}`}`),
    );
}

/** Copies the built sandbox to where these browsers are served from, and lists its pages. It is called for each browser. */
export default async function setup(project) {
  const { outDir, release } = await shareSandbox();
  cpSync(outDir, SITE_FOLDER, { recursive: true });
  project.provide('sandbox', { base: SITE_PATH, paths: pagesIn(SITE_FOLDER) });
  return () => release().then(() => rmSync(SITE_FOLDER, { recursive: true, force: true }));
}
