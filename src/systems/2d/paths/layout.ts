// Reads from the world, as plain values that can be compared, all that a grid's costs follow from but for edited tiles.
import type { CellArea, MapData } from '../../../assets/tiled/map-data';
import type { Component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import type { Schema } from '../../../ecs/schema';
import { usageError } from '../../../errors';
import { hypot } from '../../../math/scalar';
import { isWithin, nearest } from '../../core/transform/ancestors';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { MapCollider } from '../tilemaps/colliders';
import { MapLayer, Tilemap, mapData } from '../tilemaps/components';
import { type Bounds, areaBounds, boundsOf, cornersOf, paintedArea } from '../tilemaps/extent';
import type { MapShapeOptions } from '../tilemaps/layer-shapes';
import { type Affine, affine } from '../tilemaps/shapes';
import { compose, isSound, movedBounds } from './affine';
import { PathGrid, PathLayer } from './components';
import { TOUCH } from './sweep';

const MAX_CELLS = 2048 * 2048;

/** The costs that one layer's shapes have, with 0 for none. */
export interface Coat {
  readonly entity: Entity;
  readonly map: MapData;
  readonly index: number;
  readonly toCells: Affine;
  readonly tiles: MapShapeOptions['tiles'];
  readonly cost: number;
  readonly classes: ReadonlyMap<string, number>;
}

/** The range of a map's own cells that can be walked on. */
export interface Floor {
  readonly map: MapData;
  readonly toCells: Affine;
  readonly area: CellArea;
}

export interface Layout {
  /** In the grid's own units. */
  readonly cellSize: number;
  readonly area: CellArea;
  /** Null if the grid has a size of its own. */
  readonly floors: readonly Floor[] | null;
  /** Each goes over those before it. */
  readonly coats: readonly Coat[];
}

/** What `MapCollider` and `MapBody` have in common. */
interface Collides {
  readonly tiles: Coat['tiles'];
  readonly sensor?: boolean;
  readonly shape?: { readonly sensor?: boolean };
  readonly classes: Record<string, { readonly sensor?: boolean } | null>;
}

/** The cells that bounds reach into. `bottom` is the lesser `v`. */
export function cellsUnder({ left, bottom, right, top }: Bounds): CellArea {
  const [column, row] = [Math.floor(left + TOUCH) + 0, Math.floor(bottom + TOUCH) + 0];
  const columns = Math.max(1, Math.ceil(right - TOUCH) - column);
  return { column, row, columns, rows: Math.max(1, Math.ceil(top - TOUCH) - row) };
}

/**
 * From local poses alone, so that moving the whole grid changes nothing. `applyParent` rounds otherwise and drops
 * shear, which would change the costs that stored replays were made with.
 */
function placeWithin(world: World, entity: Entity, grid: Entity): Affine {
  const { x, y, angle, scaleX, scaleY } = world.columns(Transform);
  let place = affine(0, 0, 0);
  for (let e = entity; e !== grid; e = world.parent(e)!)
    if (world.has(e, Transform)) place = compose(affine(x[e], y[e], angle[e], scaleX[e], scaleY[e]), place);
  return place;
}

/** Cells that fit a map's tiles exactly where that is possible, and otherwise a quarter of a tile. */
function cellSizeFor({ grid }: MapData): number {
  const side = Math.min(grid.tileWidth, grid.tileHeight);
  const fits = (parts: number): boolean => (Math.max(grid.tileWidth, grid.tileHeight) * parts) % side === 0;
  return side / ((grid.orientation === 'orthogonal' && [1, 2, 3].find(fits)) || 4);
}

/** `MapBody` goes by its name, since importing it would bring the physics into every game. */
const solidKinds = (world: World): Component<Schema>[] =>
  [MapCollider, world.findDefinition('component', 'tandem:MapBody')].filter(Boolean) as Component<Schema>[];

function solidCoat(
  world: World,
  layer: Entity,
  overrides: object,
): Pick<Coat, 'tiles' | 'cost' | 'classes'>[] {
  return world.local(solidKinds).flatMap((kind) => {
    if (!world.has(layer, kind)) return [];
    const { tiles, shape, sensor = shape?.sensor, classes } = world.get(layer, kind) as unknown as Collides;
    const costs = new Map<string, number>();
    for (const [name, own] of Object.entries(classes))
      costs.set(name, !own || (own.sensor ?? sensor) ? 0 : Infinity);
    for (const name in overrides) costs.set(name, 0);
    return { tiles, cost: sensor ? 0 : Infinity, classes: costs };
  });
}

/** The floors and coats of the maps at or under a grid. Their `toCells` goes only as far as the grid's own units. */
function readMaps(world: World, grid: Entity): { floors: Floor[]; coats: Coat[] } {
  const { spawnOrder } = world.entities;
  const { index, changes } = world.columns(MapLayer);
  const floors: Floor[] = [];
  const [costs, solids]: Coat[][] = [[], []];
  const roots = world.query(Tilemap).filter((root) => isWithin(world, root, grid));
  for (const root of roots.sort((a, b) => spawnOrder[a] - spawnOrder[b])) {
    const place = placeWithin(world, root, grid);
    if (!world.assets.valueOf(world.columns(Tilemap).map[root]) || !isSound(place)) continue;
    const whole = mapData(world, root);
    floors.push({ map: whole, toCells: place, area: whole.area });
    const layers = world.query(MapLayer).filter((layer) => nearest(world, layer, Tilemap) === root);
    for (const entity of layers.sort((a, b) => index[a] - index[b])) {
      // A layer may have a grid of its own.
      const map = mapData(world, entity);
      const area = paintedArea(map, changes[entity]);
      if (area !== map.area) floors.push({ map, toCells: place, area });
      const priced = world.has(entity, PathLayer) ? world.get(entity, PathLayer) : null;
      const solid = solidCoat(world, entity, priced?.classes ?? {});
      if (!priced && !solid.length) continue;
      const layer = { entity, map, index: index[entity], toCells: placeWithin(world, entity, grid) };
      if (!isSound(layer.toCells)) continue;
      if (priced)
        costs.push({
          ...layer,
          tiles: 'all',
          cost: priced.cost,
          classes: new Map(Object.entries(priced.classes)),
        });
      for (const coat of solid) solids.push({ ...layer, ...coat });
    }
  }
  return { floors, coats: costs.concat(solids) };
}

export function readLayout(world: World, grid: Entity): Layout {
  const given = world.has(grid, PathGrid) ? world.get(grid, PathGrid) : { columns: 0, rows: 0, cellSize: 0 };
  const hasSize = given.columns > 0 || given.rows > 0;
  const maps = readMaps(world, grid);
  const tiled = maps.coats.filter(({ map, index }) => map.layers[index].kind === 'tiles');
  const sizes = (tiled.length ? tiled : maps.floors).map(
    ({ map, toCells }) => cellSizeFor(map) * hypot(toCells[0], toCells[1]),
  );
  const cellSize = given.cellSize || (sizes.length ? Math.min(...sizes) : Number(!hasSize));
  if (!cellSize || (hasSize && !(given.columns && given.rows)))
    throw usageError(
      `The PathGrid of entity ${grid} has no size. Give it columns, rows and a cellSize above 0.`,
    );
  const scale = affine(0, 0, 0, 1 / cellSize, -1 / cellSize);
  const inCells = <T extends Coat | Floor>(one: T): T => ({ ...one, toCells: compose(scale, one.toCells) });
  const floors = maps.floors.map(inCells);
  const corners = floors.flatMap(({ map, area, toCells }) =>
    cornersOf(movedBounds(areaBounds(map.grid, area), toCells)),
  );
  const area =
    hasSize || !corners.length
      ? { column: 0, row: 0, columns: given.columns, rows: given.rows }
      : cellsUnder(boundsOf(corners));
  if (!(area.columns * area.rows <= MAX_CELLS)) {
    throw usageError(
      `The path grid of entity ${grid} has ${area.columns}×${area.rows} cells, and the limit is ${MAX_CELLS}. ` +
        'Give it a PathGrid with a larger cellSize, or fewer columns and rows.',
    );
  }
  return { cellSize, area, floors: hasSize ? null : floors, coats: maps.coats.map(inCells) };
}
