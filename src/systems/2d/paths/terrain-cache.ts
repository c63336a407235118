// Nothing here is trusted for its age. It is used only once what it was made from has been compared with the world, so it
// outlasts a restore that changed none of that, and no result can depend on it.
import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import type { World } from '../../core/world';
import { MapLayer } from '../tilemaps/components';
import { type OwnCosts, PathGrid } from './components';
import type { Layout } from './layout';
import { MapCosts } from './map-costs';
import { type Obstacle, applyObstacles } from './obstacles';
import { applyOwnCosts } from './own-costs';
import { Terrain } from './terrain';

/** A rollback over an edit, or a door that shuts again, finds its terrain among these, with its flow fields. */
const RECENT_TERRAINS = 4;
const NO_COSTS: OwnCosts = new Map();

interface Cached {
  readonly maps: MapCosts;
  /** What the layers' edits were when last compared: the count of them, the count of restores, and the objects that hold them. */
  stamps: unknown[];
  own?: OwnCosts;
  obstacles?: readonly Obstacle[];
}

class TerrainCache {
  private readonly grids = new Map<Entity, Cached & { recent: Terrain[] }>();
  private edits = 0;

  constructor(private readonly world: World) {
    world.onEdit((_, component) => component === MapLayer && this.edits++);
  }

  terrainOf(grid: Entity, layout: Layout, obstacles: readonly Obstacle[]): Terrain {
    const { world, grids } = this;
    const { changes } = world.columns(MapLayer);
    const stamps = [this.edits, world.restores, ...layout.coats.map(({ entity }) => changes[entity])];
    let cached = grids.get(grid);
    if (!cached || !isEqualData(cached.maps.layout, layout)) {
      for (const other of grids.keys()) if (!world.isAlive(other)) grids.delete(other);
      grids.set(grid, (cached = { maps: new MapCosts(world, layout), stamps, recent: cached?.recent ?? [] }));
    }
    const { maps, recent } = cached;
    const own = world.has(grid, PathGrid) ? world.columns(PathGrid).costs[grid] : NO_COSTS;
    const wasEdited = cached.stamps.some((stamp, i) => stamp !== stamps[i]) && maps.followEdits(world);
    const isSame = !wasEdited && isEqualData(cached.own, own) && isEqualData(cached.obstacles, obstacles);
    Object.assign(cached, { stamps, own, obstacles });
    if (isSame) return recent[0];

    const { area } = layout;
    const costs = maps.costs.slice();
    applyOwnCosts(costs, area, own);
    applyObstacles(costs, area.columns, obstacles);
    const terrain =
      recent.find((old) => old.columns === area.columns && areEqual(old.costs, costs)) ??
      new Terrain(area.columns, area.rows, costs);
    cached.recent = [terrain, ...recent.filter((old) => old !== terrain)].slice(0, RECENT_TERRAINS);
    return terrain;
  }
}

/** Many times quicker than `isEqualData`, which meets every kind of value. */
function areEqual(a: Float32Array, b: Float32Array): boolean {
  let i = a.length === b.length ? 0 : -1;
  while (i >= 0 && i < a.length && a[i] === b[i]) i++;
  return i === a.length;
}

/** For `world.local`. */
export const terrainCache = (world: World): TerrainCache => new TerrainCache(world);
