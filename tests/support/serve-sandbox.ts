import { serveBuild } from '../../scripts/static-site.js';

export default async function setup({ provide }) {
  const { url, outDir, close } = await serveBuild('sandbox', { server: 'server.ts' });
  provide('site', { url, outDir });
  return close;
}
