import type { MapWorld } from '../../../assets/tiled/levels';
import type { MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import type { Vec2 } from '../../../math/point';
import type { Load } from '../../core/load';
import { followFile } from '../../core/merge';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { Tilemap } from './components';
import { MapLevel, isWorld, levelIdOf } from './map-level';
import { MapSource } from './outline';

/**
 * Follows a level that was moved, renamed, made again under its name or deleted. Its content is left to the caller.
 * Returns the way back to its old place, if the file gives it one.
 */
export function followLevel(world: World, load: Load, root: Entity): Vec2 | undefined {
  const value = world.assets.valueOf<MapData | MapWorld>(world.columns(Tilemap).map[root]);
  const { outline } = world.get(root, MapSource);
  if (!value || !outline || (!outline.level && !isWorld(value))) return undefined;
  const before = outline.level;
  const id = levelIdOf(world, root);
  const level =
    isWorld(value) && (value.byId.get(id) ?? value.levels.find(({ name }) => name === before?.name));
  if (!level || !before) {
    const asset = world.get(root, Tilemap).map;
    load.refuse(before ? `the level "${before.name}" of "${asset}"` : `"${asset}" as a single map`);
    return void world.despawn(root);
  }
  if (level.id !== id) {
    const spawned = outline.objects.flatMap(({ entity }) => world.deref(entity) ?? []);
    for (const entity of [...world.hierarchy.family(root), ...spawned])
      if (levelIdOf(world, entity) === id) world.set(entity, MapLevel, { id: level.id });
  }
  const now = { name: level.name, place: before.place && { x: level.x, y: level.y } };
  if (!isEqualData(before, now)) world.set(root, MapSource, { outline: { ...outline, level: now } });
  if (!before.place || !now.place) return undefined;
  followFile(world, root, Transform, before.place, now.place);
  return [before.place.x - level.x, before.place.y - level.y];
}
