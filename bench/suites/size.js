import { gzipSync } from 'node:zlib';

export default async function ({ open }) {
  /** The gzipped kilobytes of the scripts that a page and its workers fetch up to its first frame. */
  async function scriptSize(path) {
    const urls = new Set();
    const page = await open(path, {
      prepare: (page) => page.on('request', (request) => urls.add(request.url())),
    });
    await page.close();
    let bytes = 0;
    for (const url of urls)
      if (url.endsWith('.js')) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    return bytes / 1000;
  }
  const row = async (name, path) => ({
    name: `Gzipped JavaScript, all threads: ${name}`,
    unit: 'kB',
    ours: await scriptSize(path),
  });
  return [
    await row('moving sprites', 'sandbox/stress/?sprites=1&paused'),
    await row('pong', 'sandbox/?paused'),
  ];
}
