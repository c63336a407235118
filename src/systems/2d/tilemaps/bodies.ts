import { component } from '../../../ecs/component';
import type { Entity, EntityRef } from '../../../ecs/entity';
import { data, oneOf } from '../../../ecs/fields';
import { childOf } from '../../../ecs/hierarchy';
import { usageError } from '../../../errors';
import { BodyShape } from '../physics/components';
import { convexPieces } from '../physics/geometry';
import { type Plugin, onAdded, onRemoved } from '../../core/plugin';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { MapSolid } from './colliders';
import { openLayer } from './components';
import { SOLID_TILES, localShapes } from './layer-shapes';
import { tilemaps } from './plugin';
import { reshapedLayers } from './reconcile';
import type { MapShape } from './shapes';
import { TilesChanged } from './tiles';

type ShapeFields = NonNullable<Parameters<typeof BodyShape>[0]>;
/** The fields of `BodyShape` that a map's shapes can be given. */
export type MapBodyShape = Pick<
  ShapeFields,
  'friction' | 'restitution' | 'density' | 'sensor' | 'oneWay' | 'layer' | 'hits'
>;

/** On a tile or object layer: keeps a child with a `BodyShape` for each of its shapes. It is read as they are made. */
export const MapBody = component(
  'tandem:MapBody',
  {
    /** Whether a tile without shapes of its own fills its cell, or only shaped tiles count. */
    tiles: oneOf(SOLID_TILES),
    shape: data<MapBodyShape>({}),
    /** What differs for the shapes of these classes, or null to leave them out. */
    classes: data<Record<string, MapBodyShape | null>>({}),
    /** The children, by what they were made from. The plugin keeps it. */
    built: data(new Map<string, EntityRef>()),
  },
  { plugin: 'mapBodies' },
);

function geometryOf(shape: MapShape): ShapeFields {
  if (shape.type === 'box') return { width: shape.width, height: shape.height };
  if (shape.type === 'circle') return { radius: shape.radius };
  return { shape: shape.type, points: shape.points.map(([x, y]) => [x, y]) };
}

/** Square pixels. */
const SLIVER = 0.01;

/** Rapier can be told to pass over the seam between two shapes, but not over one within a shape. */
function convexParts(shape: MapShape): MapShape[] {
  if (shape.type === 'box' || shape.type === 'circle') return [shape];
  const corners = shape.points.map(([x, y]) => ({ x, y }));
  const parts =
    shape.type === 'polygon'
      ? convexPieces(corners, SLIVER)
      : corners
          .slice(1)
          .map((to, i) => [corners[i], to])
          .filter(([from, to]) => from.x !== to.x || from.y !== to.y);
  if (parts.length < 2) return [shape];
  return parts.map((part) => ({ ...shape, points: part.map(({ x, y }) => [x, y]) }));
}

/** A shape that is still right stays, and so do its contacts. */
function build(world: World, entity: Entity): void {
  const opened = openLayer(world, entity);
  const { kind, path } = opened.layer;
  if (kind !== 'tiles' && kind !== 'objects') {
    throw usageError(`The map layer "${path}" has no shapes. Put MapBody on a tile or object layer.`);
  }
  const { tiles, shape: common, classes, built } = world.get(entity, MapBody);
  const shapes = localShapes(opened, { tiles }).flatMap((shape) =>
    kind === 'tiles' ? convexParts(shape) : shape,
  );
  const wanted = new Map(shapes.map((shape) => [JSON.stringify(shape), shape]));
  for (const key of built.keys()) if (!wanted.has(key)) drop(world, built, key);
  for (const [key, shape] of wanted) {
    const own = Object.hasOwn(classes, shape.class) ? classes[shape.class] : {};
    if (own === null || built.has(key)) continue;
    const { x, y, angle, properties } = shape;
    const solid = world.spawn(
      childOf(entity),
      Transform({ x, y, angle }),
      BodyShape({ ...common, ...own, ...geometryOf(shape) }),
      MapSolid({ class: shape.class, properties }),
    );
    if (world.isAlive(solid)) built.set(key, world.ref(solid));
  }
}

function drop(world: World, built: Map<string, EntityRef>, key: string): void {
  const solid = world.deref(built.get(key)!);
  if (solid) world.despawn(solid);
  built.delete(key);
}

function dropAll(world: World, entity: Entity): void {
  const { built } = world.get(entity, MapBody);
  for (const key of built.keys()) drop(world, built, key);
}

function followTiles(world: World): void {
  const changed = new Set(world.events(TilesChanged).map(({ layer }) => layer));
  for (const layer of changed) if (world.has(layer, MapBody)) build(world, layer);
}

/** Makes `MapBody` work, along with `physics()`. It brings `tilemaps()`. */
export function mapBodies(): Plugin {
  return {
    name: 'mapBodies',
    side: 'both',
    plugins: [tilemaps()],
    reconcile(world) {
      for (const layer of world.local(reshapedLayers)) if (world.has(layer, MapBody)) build(world, layer);
    },
    hooks: [onAdded(MapBody, build), onRemoved(MapBody, dropAll)],
    systems: [{ name: 'followTiles', run: followTiles, before: 'stepPhysics', atStart: true }],
  };
}
