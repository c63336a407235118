import type { ComponentStore } from '../../ecs/component-store';

type Column = Float32Array | Uint16Array | Uint8Array;

/**
 * Whether a column holds anything but `usual` for an entity of the store, below the id `end`. For integers, `usual` must be 0. It reads eight bytes
 * at a time, which takes a fraction of what reading the column along with many others does.
 */
export function varies(column: Column, usual: number, store: ComponentStore, end: number): boolean {
  const step = 8 / column.BYTES_PER_ELEMENT;
  const chunks = new Float64Array(column.buffer, column.byteOffset, Math.floor(end / step));
  const usualChunk = new Float64Array(Float32Array.of(usual, usual).buffer)[0];
  for (let chunk = 0; chunk <= chunks.length; chunk++) {
    chunk = skipUsual(chunks, usualChunk, chunk);
    for (let e = chunk * step; e < (chunk + 1) * step && e < end; e++)
      if (column[e] !== usual && store.has(e)) return true;
  }
  return false;
}

function skipUsual(chunks: Float64Array, usual: number, from: number): number {
  const { length } = chunks;
  while (from < length && chunks[from] === usual) from++;
  return from;
}
