import { serveBuild } from '../../scripts/static-site.js';

/** Each project loads its own copy of this module, so the one build that they share is kept in a global. */
const SHARED = Symbol.for('tandem:sandbox-under-test');

/** Builds and serves the sandbox, unless another project has. The last to call `release` takes it away. */
export async function shareSandbox() {
  const shared = (globalThis[SHARED] ??= { site: serveBuild('sandbox', { server: 'server.ts' }), users: 0 });
  shared.users++;
  const { url, outDir, close } = await shared.site;
  async function release() {
    if (--shared.users) return;
    delete globalThis[SHARED];
    await close();
  }
  return { url, outDir, release };
}

export default async function setup({ provide }) {
  const { url, outDir, release } = await shareSandbox();
  provide('site', { url, outDir });
  return release;
}
