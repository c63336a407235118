import { CHUNK, firstColumnOf, firstRowOf } from '../../assets/tiled/chunks';
import type { Properties } from '../../assets/tiled/map-data';
import { component } from '../../ecs/component';
import type { Entity, EntityRef } from '../../ecs/entity';
import { bool, data, f32, oneOf, string } from '../../ecs/fields';
import { childOf } from '../../ecs/hierarchy';
import { not } from '../../ecs/query-terms';
import { usageError } from '../../errors';
import { hypot } from '../../math/scalar';
import { atan2 } from '../../math/trigonometry';
import { Collider } from '../collision/collider';
import { type LayerFilter, layerField, layerFilterField } from '../collision/layer-scheme';
import { COLLISION_LAYERS } from '../collision/settings';
import { Transform, createPose, worldPose } from '../transform/transform';
import { Velocity } from '../transform/velocity';
import type { World } from '../world';
import { chunkKeys } from './cells';
import { MapLayer, openLayer } from './components';
import { areaAround, boundsOf } from './extent';
import { SOLID_TILES, localShapes } from './layer-shapes';
import { toLocal } from './places';
import { type MapShape, affine, transformShape } from './shapes';

/** How the tiles or objects of one Tiled class collide. */
export interface ClassCollider {
  readonly layer?: string;
  readonly hits?: LayerFilter;
  readonly sensor?: boolean;
  readonly restitution?: number;
}

/** On a tile or object layer: keeps a child with a `Collider` for each of its shapes. It is read as they are made. */
export const MapCollider = component(
  'tandem:MapCollider',
  {
    /** Whether a tile without shapes of its own fills its cell, or only shaped tiles count. */
    tiles: oneOf(SOLID_TILES),
    layer: layerField(COLLISION_LAYERS),
    hits: layerFilterField(COLLISION_LAYERS),
    sensor: bool(),
    restitution: f32(1),
    /** Other settings for the shapes of these classes, or null to leave them out. */
    classes: data<Record<string, ClassCollider | null>>({}),
    /** For a large map: only tiles within this many world units of another collider get theirs. */
    range: f32(Infinity),
    /** The colliders of each chunk. The plugin keeps it. */
    built: data(new Map<number, EntityRef[]>()),
  },
  { plugin: 'collisions' },
);

/** On each collider that `MapCollider` made. */
export const MapSolid = component('tandem:MapSolid', { class: string(), properties: data<Properties>({}) });

/** An object layer is one piece. */
const WHOLE_LAYER = -1;
/** Pixels. The built-in collision has no polygons, so their edges become thin boxes. */
const EDGE = 1;

type Simple = Extract<MapShape, { type: 'box' | 'circle' }>;

function simplify(shape: MapShape): Simple[] {
  if (shape.type === 'box' || shape.type === 'circle') return [shape];
  const { x, y, points, properties } = transformShape(shape, affine(0, 0, 0)) as typeof shape;
  const isClosed = shape.type === 'polygon';
  return points.flatMap(([toX, toY], i): Simple[] => {
    const [fromX, fromY] = points.at(i - 1)!;
    const [dx, dy] = [toX - fromX, toY - fromY];
    const width = hypot(dx, dy);
    if (!width || (!i && !isClosed)) return [];
    // A polygon's edges lie inside it, so that its outline stays where it was drawn.
    const inward = isClosed ? EDGE / 2 / width : 0;
    const place = {
      x: x + fromX + dx / 2 - dy * inward,
      y: y + fromY + dy / 2 + dx * inward,
      angle: atan2(dy, dx),
    };
    return [{ type: 'box', ...place, width, height: EDGE, class: shape.class, properties }];
  });
}

const signature = (numbers: number[], name: string, properties: Properties): string =>
  JSON.stringify([numbers.map(Math.fround), name, properties]);

/** A collider that is still right stays, and so do its contacts. */
function build(world: World, entity: Entity, key: number): void {
  const { tiles, layer, hits, sensor, restitution, classes, built } = world.get(entity, MapCollider);
  const area = { column: firstColumnOf(key), row: firstRowOf(key), columns: CHUNK, rows: CHUNK };
  const shapes = localShapes(openLayer(world, entity), { tiles, area }).flatMap(simplify);
  const spare = new Map<string, Entity[]>();
  for (const solid of collidersOf(world, built.get(key))) {
    const { x, y, angle } = world.get(solid, Transform);
    const { width, height, radius } = world.get(solid, Collider);
    const about = world.get(solid, MapSolid);
    const mark = signature([x, y, angle, width, height, radius], about.class, about.properties);
    spare.set(mark, [...(spare.get(mark) ?? []), solid]);
  }
  const refs: EntityRef[] = [];
  for (const shape of shapes) {
    const { x, y, angle, properties } = shape;
    const own = Object.hasOwn(classes, shape.class) ? classes[shape.class] : {};
    if (own === null) continue;
    const [width, height, radius] =
      shape.type === 'box' ? [shape.width, shape.height, 0] : [0, 0, shape.radius];
    const solid =
      spare.get(signature([x, y, angle, width, height, radius], shape.class, properties))?.pop() ??
      world.spawn(
        childOf(entity),
        Transform({ x, y, angle }),
        Collider({ width, height, radius, layer, hits, sensor, restitution, ...own }),
        MapSolid({ class: shape.class, properties }),
      );
    if (world.isAlive(solid)) refs.push(world.ref(solid));
  }
  built.set(key, refs);
  for (const solids of spare.values()) for (const solid of solids) world.despawn(solid);
}

function collidersOf(world: World, refs: readonly EntityRef[] = []): Entity[] {
  return refs
    .map((ref) => world.deref(ref))
    .filter((solid): solid is Entity => !!solid && world.has(solid, Collider));
}

function drop(world: World, built: Map<number, EntityRef[]>, key: number): void {
  for (const solid of collidersOf(world, built.get(key))) world.despawn(solid);
  built.delete(key);
}

export function addColliders(world: World, entity: Entity): void {
  const { layer, changes } = openLayer(world, entity);
  const { range } = world.get(entity, MapCollider);
  if (layer.kind === 'objects') return build(world, entity, WHOLE_LAYER);
  if (layer.kind !== 'tiles') {
    throw usageError(
      `The map layer "${layer.path}" has no shapes. Put MapCollider on a tile or object layer.`,
    );
  }
  if (!(range >= 0)) throw usageError(`The range of a MapCollider is ${range}. Give 0 or more.`);
  if (range === Infinity) for (const key of chunkKeys(layer.chunks, changes)) build(world, entity, key);
}

export function removeColliders(world: World, entity: Entity): void {
  const { built } = world.get(entity, MapCollider);
  for (const key of [...built.keys()]) drop(world, built, key);
}

export function refreshColliders(world: World, entity: Entity, keys: Iterable<number>): void {
  if (!world.has(entity, MapCollider)) return;
  const { built, range } = world.get(entity, MapCollider);
  for (const key of keys) if (range === Infinity || built.has(key)) build(world, entity, key);
}

const pose = createPose();

/** Builds the chunks that other colliders can reach in this tick, and drops those that they have left well behind. */
export function followColliders(world: World): void {
  const { range, built } = world.columns(MapCollider);
  for (const entity of world.query(MapLayer, MapCollider)) {
    if (range[entity] === Infinity || built[entity].has(WHOLE_LAYER)) continue;
    if (!world.assets.valueOf(world.columns(MapLayer).map[entity])) continue;
    const { map, layer, changes } = openLayer(world, entity);
    const own = worldPose(world, entity);
    const scale = Math.min(Math.abs(own.scaleX), Math.abs(own.scaleY));
    const slack = (CHUNK / 4) * Math.min(map.grid.tileWidth, map.grid.tileHeight);
    const { width, height, radius, offsetX, offsetY } = world.columns(Collider);
    const velocity = world.columns(Velocity);
    const kept = new Set<number>();
    for (const e of world.query(Collider, not(MapSolid))) {
      const { x, y, scaleX, scaleY } = worldPose(world, e, pose);
      const size = hypot(width[e], height[e]) / 2 + radius[e] + hypot(offsetX[e], offsetY[e]);
      const travel = world.has(e, Velocity) ? hypot(velocity.x[e], velocity.y[e]) * world.dt : 0;
      const reach = (size * Math.max(Math.abs(scaleX), Math.abs(scaleY)) + travel + range[entity]) / scale;
      const around = boundsOf([toLocal(own, x, y)], reach + map.overhang);
      if (!Number.isFinite(around.left + around.top)) continue;
      const within = (margin: number): number[] =>
        chunkKeys(layer.chunks, changes, areaAround(map.grid, around, margin));
      for (const key of within(0)) if (!built[entity].has(key)) build(world, entity, key);
      for (const key of within(slack)) kept.add(key);
    }
    for (const key of [...built[entity].keys()]) if (!kept.has(key)) drop(world, built[entity], key);
  }
}
