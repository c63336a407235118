import type { Size } from './media';

/** The signature, and the length and name of the chunk that must follow it. */
const START = '\x89PNG\r\n\x1a\n\0\0\0\rIHDR';

/** The size in a PNG file's header. Undefined for any other file, and for an empty image. */
export function readPngSize(bytes: Uint8Array): Size | undefined {
  if (bytes.length < START.length + 8 || String.fromCharCode(...bytes.subarray(0, START.length)) !== START)
    return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset + START.length);
  const [width, height] = [view.getUint32(0), view.getUint32(4)];
  return width && height ? { width, height } : undefined;
}
