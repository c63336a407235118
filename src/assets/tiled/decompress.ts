/** So small that even the densest input gives only megabytes before the size is checked again. */
const SLICE = 4096;
const USUAL_WINDOW = 8 * 1024 * 1024;

/** Gives exactly `size` bytes or throws, and stops as soon as there are more. */
export async function decompress(
  bytes: Uint8Array<ArrayBuffer>,
  method: 'zlib' | 'gzip' | 'zstd',
  size: number,
): Promise<Uint8Array> {
  const result = new Uint8Array(size);
  let length = 0;
  const append = (part: Uint8Array): void => {
    if (length + part.length > size)
      throw new Error(`it unpacks to more than the ${size} bytes of its cells`);
    result.set(part, length);
    length += part.length;
  };
  if (method === 'zstd') {
    checkFrame(bytes, size);
    new (await import('fzstd')).Decompress(append).push(bytes, true);
  } else {
    let at = 0;
    const input = new ReadableStream<BufferSource>({
      pull: (stream) =>
        at < bytes.length ? stream.enqueue(bytes.subarray(at, (at += SLICE))) : stream.close(),
    });
    const reader = input
      .pipeThrough(new DecompressionStream(method === 'zlib' ? 'deflate' : method))
      .getReader();
    try {
      for (let part; (part = (await reader.read()).value);) append(part);
    } finally {
      reader.cancel().catch(() => {});
    }
  }
  if (length < size) throw new Error(`it unpacks to ${length} bytes, not the ${size} of its cells`);
  return result;
}

/** The decoder allocates whatever window a frame asks for, and copies it for every block. */
function checkFrame(bytes: Uint8Array, size: number): void {
  const little = (at: number, count: number): number =>
    bytes.subarray(at, at + count).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (little(0, 4) !== 0xfd2fb528) throw new Error('it is not Zstandard');
  const flags = bytes[4];
  const isWhole = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : isWhole;
  let at = 6 - isWhole + [0, 1, 2, 4][flags & 3];
  const window = isWhole ? little(at, sizeBytes) : 1024 * ((1 << (bytes[5] >> 3)) >>> 0);
  if (window > Math.max(USUAL_WINDOW, 2 * size)) {
    throw new Error(`it asks for ${window} bytes to unpack the ${size} of its cells`);
  }
  at += sizeBytes;
  for (let blocks = 0, isLast = 0; !isLast; blocks++) {
    if (at >= bytes.length) throw new Error('it ends too soon');
    if (blocks > 8 + size / 8192) throw new Error(`it has more blocks than ${size} bytes of cells need`);
    const header = little(at, 3);
    isLast = header & 1;
    at += 3 + ((header & 6) === 2 ? 1 : header >> 3);
  }
  if (at + (flags & 4) !== bytes.length) throw new Error('its length is wrong');
}
