import type { MapWorld } from '../../../assets/tiled/levels';
import type { MapData, ObjectData } from '../../../assets/tiled/map-data';
import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { childOf } from '../../../ecs/hierarchy';
import type { SpawnPart } from '../../../ecs/lifecycle';
import { checkOptions, describe, unknownName, usageError } from '../../../errors';
import type { AssetRef } from '../../core/assets/assets';
import { isWithin } from '../../core/transform/ancestors';
import { Parallax } from '../sheets/parallax';
import { Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { checkCase } from './check-case';
import { MapLayer, MapObject, Tilemap, mapData } from './components';
import { type LevelRef, chooseLevel, locateObject, spawnedLevel } from './levels';
import { MapLevel, isWorld, levelIdOf } from './map-level';
import {
  type LayerOutline,
  MapSource,
  type Spawned,
  type SpawnedObject,
  outlineObject,
  outlineOfFile,
} from './outline';
import { knownOptions, namesIn, noteCall } from './spawn-options';
import { TileSprite } from './tile-sprite';

/** Adds the game's components to an object's entity, which is already in its place. */
export type ObjectSpawner<W extends World = World> = (world: W, entity: Entity, object: ObjectData) => void;

/** The options of `spawnMap`. */
export interface SpawnMapOptions<W extends World = World> {
  /** Which level of an LDtk project or a Tiled world. It is needed if there are several. */
  readonly level?: LevelRef;
  /** For the map's own entity, such as a `Transform`. */
  readonly with?: readonly SpawnPart[];
  /** Components for the layers with these names or paths, such as a `MapCollider` or a `Layer`. */
  readonly layers?: Readonly<Record<string, readonly SpawnPart[]>>;
  /** By an object's class or, if it has none, its name. `'*'` takes all others. */
  readonly objects?: Readonly<Record<string, ObjectSpawner<W>>>;
}

/**
 * Makes an entity for the map, and under it one for each layer and object. A map's top left is at the origin, and a
 * level's is at its place in the world.
 */
export function spawnMap<W extends World>(
  world: W,
  source: AssetRef<'tilemap'>,
  options: SpawnMapOptions<W> = {},
): Entity {
  checkOptions('spawnMap', options, ['level', 'with', 'layers', 'objects']);
  world.assets.code(source, 'tilemap');
  const value = world.assets.get(source) as MapData | MapWorld;
  const level =
    isWorld(value) || options.level !== undefined ? chooseLevel(world, source, options.level) : undefined;
  const map = level?.map ?? (value as MapData);
  for (const name in options.layers) layerIndex(mapWithLayer(value, map, name), name);
  checkCase(map, handlersOf(world, options as SpawnMapOptions));
  const root = world.spawn(
    Tilemap({ map: source }),
    ...(level ? [MapLevel({ id: level.id })] : []),
    ...(options.with ?? []),
  );
  const place = level && !options.with?.some(givesPlace) ? { x: level.x, y: level.y } : null;
  if (place) world.set(root, Transform, place);
  const spawner = new MapSpawner(world, root, map, options as SpawnMapOptions);
  noteCall(world, root, spawner.options);
  const file = outlineOfFile(map);
  const layers: Spawned<LayerOutline>[] = [];
  const objects: SpawnedObject[] = [];
  file.layers.forEach((outline, index) => {
    const layer = spawner.spawnLayer(
      index,
      outline.parent < 0 ? root : world.deref(layers[outline.parent].entity)!,
    );
    layers.push({ ...outline, entity: world.ref(layer) });
    for (const object of map.layers[index].objects) objects.push(spawner.spawnObject(index, object, layer));
  });
  if (world.isAlive(root))
    world.add(
      root,
      MapSource({
        outline: {
          ...file,
          names: namesIn(spawner.options),
          ...(level && { level: { name: level.name, place } }),
          layers,
          objects,
        },
      }),
    );
  return root;
}

/** The maps of a world need not all have the same layers, so a name is right if any of them has it. */
function mapWithLayer(value: MapData | MapWorld, own: MapData, name: string): MapData {
  const has = ({ layers }: MapData): boolean =>
    layers.some((layer) => layer.path === name || layer.name === name);
  return (isWorld(value) && !has(own) && value.levels.find(({ map }) => has(map))?.map) || own;
}

const givesPlace = (part: SpawnPart): boolean =>
  typeof part !== 'function' &&
  'component' in part &&
  part.component === Transform &&
  ['x', 'y'].some((key) => key in (part.values ?? {}));

/** Undefined for `childOf`. */
export const componentOf = (part: SpawnPart): AnyComponent | undefined =>
  typeof part === 'function' ? part : 'component' in part ? part.component : undefined;

export const handlersOf = (world: World, options: SpawnMapOptions): Record<string, ObjectSpawner> => ({
  ...world.local(knownOptions).objects,
  ...options.objects,
});

export function handlerFor(
  handlers: Record<string, ObjectSpawner>,
  object: Pick<ObjectData, 'class' | 'name'>,
): ObjectSpawner | undefined {
  const key = [object.class || object.name, '*'].find((name) => Object.hasOwn(handlers, name));
  return key === undefined ? undefined : handlers[key];
}

/** Makes the entities of one map. */
export class MapSpawner {
  private readonly source: string;
  /** What marks an entity as one of this level's, if it is a level. */
  private readonly level: SpawnPart[];

  constructor(
    private readonly world: World,
    root: Entity,
    private readonly map: MapData,
    readonly options: SpawnMapOptions,
  ) {
    this.source = world.get(root, Tilemap).map!;
    this.level = world.has(root, MapLevel) ? [MapLevel({ id: world.get(root, MapLevel).id })] : [];
  }

  /** The components that the game asks for on a layer, or on one with that path. */
  partsFor(index: number, path = this.map.layers[index].path): SpawnPart[] {
    const { layers } = this.map;
    const name = path === layers[index].path ? layers[index].name : path.split('/').at(-1);
    const isMeant = (key: string): boolean =>
      key === path || (key === name && !layers.some((other) => other.path === key));
    return Object.entries(this.options.layers ?? {}).flatMap(([key, parts]) => (isMeant(key) ? parts : []));
  }

  spawnLayer(index: number, parent: Entity): Entity {
    const { world } = this;
    const { transform, visibility, look, parallax } = outlineOfFile(this.map).layers[index];
    const entity = world.spawn(
      childOf(parent),
      Transform(transform),
      Visibility(visibility),
      ...this.level,
      MapLayer({ map: this.source, index, ...look }),
      ...(parallax ? [Parallax(parallax)] : []),
    );
    world.add(entity, ...this.partsFor(index));
    return entity;
  }

  functionFor(object: Pick<ObjectData, 'class' | 'name'>): ObjectSpawner | undefined {
    return handlerFor(handlersOf(this.world, this.options), object);
  }

  spawnObject(index: number, object: ObjectData, layer: Entity): SpawnedObject {
    return this.equip(this.place(index, object, layer));
  }

  /** Spawns an object's entity, if it needs one, with only what the file gives it. */
  place(index: number, object: ObjectData, layer: Entity): SpawnedObject {
    const { world } = this;
    const equip = this.functionFor(object);
    const outline = outlineObject(this.map, index, object, !equip);
    if (!equip && !object.gid) return { ...outline, entity: null };
    const { id, name, transform, visibility, sprite } = outline;
    const entity = world.spawn(
      childOf(layer),
      Transform(transform),
      ...this.level,
      MapObject({ id, name, class: object.class }),
      ...(visibility.visible && visibility.opacity === 1 ? [] : [Visibility(visibility)]),
      ...(sprite.gid ? [TileSprite({ map: this.source, anchorY: equip ? 0.5 : 0, ...sprite })] : []),
    );
    return { ...outline, entity: world.ref(entity) };
  }

  /** Runs an object's function, and notes the descendants that it spawns. */
  equip(object: SpawnedObject): SpawnedObject {
    const { world } = this;
    const entity = world.deref(object.entity);
    if (!entity || !object.source) return object;
    const { spawned, spawnOrder } = world.entities;
    this.functionFor(object)!(world, entity, object.source);
    const parts = world.hierarchy.family(entity).filter((e) => spawnOrder[e] >= spawned);
    return { ...object, parts: parts.map((e) => world.ref(e)) };
  }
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

/**
 * The entity of a map's object, by its id, its name or its LDtk iid; null if it was not spawned, or is gone. An iid is
 * found in any spawned level of the project.
 */
export function mapObject(world: World, map: Entity, idOrName: number | string): Entity | null {
  mapData(world, map);
  if (typeof idOrName === 'string' && world.has(map, MapLevel)) {
    const source = (world.has(map, Tilemap) ? world.get(map, Tilemap) : world.get(map, MapLayer)).map!;
    const found = locateObject(world, source, idOrName);
    if (found) {
      const root = found.level.id === levelIdOf(world, map) ? map : spawnedLevel(world, source, found.level);
      return root && mapObject(world, root, found.object.id);
    }
  }
  const { id, name } = world.columns(MapObject);
  const column = typeof idOrName === 'number' ? id : name;
  const isWanted = (entity: Entity): boolean => world.has(entity, MapObject) && column[entity] === idOrName;
  return world.hierarchy.family(map).find(isWanted) ?? null;
}
