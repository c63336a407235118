const PAGE_BYTES = 4096;
/** An odd number of cache lines, so that successive arrays go through every line of a page. */
const STEP_BYTES = 5 * 64;
let offset = 0;

/**
 * A blank array like `blank`, which starts at another place within a page than the last one did. Large
 * arrays otherwise all start alike, and a loop over dozens of them then fights for a few sets of the cache.
 */
export function stagger<T extends object>(blank: T): T {
  if (!ArrayBuffer.isView(blank) || blank.byteLength < PAGE_BYTES) return blank;
  offset = (offset + STEP_BYTES) % PAGE_BYTES;
  const ArrayType = blank.constructor as new (buffer: ArrayBuffer, byteOffset: number) => T;
  return new ArrayType(new ArrayBuffer(offset + blank.byteLength), offset);
}
