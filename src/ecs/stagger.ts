const PAGE_BYTES = 4096;
/** An odd number of cache lines, so that successive arrays go through every line of a page. */
const STEP_BYTES = 5 * 64;
let offset = 0;

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number): T;
}

/**
 * A blank typed array, which starts at another place within a page than the last one did. Large arrays
 * otherwise all start alike, and a loop over dozens of them then fights for a few sets of the cache.
 */
export function staggered<T>(Type: ArrayType<T>, length: number): T {
  const bytes = length * Type.BYTES_PER_ELEMENT;
  const start = bytes < PAGE_BYTES ? 0 : (offset = (offset + STEP_BYTES) % PAGE_BYTES);
  return new Type(new ArrayBuffer(start + bytes), start);
}
