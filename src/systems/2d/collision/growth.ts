/** Room for `count` and for growth, so that arrays are seldom made anew. */
export function roomFor(count: number): number {
  return 2 * count + 16;
}

/** The array itself if it is long enough, or else a longer copy. */
export function grown<T extends Float64Array | Int32Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(roomFor(length));
  longer.set(array);
  return longer;
}
