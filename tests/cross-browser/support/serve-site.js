import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';

export const SITE_FOLDER = join(tmpdir(), `tandem-cross-browser-${process.pid}`);
export const SITE_PATH = '/games/tandem/';

/** A Vite plugin that serves the built sandbox from the tests' own origin, so that they can reach into its pages. */
export const serveSite = () => ({
  name: 'serve-built-sandbox',
  enforce: 'pre',
  configureServer: ({ middlewares }) => void middlewares.use(SITE_PATH, sirv(SITE_FOLDER, { dev: true })),
});
