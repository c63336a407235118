import { CHUNK, type Changes, chunkKey, firstColumnOf, firstRowOf, indexInChunk } from '../tiled/chunks';
import type { LayerArt, Stamp } from '../tiled/layer-art';
import type { CellArea } from '../tiled/map-data';
import type { AutoTiler } from './auto-tiler';
import type { LayerTiles } from './tilesets';

export interface ArtSettings extends LayerTiles, Pick<LayerArt, 'source' | 'showsChanges'> {
  /** Pixels in a cell's side. */
  readonly size: number;
  readonly area: CellArea;
  readonly tiler?: AutoTiler;
}

const NONE: readonly Stamp[] = [];
/** Results that are kept for each chunk, since one level may be spawned several times, and changed in several ways. */
const MOST_KEPT = 4;

/** A hash of a chunk's changes that does not depend on their order; 0 for none. */
function markOf(cells: Map<number, number> | undefined, salt: number): number {
  let sum = 0;
  cells?.forEach((gid, index) => {
    const mixed = Math.imul(Math.imul(gid + 1, 0x9e3779b1) ^ (salt * CHUNK * CHUNK + index), 0x85ebca6b);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)) | 0;
  });
  return sum;
}

/** The tiles that the editor placed, with those that changed cells call for in place of theirs. */
export class StackedArt implements LayerArt {
  readonly tiles: LayerArt['tiles'];
  readonly reach: number;
  readonly source: number;
  readonly showsChanges: boolean;
  private readonly tiler?: AutoTiler;
  private readonly inFile = new Map<number, Stamp[]>();
  /** By chunk, and by the hash of the changes that they follow. Only what is drawn depends on these. */
  private readonly edited = new Map<number, Map<number, Stamp[]>>();

  constructor(
    stamps: readonly Stamp[],
    private readonly settings: ArtSettings,
  ) {
    const { size, tiler } = settings;
    this.tiles = settings.tiles;
    this.source = settings.source;
    this.showsChanges = settings.showsChanges;
    // Rules cannot redo tiles that they did not make.
    this.tiler = stamps.every(({ rule }) => tiler?.orderOf(rule, 0, 0)) ? tiler : undefined;
    let reach = this.tiler?.reach ?? 0;
    for (const stamp of stamps) {
      const { x, y, column, row, rule } = stamp;
      const key = chunkKey(column, row);
      if (!this.inFile.has(key)) this.inFile.set(key, []);
      this.inFile
        .get(key)!
        .push(this.tiler ? { ...stamp, order: this.tiler.orderOf(rule, column, row)! } : stamp);
      reach = Math.max(reach, Math.abs(x - column * size), Math.abs(y + row * size));
    }
    this.reach = reach + settings.overhang;
  }

  stampsIn(key: number, own: Changes, source: Changes): readonly Stamp[] {
    let mark = own.size && markOf(own.get(key), 9);
    for (let i = 0; i < 9 && this.tiler && source.size; i++)
      mark = (mark + markOf(source.get(around(key, i)), i)) | 0;
    if (!mark) return this.inFile.get(key) ?? NONE;
    const kept = this.edited.get(key) ?? this.edited.set(key, new Map()).get(key)!;
    if (!kept.has(mark)) {
      if (kept.size === MOST_KEPT) kept.delete(kept.keys().next().value!);
      kept.set(mark, this.edit(key, own.get(key), source));
    }
    return kept.get(mark)!;
  }

  private edit(key: number, changed: Map<number, number> | undefined, source: Changes): Stamp[] {
    const { tiler } = this;
    const stale = this.staleCells(key, source);
    const stamps: Stamp[] = [];
    for (const stamp of this.inFile.get(key) ?? NONE)
      (stale.get(indexInChunk(stamp.column, stamp.row)) ?? stamps).push(stamp);
    for (const [index, inFile] of stale) {
      const [column, row] = cellOf(key, index);
      stamps.push(...tiler!.tilesAt(column, row, source, inFile));
    }
    // A cell that was set shows that tile alone. Without rules, a changed value has no tiles.
    const isHidden = ({ column, row }: Stamp): boolean => !!changed?.has(indexInChunk(column, row));
    return stamps
      .filter((stamp) => (tiler && !this.showsChanges) || !isHidden(stamp))
      .sort((a, b) => a.order - b.order);
  }

  /** The cells of a chunk whose patterns take in a changed one, each with an empty list. */
  private staleCells(key: number, source: Changes): Map<number, Stamp[]> {
    const { columns, rows } = this.settings.area;
    const [left, top] = cellOf(key, 0);
    const [right, bottom] = [Math.min(left + CHUNK, columns) - 1, Math.min(top + CHUNK, rows) - 1];
    const stale = new Map<number, Stamp[]>();
    for (let i = 0; i < 9 && this.tiler; i++) {
      const { radius } = this.tiler;
      for (const index of source.get(around(key, i))?.keys() ?? []) {
        const [x, y] = cellOf(around(key, i), index);
        for (let row = Math.max(top, y - radius); row <= Math.min(bottom, y + radius); row++) {
          for (let column = Math.max(left, x - radius); column <= Math.min(right, x + radius); column++)
            stale.set(indexInChunk(column, row), []);
        }
      }
    }
    return stale;
  }
}

const cellOf = (key: number, index: number): [column: number, row: number] => [
  firstColumnOf(key) + (index % CHUNK),
  firstRowOf(key) + Math.floor(index / CHUNK),
];

/** One of the nine chunks at and around this one. */
const around = (key: number, i: number): number =>
  chunkKey(firstColumnOf(key) + ((i % 3) - 1) * CHUNK, firstRowOf(key) + (Math.floor(i / 3) - 1) * CHUNK);
