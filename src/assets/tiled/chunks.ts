/** A layer's cells are kept in squares of this side, and empty squares not at all. */
export const CHUNK = 32;
const CHUNK_SHIFT = 5;
/** Columns and rows lie within this many of 0, which keeps a chunk's key a small integer. */
export const CELL_REACH = 500_000;
const HALF = 0x4000;

/** The numbers of each chunk's cells, row by row. */
export type Chunks = ReadonlyMap<number, Uint32Array>;

/** By chunk and by place in it, the cells that differ from the file. */
export type Changes = Map<number, Map<number, number>>;

/** Of the chunk that holds a cell. Keys ascend by row, then by column. */
export const chunkKey = (column: number, row: number): number =>
  (((row >> CHUNK_SHIFT) + HALF) << 15) | ((column >> CHUNK_SHIFT) + HALF);

export const firstColumnOf = (key: number): number => ((key & 0x7fff) - HALF) << CHUNK_SHIFT;
export const firstRowOf = (key: number): number => ((key >> 15) - HALF) << CHUNK_SHIFT;

export const indexInChunk = (column: number, row: number): number =>
  ((row & (CHUNK - 1)) << CHUNK_SHIFT) | (column & (CHUNK - 1));
