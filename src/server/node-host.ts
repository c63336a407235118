import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { download } from '../assets/download';
import type { AssetHost } from '../assets/library';
import { readImageSize } from '../frame/image-header';
import { checkImageSize } from '../frame/media';

/** Reads assets from disk. It decodes nothing: of an image, systems can know only its size. */
export function createNodeHost(root: string, timeout: number): AssetHost {
  return {
    resolve(url) {
      if (typeof url !== 'string' || /^[a-z][a-z0-9+.-]+:/i.test(url)) return new URL(url);
      // The places where Vite would look: a file outside its root, the public folder, then the root.
      if (url.startsWith('/@fs/')) return new URL(url.slice('/@fs'.length), 'file://');
      const within = (folder: string): URL =>
        new URL(url.replace(/^\/+/, ''), pathToFileURL(join(folder, '/')));
      const published = within(join(root, 'public'));
      return existsSync(published) ? published : within(root);
    },
    async read(url, onProgress, signal) {
      if (url.protocol !== 'file:') return download(url, onProgress, timeout, signal);
      if (existsSync(url)) return new Uint8Array(await readFile(url));
      throw new Error(
        `there is no file ${fileURLToPath(url)}. Check the path, or set \`root\` in simulate().`,
      );
    },
    async addImage(_id, { source }) {
      const { width, height } = source.type === 'file' ? readImageSize(source.bytes) : source;
      checkImageSize({ width, height });
      return { width, height };
    },
    addSound: async () => {},
  };
}
