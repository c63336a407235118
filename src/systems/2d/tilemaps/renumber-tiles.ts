import { GID_MASK, type MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';
import { MapLayer } from './components';
import { mapOf } from './map-level';
import type { MapOutline } from './outline';
import { TileSprite } from './tile-sprite';

/**
 * A tile's number changes when a tileset before its own grows, comes or goes, or its own image gets another width. This
 * returns what an old number is now, or 0 for a tile that is gone. If `rewrites`, it first corrects the numbers that the
 * state holds for that map.
 */
export function renumberTiles(
  world: World,
  load: Load,
  code: number,
  before: MapOutline,
  map: MapData,
  rewrites: boolean,
): (gid: number) => number {
  const tileOf = (gid: number): { name: string; id: number; index: number } => {
    const index = before.tilesets.findLastIndex(({ firstGid }) => firstGid <= (gid & GID_MASK));
    const { name = '', firstGid = 0 } = before.tilesets[index] ?? {};
    return { name, id: (gid & GID_MASK) - firstGid, index };
  };
  const renumber = (gid: number): number => {
    if (!gid) return 0;
    const { name, id, index } = tileOf(gid);
    // The values of an LDtk IntGrid come before all tilesets, and keep their numbers.
    if (index < 0 && map.layers.some(({ own }) => own)) return gid;
    const inPlace = map.tilesets[index];
    // One that stands in the same place under a new name was only renamed.
    const isSame =
      inPlace && (inPlace.name === name || !before.tilesets.some((old) => old.name === inPlace.name));
    const tileset =
      (inPlace?.name === name ? inPlace : map.tilesets.find((other) => other.name === name)) ??
      (isSame ? inPlace : undefined);
    if (!tileset) return 0;
    const [from, to] = [before.tilesets[index]?.columns, tileset.columns];
    if (from && to && id % from >= to) return 0;
    const now = tileset.firstGid + (from && to ? Math.floor(id / from) * to + (id % from) : id);
    return map.tiles.get(now)?.tileset === tileset ? (now | (gid & ~GID_MASK)) >>> 0 : 0;
  };
  if (!rewrites) return renumber;

  const usesMap = (entity: Entity, own: number): boolean =>
    own === code && mapOf(world, entity, code)?.tiles === map.tiles;
  const layers = world.columns(MapLayer);
  for (const layer of world.query(MapLayer).filter((entity) => usesMap(entity, layers.map[entity]))) {
    for (const cells of layers.changes[layer].values()) {
      for (const [cell, gid] of cells) {
        const { name, id } = tileOf(gid);
        if (gid && !renumber(gid)) load.refuse(`tile ${id} of the tileset "${name}"`);
        cells.set(cell, renumber(gid));
      }
    }
  }
  const sprites = world.columns(TileSprite);
  for (const entity of world.query(TileSprite))
    if (usesMap(entity, sprites.map[entity])) sprites.gid[entity] = renumber(sprites.gid[entity]);
  return renumber;
}
