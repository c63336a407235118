import {
  CHUNK,
  type Changes,
  type Chunks,
  chunkKey,
  firstColumnOf,
  firstRowOf,
} from '../../../assets/tiled/chunks';
import type { CellArea } from '../../../assets/tiled/map-data';

export type { Changes };

/** The chunks with tiles or changes, within an area if one is given, by row and then by column. */
export function chunkKeys(chunks: Chunks, changes: Changes, area?: CellArea): number[] {
  if (area && (area.columns / CHUNK + 1) * (area.rows / CHUNK + 1) < chunks.size + changes.size) {
    const keys: number[] = [];
    for (let row = area.row & -CHUNK; row < area.row + area.rows; row += CHUNK) {
      for (let column = area.column & -CHUNK; column < area.column + area.columns; column += CHUNK) {
        const key = chunkKey(column, row);
        if (chunks.has(key) || changes.has(key)) keys.push(key);
      }
    }
    return keys;
  }
  const overlaps = (key: number): boolean =>
    !area ||
    (firstColumnOf(key) < area.column + area.columns &&
      firstColumnOf(key) + CHUNK > area.column &&
      firstRowOf(key) < area.row + area.rows &&
      firstRowOf(key) + CHUNK > area.row);
  return [...new Set([...chunks.keys(), ...changes.keys()])].filter(overlaps).sort((a, b) => a - b);
}

/** Visits the cells with tiles in an area, along each row and from the top row down. */
export function eachCell(
  chunks: Chunks,
  changes: Changes,
  area: CellArea,
  visit: (column: number, row: number, gid: number) => void,
): void {
  const keys = chunkKeys(chunks, changes, area);
  for (let first = 0, end = 0; first < keys.length; first = end) {
    const top = firstRowOf(keys[first]);
    while (end < keys.length && firstRowOf(keys[end]) === top) end++;
    for (let row = Math.max(top, area.row); row < Math.min(top + CHUNK, area.row + area.rows); row++) {
      for (let k = first; k < end; k++) {
        const cells = chunks.get(keys[k]);
        const changed = changes.get(keys[k]);
        const left = firstColumnOf(keys[k]);
        const right = Math.min(left + CHUNK, area.column + area.columns);
        for (let column = Math.max(left, area.column); column < right; column++) {
          const index = (row - top) * CHUNK + column - left;
          const gid = changed?.get(index) ?? cells?.[index];
          // Signed, so that a flipped tile's number is not boxed.
          if (gid) visit(column, row, gid | 0);
        }
      }
    }
  }
}
