import { CHUNK, firstColumnOf, firstRowOf } from '../../../assets/tiled/chunks';
import type { Properties } from '../../../assets/tiled/map-data';
import { component } from '../../../ecs/component';
import type { Entity, EntityRef } from '../../../ecs/entity';
import { bool, data, f32, oneOf } from '../../../ecs/fields';
import { childOf } from '../../../ecs/hierarchy';
import { usageError } from '../../../errors';
import { Collider } from '../collision/collider';
import { type LayerFilter, layerField, layerFilterField } from '../../physics/layer-scheme';
import { MapSolid } from '../collision/map-solid';
import { COLLISION_LAYERS } from '../collision/settings';
import { Transform } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { chunkKeys } from './cells';
import { type Reach, colliderReaches, travelOf } from './collider-reach';
import { type ColliderShape, colliderShapes } from './collider-shapes';
import { MapLayer, openLayer } from './components';
import { areaAround, boundsOf } from './extent';
import { SOLID_TILES, localShapes } from './layer-shapes';
import { OutlineEdges } from './outline-edges';
import { toLocal } from './places';
import type { MapShape } from './shapes';

export { MapSolid };

/** How the tiles or objects of one Tiled class collide. */
export interface ClassCollider {
  readonly layer?: string;
  readonly hits?: LayerFilter;
  readonly sensor?: boolean;
  readonly oneWay?: boolean;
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
    oneWay: bool(),
    restitution: f32(1),
    /** Other settings for the shapes of these classes, or null to leave them out. */
    classes: data<Record<string, ClassCollider | null>>({}),
    /** For a large map: only tiles within this many world units of another collider get theirs. */
    range: f32(Infinity),
    /** The colliders of each chunk. The plugin keeps it. */
    built: data(new Map<number, EntityRef[]>()),
    /** The plugin keeps it. False in a save from the version that made only the outlines of polygons. */
    filled: bool(),
  },
  { plugin: 'collisions' },
);

/** An object layer is one piece. */
const WHOLE_LAYER = -1;

function signature(shape: ColliderShape, about: { class: string; properties: Properties }): string {
  const numbers = [shape.x, shape.y, shape.angle, shape.width, shape.height, shape.radius];
  return JSON.stringify([numbers.map(Math.fround), shape.points, about.class, about.properties]);
}

function shapesIn(world: World, entity: Entity, key: number): MapShape[] {
  const { tiles } = world.get(entity, MapCollider);
  const area = { column: firstColumnOf(key), row: firstRowOf(key), columns: CHUNK, rows: CHUNK };
  return localShapes(openLayer(world, entity), { tiles, area });
}

/** Spawns a shape's colliders, except those that `reuse` finds. */
function spawnShape(
  world: World,
  entity: Entity,
  shape: MapShape,
  reuse?: (piece: ColliderShape) => Entity | undefined,
): EntityRef[] {
  const { layer, hits, sensor, oneWay, restitution, classes } = world.get(entity, MapCollider);
  const own = Object.hasOwn(classes, shape.class) ? classes[shape.class] : {};
  if (own === null) return [];
  const pose = worldPose(world, entity);
  const remoteness = Math.abs(pose.x / pose.scaleX) + Math.abs(pose.y / pose.scaleY);
  return colliderShapes(shape, Number.isFinite(remoteness) ? remoteness : 0).flatMap((piece) => {
    const { x, y, angle, ...size } = piece;
    const solid =
      reuse?.(piece) ??
      world.spawn(
        childOf(entity),
        Transform({ x, y, angle }),
        Collider({ ...size, layer, hits, sensor, oneWay, restitution, ...own }),
        MapSolid({ class: shape.class, properties: shape.properties }),
      );
    return world.isAlive(solid) ? [world.ref(solid)] : [];
  });
}

/** A collider that is still right stays. */
function build(world: World, entity: Entity, key: number): void {
  const { built } = world.get(entity, MapCollider);
  const spare = new Map<string, Entity[]>();
  for (const solid of collidersOf(world, built.get(key))) {
    const mark = signatureOf(world, solid);
    spare.set(mark, [...(spare.get(mark) ?? []), solid]);
  }
  const refs = shapesIn(world, entity, key).flatMap((shape) =>
    spawnShape(world, entity, shape, (piece) => spare.get(signature(piece, shape))?.pop()),
  );
  built.set(key, refs);
  for (const solids of spare.values()) for (const solid of solids) world.despawn(solid);
}

/** After the map's file has changed. A chunk that is still right is left alone, with the gaps that the game has made in it. */
export function rebuildStaleColliders(world: World, entity: Entity): void {
  if (!world.has(entity, MapCollider)) return;
  const { built, range, filled, classes } = world.get(entity, MapCollider);
  if (!filled) fillOutlines(world, entity);
  const { layer, changes } = openLayer(world, entity);
  const inFile = layer.kind === 'tiles' && range === Infinity ? chunkKeys(layer.chunks, changes) : [];
  for (const key of new Set([...built.keys(), ...inFile])) {
    const wanted = shapesIn(world, entity, key)
      .filter((shape) => classes[shape.class] !== null)
      .flatMap((shape) => colliderShapes(shape).map((piece) => signature(piece, shape)));
    const refs = built.get(key) ?? [];
    const marks = new Set(wanted);
    const isRight =
      refs.length >= wanted.length &&
      collidersOf(world, refs).every((solid) => marks.has(signatureOf(world, solid)));
    if (!isRight) build(world, entity, key);
  }
}

function signatureOf(world: World, solid: Entity): string {
  return signature(
    { ...world.get(solid, Transform), ...world.get(solid, Collider) },
    world.get(solid, MapSolid),
  );
}

/** Replaces the thin boxes that an older save has along its polygons and lines, and leaves all else alone. */
function fillOutlines(world: World, entity: Entity): void {
  const { built } = world.get(entity, MapCollider);
  for (const [key, refs] of built) {
    const edges = new OutlineEdges(world, collidersOf(world, refs));
    for (const shape of shapesIn(world, entity, key)) {
      const found = edges.take(shape);
      for (const edge of found) world.despawn(edge);
      if (found.length) refs.push(...spawnShape(world, entity, shape));
    }
  }
  world.set(entity, MapCollider, { filled: true });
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
  world.columns(MapCollider).filled[entity] = 1;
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

/** Builds the chunks that other colliders can reach in this tick, and drops those that they have left well behind. */
export function followColliders(world: World): void {
  const { range, built } = world.columns(MapCollider);
  let reaches: Reach[] | undefined;
  for (const entity of world.query(MapLayer, MapCollider)) {
    if (!world.assets.valueOf(world.columns(MapLayer).map[entity])) continue;
    if (range[entity] === Infinity || built[entity].has(WHOLE_LAYER)) continue;
    const { map, layer, changes } = openLayer(world, entity);
    const own = worldPose(world, entity);
    const scale = Math.min(Math.abs(own.scaleX), Math.abs(own.scaleY));
    const slack = (CHUNK / 4) * Math.min(map.grid.tileWidth, map.grid.tileHeight);
    const beyond = range[entity] + travelOf(world, entity);
    const kept = new Set<number>();
    for (const { x, y, size, travel, kick } of (reaches ??= colliderReaches(world))) {
      const reach = (size + travel + kick + beyond) / scale;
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
