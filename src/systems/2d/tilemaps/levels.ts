import type { LevelData, MapWorld } from '../../../assets/tiled/levels';
import type { MapData, ObjectData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, unknownName, usageError } from '../../../errors';
import type { Point } from '../../../math/point';
import type { AssetRef } from '../../core/assets/assets';
import { nearest } from '../../core/transform/ancestors';
import type { World } from '../../core/world';
import { Tilemap } from './components';
import { MapLevel, isWorld, levelIdOf } from './map-level';

/** A level's name or id, or a level or a neighbour itself. */
export type LevelRef = string | { readonly id: string };

function openWorld(world: World, source: AssetRef<'tilemap'>): MapWorld {
  const name = world.assets.nameOf(world.assets.code(source, 'tilemap'));
  const value = world.assets.get(source) as MapData | MapWorld;
  if (isWorld(value)) return value;
  throw usageError(`The map "${name}" has no levels. Give what ldtk() or tiledWorld() declared.`);
}

/** With no `wanted`, the only level. */
export function chooseLevel(world: World, source: AssetRef<'tilemap'>, wanted?: LevelRef): LevelData {
  const { levels, byId } = openWorld(world, source);
  const names = (): string[] => levels.map(({ name }) => name);
  if (wanted === undefined) {
    if (levels.length === 1) return levels[0];
    throw usageError(`There are ${levels.length} levels. Give \`level\` as one of: ${names().join(', ')}.`);
  }
  const key = typeof wanted === 'string' ? wanted : wanted?.id;
  const found = byId.get(key) ?? levels.find(({ name }) => name === key);
  if (found) return found;
  throw unknownName('level', key ?? wanted, names());
}

/** The level that a spawned map, or one of its layers or objects, is from. */
export function mapLevel(world: World, entity: Entity): LevelData {
  world.expectAlive(entity, 'find the level of');
  const id = levelIdOf(world, entity);
  const root = id && nearest(world, entity, Tilemap);
  if (root) return chooseLevel(world, world.get(root, Tilemap).map!, id);
  throw usageError(
    `Entity ${describe(entity)} is not part of a level. Give what spawnMap() made of an LDtk project or a Tiled world.`,
  );
}

/** The entity that `spawnMap` returned for a level, or null if it is not spawned. */
export function spawnedLevel(world: World, source: AssetRef<'tilemap'>, level: LevelRef): Entity | null {
  const { id } = chooseLevel(world, source, level);
  const code = world.assets.code(source);
  const { map } = world.columns(Tilemap);
  return world.query(Tilemap, MapLevel).find((e) => map[e] === code && levelIdOf(world, e) === id) ?? null;
}

/** The first level that the file places over a point, spawned or not, or null. Without a `depth` or a `world`, any will do. */
export function levelAt(
  world: World,
  source: AssetRef<'tilemap'>,
  { x, y }: Readonly<Point>,
  among: Partial<Pick<LevelData, 'depth' | 'world'>> = {},
): LevelData | null {
  checkOptions('levelAt', among, ['depth', 'world']);
  const holds = (level: LevelData): boolean =>
    x >= level.x &&
    x < level.x + level.width &&
    y <= level.y &&
    y > level.y - level.height &&
    level.depth === (among.depth ?? level.depth) &&
    level.world === (among.world ?? level.world);
  return openWorld(world, source).levels.find(holds) ?? null;
}

/** The LDtk entity that a reference names, and its level, spawned or not; null if there is none. */
export function locateObject(
  world: World,
  source: AssetRef<'tilemap'>,
  iid: string,
): { readonly level: LevelData; readonly object: ObjectData } | null {
  return openWorld(world, source).byIid.get(iid) ?? null;
}
