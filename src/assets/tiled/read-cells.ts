import { describe, messageOf } from '../../errors';
import type { Fields } from '../files/fields';
import { CELL_REACH, CHUNK, type Chunks, chunkKey, indexInChunk } from './chunks';
import type { Budget } from './limits';
import { type CellArea, GID_MASK, type TileData } from './map-data';

const NO_CELLS: CellArea = { column: 0, row: 0, columns: 0, rows: 0 };

/** The smallest range that holds all of these. */
export function unite(areas: readonly CellArea[]): CellArea {
  const [first = NO_CELLS, ...others] = areas.filter(({ columns }) => columns);
  return others.reduce((a, b) => {
    const [column, row] = [Math.min(a.column, b.column), Math.min(a.row, b.row)];
    const columns = Math.max(a.column + a.columns, b.column + b.columns) - column;
    return { column, row, columns, rows: Math.max(a.row + a.rows, b.row + b.rows) - row };
  }, first);
}

/** A tile layer's chunks, or else the layer itself, with the cells that each covers. */
export function* partsOf(layer: Fields, map: Fields): Generator<{ part: Fields; area: CellArea }> {
  const { data } = layer.raw;
  const isBlank =
    !layer.has('data') || (typeof data === 'string' && !data.trim()) || (Array.isArray(data) && !data.length);
  const isChunked = layer.has('chunks') || (isBlank && map.flag('infinite'));
  for (const part of isChunked ? layer.list('chunks') : [layer]) {
    const [column, row] = ['x', 'y'].map((key) =>
      isChunked ? part.integer(key, undefined, -CELL_REACH, CELL_REACH) : 0,
    );
    const length = (key: string, start: number): number =>
      part.integer(key, isChunked ? undefined : map.integer(key, 0), 0, CELL_REACH - start);
    yield { part, area: { column, row, columns: length('width', column), rows: length('height', row) } };
  }
}

/** Reads the tile layers of one map. */
export class CellReader {
  constructor(
    private readonly map: Fields,
    private readonly tiles: ReadonlyMap<number, TileData>,
    private readonly budget: Budget,
    /** The problem and the remedy for a number that has no tile. */
    private readonly unknown = (gid: number): [string, string] => [
      `tile ${gid}, which none of the tilesets holds`,
      'Erase it in Tiled, or restore the tileset and its image.',
    ],
  ) {}

  async read(layer: Fields): Promise<{ chunks: Chunks; area: CellArea }> {
    const chunks = new Map<number, Uint32Array>();
    const used: CellArea[] = [];
    for (const { part, area } of partsOf(layer, this.map)) {
      const cells = await decodeCells(part, layer, area.columns * area.rows);
      used.push(this.store(cells, area, chunks, part));
    }
    return { chunks, area: unite(used) };
  }

  /** Returns the range that has tiles. */
  store(cells: Uint32Array, area: CellArea, chunks: Map<number, Uint32Array>, part: Fields): CellArea {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    let known = 0;
    let key = -1;
    let chunk: Uint32Array | undefined;
    for (let i = 0; i < cells.length; i++) {
      const gid = cells[i] & GID_MASK;
      if (!gid) continue;
      const column = area.column + (i % area.columns);
      const row = area.row + Math.floor(i / area.columns);
      if (gid !== known && !this.tiles.has((known = gid))) {
        const [problem, remedy] = this.unknown(gid);
        part.fail(`column ${column}, row ${row} has ${problem}`, remedy);
      }
      if (key !== chunkKey(column, row)) chunk = chunks.get((key = chunkKey(column, row)));
      if (!chunk) {
        this.budget.spend('squares of 32×32 cells with tiles', 1, part);
        chunks.set(key, (chunk = new Uint32Array(CHUNK * CHUNK)));
      }
      chunk[indexInChunk(column, row)] = cells[i];
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
    return chunk ? { column: left, row: top, columns: right - left + 1, rows: bottom - top + 1 } : NO_CELLS;
  }
}

async function decodeCells(part: Fields, layer: Fields, count: number): Promise<Uint32Array> {
  const encoding = layer.choice('encoding', ['csv', 'base64']);
  const { data } = part.raw;
  if (typeof data !== 'string') return checkedCells(part.array('data'), part, count);
  if (encoding === 'csv') return parseCsv(data, part, count);
  const method = layer.choice('compression', ['none', 'zlib', 'gzip', 'zstd']);
  try {
    const text = atob(data);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const bytes =
      method === 'none' ? packed : await (await import('./decompress')).decompress(packed, method, count * 4);
    if (bytes.length !== count * 4)
      throw new Error(`it has ${bytes.length} bytes, not the ${count * 4} of its cells`);
    return new Uint32Array(bytes.buffer);
  } catch (cause) {
    return part.fail(`the ${method === 'none' ? encoding : method} data is damaged (${messageOf(cause)})`);
  }
}

function checkCount(found: number, part: Fields, count: number): void {
  if (found !== count) part.fail(`there are ${found} cells, but its width and height make ${count}`);
}

/** Some exporters write the flip bit as a sign. */
function cellValue(value: unknown, index: number, part: Fields): number {
  const number = typeof value === 'string' && /^-?\d+$/.test(value.trim()) ? Number(value) : value;
  if (typeof number === 'number' && (number >>> 0 === number || (number | 0) === number)) return number;
  return part.fail(`cell ${index} is ${describe(value)}, but must be a tile's number`);
}

function checkedCells(values: readonly unknown[], part: Fields, count: number): Uint32Array {
  checkCount(values.length, part, count);
  const cells = new Uint32Array(count);
  for (let i = 0; i < count; i++) cells[i] = cellValue(values[i], i, part);
  return cells;
}

function parseCsv(text: string, part: Fields, count: number): Uint32Array {
  const cells = new Uint32Array(count);
  let found = 0;
  // A cell that is left out shows in the count.
  for (const [word] of text.matchAll(/[^\s,]+/g)) cells[found] = cellValue(word, found++, part);
  checkCount(found, part, count);
  return cells;
}
