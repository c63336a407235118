import { roomFor } from '../../core/extraction/radix-sort';

/** The array itself if it is long enough, or else a longer copy. */
export function grown<T extends Float64Array | Int32Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(roomFor(length));
  longer.set(array);
  return longer;
}
