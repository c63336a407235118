import { CELL_REACH, chunkKey, indexInChunk } from '../../../assets/tiled/chunks';
import {
  type CellArea,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  GID_MASK,
  type MapData,
  TURN_120,
  type TileData,
} from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, unknownName, usageError } from '../../../errors';
import { type EventType, event } from '../../../frame/event-type';
import type { World } from '../../core/world';
import { memoize } from '../../../math/memoize';
import { refreshColliders } from './colliders';
import { MapLayer, type OpenLayer, openLayer } from './components';

export interface Flips {
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** Comes before the other two. */
  readonly flipDiagonal: boolean;
}

/** A tile as it lies in a cell. Its `gid` includes its flips. */
export interface PlacedTile extends Flips, Pick<TileData, 'gid' | 'id' | 'class' | 'properties'> {
  /** The tileset's name. */
  readonly tileset: string;
}

/** A `gid`, the first tile of a class, a tile of a tileset, or null for none. */
export type TileRef =
  number | string | null | ({ readonly id: number; readonly tileset?: string } & Partial<Flips>);

/** `setTile` or `fillTiles` has changed cells in this range of a layer. */
export const TilesChanged: EventType<CellArea & { readonly layer: Entity }> = event('tandem:TilesChanged');

function openTiles(world: World, entity: Entity, area: CellArea): OpenLayer {
  const open = openLayer(world, entity);
  if (open.layer.kind !== 'tiles') {
    throw usageError(`The map layer "${open.layer.path}" has no cells. Give a tile layer.`);
  }
  const stray = [area.column, area.row, area.columns, area.rows].findIndex(
    (value) => !Number.isInteger(value),
  );
  if (stray < 0) return open;
  const key = (['column', 'row', 'columns', 'rows'] as const)[stray];
  throw usageError(
    `The ${key} is ${describe(area[key])}. Give a whole number; cellAt() finds the cell at a point.`,
  );
}

/** The tile in a cell, or null if it is empty or outside the map. */
export function getTile(world: World, layer: Entity, column: number, row: number): PlacedTile | null {
  const { map, layer: data, changes } = openTiles(world, layer, { column, row, columns: 1, rows: 1 });
  if (Math.max(Math.abs(column), Math.abs(row)) > CELL_REACH) return null;
  const [key, index] = [chunkKey(column, row), indexInChunk(column, row)];
  const gid = changes.get(key)?.get(index) ?? data.chunks.get(key)?.[index] ?? 0;
  const tile = map.tiles.get(gid & GID_MASK);
  if (!tile) return null;
  return {
    gid,
    id: tile.id,
    tileset: tile.tileset.name,
    class: tile.class,
    properties: tile.properties,
    flipX: (gid & FLIP_X) !== 0,
    flipY: (gid & FLIP_Y) !== 0,
    flipDiagonal: (gid & FLIP_DIAGONAL) !== 0,
  };
}

/** Changes a cell. The layer's colliders follow at once. */
export function setTile(world: World, layer: Entity, column: number, row: number, tile: TileRef): void {
  fillTiles(world, layer, { column, row, columns: 1, rows: 1 }, tile);
}

/** Changes a range of cells, to one tile or to what a function gives for each. */
export function fillTiles(
  world: World,
  layer: Entity,
  area: CellArea,
  tile: TileRef | ((column: number, row: number) => TileRef),
): void {
  const { map, layer: data, changes } = openTiles(world, layer, area);
  const { column: left, row: top, columns, rows } = area;
  const [first, width, height] = map.infinite
    ? [-CELL_REACH, CELL_REACH, CELL_REACH]
    : [0, map.area.columns, map.area.rows];
  if (left < first || top < first || left + columns > width || top + rows > height) {
    throw usageError(
      `The ${columns}×${rows} cells from column ${left}, row ${top} reach outside the map. ` +
        `Keep to columns ${first} to ${width - 1} and rows ${first} to ${height - 1}.`,
    );
  }
  const touched = new Set<number>();
  try {
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) {
        const gid = gidOf(map, typeof tile === 'function' ? tile(column, row) : tile);
        const [key, index] = [chunkKey(column, row), indexInChunk(column, row)];
        const inFile = data.chunks.get(key)?.[index] ?? 0;
        const changed = changes.get(key) ?? new Map<number, number>();
        if (gid === (changed.get(index) ?? inFile)) continue;
        // First, since it refuses local code a shared layer.
        world.noteEdit(layer, MapLayer);
        if (gid === inFile) changed.delete(index);
        else changed.set(index, gid);
        if (changed.size) changes.set(key, changed);
        else changes.delete(key);
        touched.add(key);
      }
    }
  } finally {
    if (touched.size) {
      refreshColliders(world, layer, touched);
      world.emit(TilesChanged, { layer, column: left, row: top, columns, rows });
    }
  }
}

const gidsByClass = memoize((map: MapData): Map<string, number> => {
  const classed = [...map.tiles.values()].filter((tile) => tile.class).reverse();
  return new Map(classed.map((tile) => [tile.class, tile.gid]));
});

function gidOfClass(map: MapData, name: string): number {
  const table = gidsByClass(map);
  if (!table.has(name)) throw unknownName('tile class', name, table.keys());
  return table.get(name)!;
}

function gidOf(map: MapData, tile: TileRef): number {
  if (tile === null || tile === 0) return 0;
  if (typeof tile === 'string') return gidOfClass(map, tile);
  if (typeof tile !== 'object') {
    if (Number.isInteger(tile) && map.tiles.has(tile & GID_MASK)) return tile >>> 0;
    throw usageError(
      `The map has no tile with the gid ${describe(tile)}. Give one, a class, { id }, or null.`,
    );
  }
  checkOptions('tile', tile, [
    'id',
    'tileset',
    'flipX',
    'flipY',
    'flipDiagonal',
    'gid',
    'class',
    'properties',
  ]);
  const { tilesets } = map;
  const named = tilesets.filter(({ name }, index) =>
    tile.tileset === undefined ? !index : name === tile.tileset,
  );
  if (!named.length)
    throw unknownName(
      'tileset',
      tile.tileset,
      tilesets.map(({ name }) => name),
    );
  // What getTile() gave is exact, even where two tilesets share a name.
  const { gid = 0 } = tile as Partial<PlacedTile>;
  const tileset = named.find(({ firstGid }) => firstGid + tile.id === (gid & GID_MASK)) ?? named[0];
  if (map.tiles.get(tileset.firstGid + tile.id)?.tileset !== tileset) {
    throw usageError(
      `The tileset "${tileset.name}" has no tile ${describe(tile.id)}. Give the ID that Tiled shows.`,
    );
  }
  const flips =
    (tile.flipX ? FLIP_X : 0) | (tile.flipY ? FLIP_Y : 0) | (tile.flipDiagonal ? FLIP_DIAGONAL : 0);
  return ((tileset.firstGid + tile.id) | flips | (gid & TURN_120)) >>> 0;
}
