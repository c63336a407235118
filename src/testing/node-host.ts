import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { imageMeta } from 'image-meta';
import { download } from '../assets/download';
import type { AssetHost } from '../assets/library';
import { type Size, UNDECODABLE_IMAGE } from '../frame/media';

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
    addImage: async (_id, { source }) =>
      source.type === 'file' ? readSize(source.bytes) : { width: source.width, height: source.height },
    addSound: async () => {},
  };
}

function readSize(bytes: Uint8Array): Size {
  try {
    const { type, width, height, orientation = 1 } = imageMeta(bytes);
    // Browsers turn a photo as its EXIF orientation says; 5 to 8 lie on their side.
    if (width && height && type !== 'svg')
      return orientation >= 5 ? { width: height, height: width } : { width, height };
  } catch {
    // Reported below, as an image without a size is.
  }
  throw new Error(UNDECODABLE_IMAGE);
}
