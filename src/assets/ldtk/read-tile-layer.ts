import type { Vec2 } from '../../math/point';
import type { Fields } from '../files/fields';
import { type Chunks, chunkKey, indexInChunk } from '../tiled/chunks';
import { Grid } from '../tiled/grid';
import type { LayerArt, Stamp } from '../tiled/layer-art';
import { type CellArea, GID_MASK, type LayerData } from '../tiled/map-data';
import { CellReader } from '../tiled/read-cells';
import { AutoTiler, type TilerSettings, flipBits } from './auto-tiler';
import type { Project } from './project';
import { activeRules, countTiles } from './read-rules';
import { StackedArt } from './stacked-art';
import { type LayerTiles, MAX_VALUE, type Tileset } from './tilesets';
import { integers, numbers } from './values';

export interface LayerSources {
  readonly layer: Fields;
  readonly definition: Fields;
  readonly level: Fields;
  /** Pixels in a cell's side. */
  readonly size: number;
  /** Where each of the level's layers will be in its list, by uid. */
  readonly indices: ReadonlyMap<number, number>;
}

export interface TileLayer {
  readonly cells: Pick<LayerData, 'chunks' | 'area' | 'own'>;
  /** What to draw in place of the cells, once those of all layers are known. */
  art(layers: readonly LayerData[]): LayerArt | undefined;
}

const NO_TILES: LayerTiles = { tiles: new Map(), tilesets: [], overhang: 0 };

export const squareGrid = (size: number): Grid =>
  new Grid({ orientation: 'orthogonal', tileWidth: size, tileHeight: size, rows: 0 });

/** Reads an IntGrid, Tiles or AutoLayer layer. */
export function readTileLayer(sources: LayerSources, project: Project): TileLayer {
  const { layer, definition, size, indices } = sources;
  const uid = layer.integer('layerDefUid');
  const isIntGrid = layer.text('__type').trim().toLowerCase() === 'intgrid';
  const area = { column: 0, row: 0, columns: layer.integer('__cWid'), rows: layer.integer('__cHei') };
  const tileset = project.tilesets.find(layer, '__tilesetDefUid');
  const pivot = ['tilePivotX', 'tilePivotY'].map((key) => definition.number(key, 0, 0, 1)) as Vec2;
  const pictures = tileset ? project.tilesets.forLayer(tileset, size, pivot, layer) : NO_TILES;
  const stamps = readStamps(layer, tileset, size, area);
  const tiles = isIntGrid ? (project.intGrids.get(uid) ?? NO_TILES) : pictures;
  const reader = new CellReader(layer, tiles.tiles, project.budget, (value) => [
    `the value ${value}, which the layer does not define`,
    'Erase it in LDtk, or define it.',
  ]);
  const chunks = new Map<number, Uint32Array>();
  const cells = isIntGrid ? readValues(layer, area) : topTiles(stamps, pictures, size, area);
  const used = reader.store(cells, area, chunks, layer);

  function art(layers: readonly LayerData[]): LayerArt | undefined {
    const source = indices.get(isIntGrid ? uid : definition.integer('autoSourceLayerDefUid', -1, -1)) ?? -1;
    const tiler = tileset && makeTiler(sources, project, { tileset, size, area, source: layers[source] });
    const isPlain = isIntGrid
      ? project.intGridColors && !tileset
      : !tiler &&
        !pictures.overhang &&
        count(cells) === stamps.length &&
        stamps.every((stamp) => isOnlyTile(stamp, chunks, size));
    if (isPlain) return undefined;
    return new StackedArt(stamps, { ...pictures, size, area, source, tiler, showsChanges: !isIntGrid });
  }

  return { cells: { chunks, area: used, own: { ...tiles, grid: squareGrid(size), area } }, art };
}

/** None for a layer without rules, or without an IntGrid for them to look at. */
function makeTiler(
  sources: LayerSources,
  project: Project,
  settings: Omit<TilerSettings, 'seed' | 'values'>,
): AutoTiler | undefined {
  const { layer } = sources;
  const all = project.rules.get(layer.integer('layerDefUid'))!;
  const values = project.layers.get(settings.source?.id);
  if (!all.length || !values) return undefined;
  const size = all.length + countTiles(all) + values.array('intGridValues').length;
  project.budget.spend('values and tiles in the rules of its layers', size, layer);
  return new AutoTiler(activeRules(all, sources), {
    ...settings,
    values,
    seed: layer.number('seed', 0, -Infinity, Infinity),
  });
}

const count = (cells: Uint32Array): number => cells.reduce((sum, gid) => sum + Number(gid !== 0), 0);

/** Whether drawing its cell would give the same picture. */
function isOnlyTile({ x, y, gid, alpha, column, row }: Stamp, chunks: Chunks, size: number): boolean {
  const inCell = chunks.get(chunkKey(column, row))?.[indexInChunk(column, row)];
  return alpha === 255 && x === column * size && y === -row * size && inCell === gid >>> 0;
}

function readValues(layer: Fields, { columns, rows }: CellArea): Uint32Array {
  const values = integers(layer, 'intGridCsv');
  if (values.length !== columns * rows)
    layer.fail(
      `"intGridCsv" has ${values.length} cells, but the layer's width and height make ${columns * rows}`,
    );
  const stray = values.findIndex((value) => value < 0 || value > MAX_VALUE);
  if (stray >= 0)
    layer.fail(`cell ${stray} of "intGridCsv" is ${values[stray]}, but must be from 0 to ${MAX_VALUE}`);
  return Uint32Array.from(values);
}

function readStamps(
  layer: Fields,
  tileset: Tileset | undefined,
  size: number,
  { columns, rows }: CellArea,
): Stamp[] {
  const clamp = (cell: number, cells: number): number => Math.max(0, Math.min(Math.round(cell), cells - 1));
  return ['gridTiles', 'autoLayerTiles']
    .flatMap((key) => layer.list(key))
    .map((tile, order) => {
      if (!tileset)
        return layer.fail(
          'there are tiles, but no tileset with an image',
          'Choose an image of your own for it in LDtk.',
        );
      const id = tile.integer('t');
      if (!tileset.tiles.has(tileset.data.firstGid + id))
        tile.fail(
          `the tileset "${tileset.data.name}" has no tile ${id}`,
          'Erase it in LDtk, or restore the image.',
        );
      const [x, y] = numbers(tile, 'px', 2);
      // A rule's tile says which rule made it, and for which cell.
      const [rule, cell] = tile.array('d').length === 2 ? integers(tile, 'd') : [-1, -1];
      const isOwned = cell >= 0 && cell < columns * rows;
      return {
        x,
        y: 0 - y,
        gid: (tileset.data.firstGid + id) | flipBits(tile.integer('f', 0, 0, 3)),
        alpha: Math.round(tile.number('a', 1, 0, 1) * 255),
        order,
        column: isOwned ? cell % columns : clamp(x / size, columns),
        row: isOwned ? Math.floor(cell / columns) : clamp(y / size, rows),
        rule,
      };
    });
}

/** For each cell, the top tile of those that have a class, or else the top tile. So a flower does not hide a wall. */
function topTiles(
  stamps: readonly Stamp[],
  { tiles }: LayerTiles,
  size: number,
  { columns, rows }: CellArea,
): Uint32Array {
  const cells = new Uint32Array(columns * rows);
  const classOf = (gid: number): string | undefined => tiles.get(gid & GID_MASK)?.class;
  for (const { x, y, gid } of stamps) {
    const [column, row] = [Math.round(x / size), Math.round(-y / size)];
    if (column < 0 || row < 0 || column >= columns || row >= rows) continue;
    if (classOf(gid) || !classOf(cells[row * columns + column])) cells[row * columns + column] = gid;
  }
  return cells;
}
