// @ts-check
// Adds the manual to the built sandbox.
import { buildManual } from './manual-site.js';
import { inProject, isPageWanted } from './site-config.js';

if (isPageWanted('sandbox/manual/index.html')) await buildManual(inProject('sandbox/dist/manual'));
