import { serveBuild } from '../../scripts/static-site.js';

export default async function setup({ provide }) {
  const { url, outDir, close } = await serveBuild();
  provide('site', { url, outDir });
  return close;
}
