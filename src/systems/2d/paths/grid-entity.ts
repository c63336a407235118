import type { Entity } from '../../../ecs/entity';
import { or } from '../../../ecs/query-terms';
import { usageError } from '../../../errors';
import { nearest } from '../../core/transform/ancestors';
import type { World } from '../../core/world';
import { MapLayer, Tilemap } from '../tilemaps/components';
import { PathGrid } from './components';

/** The grid that an entity stands for. A map or a layer stands for the `PathGrid` above it, or else for the map. */
export function gridEntity(world: World, entity: Entity): Entity {
  world.expectAlive(entity, 'find paths on');
  const isGrid = [PathGrid, Tilemap, MapLayer].some((kind) => world.has(entity, kind));
  const grid = isGrid && (nearest(world, entity, PathGrid) ?? nearest(world, entity, Tilemap));
  if (grid) return grid;
  throw usageError(
    `Entity ${entity} has no cells to find paths on. Give what spawnMap() returned, or an entity with a PathGrid.`,
  );
}

/** In the order of spawning. In the local part, the shared ones come first. */
export function allGrids(world: World): Entity[] {
  const { spawnOrder } = world.entities;
  const own = world
    .query(or(PathGrid, Tilemap))
    .filter((entity) => gridEntity(world, entity) === entity)
    .sort((a, b) => spawnOrder[a] - spawnOrder[b]);
  return world.shared === world ? own : [...new Set([...allGrids(world.shared), ...own])];
}
