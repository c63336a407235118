import type { LayerData, MapData, ObjectData, Point } from '../../assets/tiled/map-data';
import type { Entity } from '../../ecs/entity';
import { childOf } from '../../ecs/hierarchy';
import type { SpawnPart } from '../../ecs/lifecycle';
import { checkOptions, describe, unknownName, usageError } from '../../errors';
import { cos, sin } from '../../math/trigonometry';
import type { AssetRef } from '../assets/assets';
import { isWithin } from '../pointing/lineage';
import { Parallax } from '../sheets/parallax';
import { Visibility } from '../transform/appearance';
import { Transform } from '../transform/transform';
import type { World } from '../world';
import { MapLayer, MapObject, Tilemap, mapData } from './components';
import { TileSprite } from './tile-sprite';

/** Adds the game's components to an object's entity, which is already in its place. */
export type ObjectSpawner<W extends World = World> = (world: W, entity: Entity, object: ObjectData) => void;

/** The options of `spawnMap`. */
export interface SpawnMapOptions<W extends World = World> {
  /** For the map's own entity, such as a `Transform`. */
  readonly with?: readonly SpawnPart[];
  /** Components for the layers with these names or paths, such as a `MapCollider` or a `Layer`. */
  readonly layers?: Readonly<Record<string, readonly SpawnPart[]>>;
  /** By an object's class or, if it has none, its name. `'*'` takes all others. */
  readonly objects?: Readonly<Record<string, ObjectSpawner<W>>>;
}

/** Makes an entity for the map, with its top left at the origin, and under it one for each layer and object. */
export function spawnMap<W extends World>(
  world: W,
  source: AssetRef<'tilemap'>,
  options: SpawnMapOptions<W> = {},
): Entity {
  checkOptions('spawnMap', options, ['with', 'layers', 'objects']);
  world.assets.code(source, 'tilemap');
  const map = world.assets.get(source) as MapData;
  const extras = Object.entries(options.layers ?? {}).map(([name, parts]) => ({
    index: layerIndex(map, name),
    parts,
  }));
  const spawners = new Map(Object.entries(options.objects ?? {}));
  const root = world.spawn(Tilemap({ map: source }), ...(options.with ?? []));
  const entities: Entity[] = [];
  const offsets: Point[] = [];

  map.layers.forEach((layer, index) => {
    const { x, y, parent, visible, opacity, tint, blend, parallax } = layer;
    offsets[index] = [x + (offsets[parent]?.[0] ?? 0), y + (offsets[parent]?.[1] ?? 0)];
    const entity = (entities[index] = world.spawn(
      childOf(entities[parent] ?? root),
      Transform({ x, y }),
      Visibility({ visible, opacity }),
      MapLayer({ map: source, index, tint, blend }),
    ));
    if ([...parallax, ...(map.layers[parent]?.parallax ?? [])].some((factor) => factor !== 1)) {
      const [originX, originY] = map.parallaxOrigin.map((origin, axis) => origin - offsets[index][axis]);
      world.add(entity, Parallax({ x: parallax[0], y: parallax[1], originX, originY }));
    }
    for (const extra of extras) if (extra.index === index) world.add(entity, ...extra.parts);
    for (const object of layer.objects) {
      const spawner = spawners.get(object.class || object.name) ?? spawners.get('*');
      if (!spawner && !object.gid) continue;
      const spawned = spawnObject(world, source, entity, layer, object, !spawner);
      spawner?.(world, spawned, object);
    }
  });
  return root;
}

function spawnObject(
  world: World,
  map: AssetRef<'tilemap'>,
  parent: Entity,
  { tint, blend }: LayerData,
  object: ObjectData,
  isScenery: boolean,
): Entity {
  const { id, name, x, y, angle, width, height, gid, visible, opacity } = object;
  // Scenery stands on its foot, by which a layer sorts it.
  const drop = isScenery ? height / 2 : 0;
  return world.spawn(
    childOf(parent),
    Transform({ x: x + drop * sin(angle), y: y - drop * cos(angle), angle }),
    MapObject({ id, name, class: object.class }),
    ...(visible && opacity === 1 ? [] : [Visibility({ visible, opacity })]),
    ...(gid ? [TileSprite({ map, gid, width, height, tint, blend, anchorY: isScenery ? 0 : 0.5 })] : []),
  );
}

function layerIndex({ layers }: MapData, name: string): number {
  const byPath = layers.filter((layer) => layer.path === name);
  const matches = byPath.length ? byPath : layers.filter((layer) => layer.name === name);
  if (matches.length === 1) return layers.indexOf(matches[0]);
  const paths = (matches.length ? matches : layers).map((layer) => layer.path);
  if (!matches.length) throw unknownName('map layer', name, paths);
  throw usageError(
    `Several map layers are named ${describe(name)}: ${paths.join(', ')}. Give a path, or rename one.`,
  );
}

/** The entities of all layers at or under a map or a group, each group before what it holds. */
export function layersUnder(world: World, entity: Entity): Entity[] {
  const inner = world.children(entity).filter((child) => world.has(child, MapLayer));
  return [
    ...(world.has(entity, MapLayer) ? [entity] : []),
    ...inner.flatMap((child) => layersUnder(world, child)),
  ];
}

/** The entity of a map's layer, by its name or its path, such as `'Cave/Walls'`. */
export function mapLayer(world: World, map: Entity, name: string): Entity {
  const wanted = layerIndex(mapData(world, map), name);
  const { index } = world.columns(MapLayer);
  const found = world
    .query(MapLayer)
    .find((entity) => index[entity] === wanted && isWithin(world, entity, map));
  if (found) return found;
  throw usageError(
    `The map layer ${describe(name)} is no longer under entity ${map}. Hide a layer instead of removing it.`,
  );
}

/** The entity of a map's object, by its id or its name; null if it was not spawned, or is gone. */
export function mapObject(world: World, map: Entity, idOrName: number | string): Entity | null {
  mapData(world, map);
  const { id, name } = world.columns(MapObject);
  const column = typeof idOrName === 'number' ? id : name;
  const isWanted = (entity: Entity): boolean => world.has(entity, MapObject) && column[entity] === idOrName;
  return world.storage.hierarchy.family(map).find(isWanted) ?? null;
}
