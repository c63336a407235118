// @ts-check
// Serves the manual while you write it. A saved page shows at once, and its example is built anew each time it starts.
import { basename } from 'node:path';
import sirv from 'sirv';
import { createServer } from 'vitepress';
import { buildExamples } from './build-examples.js';
import { manualExamples } from './manual-examples.js';
import { inProject } from './site-config.js';

const EXAMPLES = inProject('.cache/manual-preview');
const serveExample = sirv(EXAMPLES, { dev: true });
/** One build at a time, since they share a folder. */
let building = Promise.resolve();

/** @type {import('vite').Connect.NextHandleFunction} */
function buildOnRequest(request, response, next) {
  const page = basename(request.url?.split('?')[0] ?? '', '.html');
  const example = manualExamples().find(({ name }) => name === page);
  if (example) building = building.catch(() => {}).then(() => buildExamples([example], EXAMPLES));
  building.then(() => serveExample(request, response, next), next);
}

const server = await createServer(inProject('manual'));
// Before VitePress, which answers every address with a page of its own.
server.middlewares.stack.unshift(
  { route: '/examples', handle: buildOnRequest },
  { route: '/reference', handle: sirv(inProject('reference'), { dev: true }) },
);
await server.listen();
console.log(`The manual is at ${server.resolvedUrls?.local[0]}`);
