// @ts-check
import sirv from 'sirv';
import { inProject } from './site-config.js';

/**
 * A Vite plugin with which the sandbox's links to the manual lead to its latest build under the dev server too.
 * @returns {import('vite').Plugin}
 */
export const builtManual = () => ({
  name: 'built-manual',
  configureServer({ middlewares }) {
    middlewares.use('/manual', sirv(inProject('sandbox/dist/manual'), { dev: true }));
    middlewares.use('/manual', (_, response) => {
      response.writeHead(404, { 'Content-Type': 'text/plain' });
      response.end('This page of the manual is not built. Run `npm run build:manual`, and reload.');
    });
  },
});
