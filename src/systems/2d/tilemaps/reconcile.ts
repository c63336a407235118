import { CHUNK, firstColumnOf, firstRowOf } from '../../../assets/tiled/chunks';
import type { MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import type { SpawnPart } from '../../../ecs/lifecycle';
import type { Load } from '../../core/load';
import { followFile } from '../../core/merge';
import { pairUp } from '../../core/pairing';
import { Parallax } from '../sheets/parallax';
import { Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { checkCase } from './check-case';
import { MapSolid, rebuildStaleColliders } from './colliders';
import { MapLayer, Tilemap } from './components';
import { followLevel } from './follow-level';
import { guessOutline } from './guess-outline';
import { mapOf, mapOfLayer } from './map-level';
import { type LayerOutline, type MapOutline, MapSource, type Spawned, outlineOfFile } from './outline';
import { reconcileObjects } from './reconcile-objects';
import { renumberTiles } from './renumber-tiles';
import { MapSpawner, componentOf, handlersOf } from './spawn-map';
import { findOptions } from './spawn-options';

/** For `world.local`: the layers whose shapes the load that is under way may have changed. */
export const reshapedLayers = (): Set<Entity> => new Set();

/** Brings spawned maps into line with their files. */
export function reconcileMaps(world: World, load: Load): void {
  const renumbered = new Set<MapData['tiles']>();
  const { spawned } = world.entities;
  for (const root of [...world.query(Tilemap, MapSource)])
    if (world.isAlive(root)) followLevel(world, load, root);
  for (const root of [...world.query(Tilemap)]) {
    const code = world.columns(Tilemap).map[root];
    const map = mapOf(world, root, code);
    const saved = world.has(root, MapSource) ? world.get(root, MapSource).outline : null;
    if (!map || !world.isAlive(root) || saved?.digest === outlineOfFile(map).digest) continue;
    const findSpawner = (): MapSpawner =>
      new MapSpawner(world, root, map, findOptions(world, load, root, saved?.names));
    const before = saved ?? guessOutline(world, root, map, findSpawner);
    const spawner =
      before.digest === outlineOfFile(map).digest ? new MapSpawner(world, root, map, {}) : findSpawner();
    checkCase(map, handlersOf(world, spawner.options));
    const renumber = renumberTiles(world, load, code, before, map, !renumbered.has(map.tiles));
    renumbered.add(map.tiles);
    const { layers, removed } = reconcileLayers(world, root, map, before, spawner);
    const objects = reconcileObjects(world, load, { map, before, layers, spawner, renumber });
    for (const layer of removed) removeLayer(world, root, layer);
    const outline = {
      ...outlineOfFile(map),
      ...(saved?.names && { names: saved.names }),
      ...(saved?.level && { level: saved.level }),
      layers,
      objects,
    };
    restoreOrder(world, root, outline, spawned);
    world.add(root, MapSource({ outline }));
  }
  for (const layer of world.local(reshapedLayers))
    if (world.isAlive(layer)) rebuildStaleColliders(world, layer);
}

function reconcileLayers(
  world: World,
  root: Entity,
  map: MapData,
  before: MapOutline,
  spawner: MapSpawner,
): { layers: Spawned<LayerOutline>[]; removed: Entity[] } {
  const after = outlineOfFile(map).layers;
  const pairs = pairUp(before.layers, after, [
    ({ kind, id }) => id && `${kind} ${id}`,
    ({ kind, path }) => `${kind} ${path}`,
  ]);
  // First of all, since whatever is spawned below may look at any layer.
  pairs.forEach((old, index) => {
    const entity = old && world.deref(old.entity);
    if (entity && world.has(entity, MapLayer)) world.set(entity, MapLayer, { index });
  });
  const layers: Spawned<LayerOutline>[] = [];
  const entityAt = (list: MapOutline['layers'], index: number): Entity | null =>
    index < 0 ? root : world.deref(list[index].entity);
  after.forEach((now, index) => {
    const old = pairs[index];
    const parent = entityAt(layers, now.parent);
    layers.push({
      ...now,
      entity: old ? old.entity : parent && world.ref(spawner.spawnLayer(index, parent)),
    });
    const entity = old && world.deref(old.entity);
    if (!entity) return;
    if (parent && world.parent(entity) === entityAt(before.layers, old.parent))
      world.setParent(entity, parent);
    followFile(world, entity, Transform, old.transform, now.transform);
    followFile(world, entity, Visibility, old.visibility, now.visibility);
    followFile(world, entity, MapLayer, old.look, now.look);
    if (old.parallax) followFile(world, entity, Parallax, old.parallax, now.parallax ?? { x: 1, y: 1 });
    else if (now.parallax && !world.has(entity, Parallax)) world.add(entity, Parallax(now.parallax));
    if (!map.infinite && world.has(entity, MapLayer))
      dropCellsOutside(world.get(entity, MapLayer).changes, mapOfLayer(map, map.layers[index]));
    if (old.path !== now.path)
      swapParts(world, entity, spawner.partsFor(index, old.path), spawner.partsFor(index));
    if (old.shapes !== now.shapes) world.local(reshapedLayers).add(entity);
  });
  const removed = before.layers.flatMap((old) => (!pairs.includes(old) && world.deref(old.entity)) || []);
  return { layers, removed };
}

/** The game gives a layer its components by its name, so they follow the name. */
function swapParts(world: World, layer: Entity, before: SpawnPart[], after: SpawnPart[]): void {
  for (const kind of before.map(componentOf))
    if (kind && !after.map(componentOf).includes(kind)) world.remove(layer, kind);
  world.add(layer, ...after.filter((part) => componentOf(part) && !world.has(layer, componentOf(part)!)));
}

function dropCellsOutside(changes: Map<number, Map<number, number>>, { area }: MapData): void {
  for (const [key, cells] of changes) {
    for (const index of cells.keys()) {
      const [column, row] = [
        firstColumnOf(key) + (index % CHUNK),
        firstRowOf(key) + Math.floor(index / CHUNK),
      ];
      if (column < 0 || row < 0 || column >= area.columns || row >= area.rows) cells.delete(index);
    }
    if (!cells.size) changes.delete(key);
  }
}

/** Whatever of the game's is still on it goes to the map's entity. */
function removeLayer(world: World, root: Entity, layer: Entity): void {
  if (!world.isAlive(layer)) return;
  for (const child of world.children(layer)) if (!world.has(child, MapSolid)) world.setParent(child, root);
  world.despawn(layer);
}

/** A map is drawn in the order of spawning, so what is new or has moved must take its place among the rest. */
function restoreOrder(world: World, root: Entity, { layers, objects }: MapOutline, firstNew: number): void {
  const { spawnOrder } = world.entities;
  const byLayer = layers.map(({ entity }) => [entity]);
  for (const { layer, entity } of objects) byLayer[layer].push(entity);
  const isNew = (entity: Entity): boolean => spawnOrder[entity] >= firstNew;
  let anchor = root;
  let misplaced: Entity[] = [];
  for (const entity of [...byLayer.flat().flatMap((ref) => world.deref(ref) ?? []), null]) {
    if (entity && isNew(entity))
      misplaced.push(entity, ...(world.has(entity, MapLayer) ? [] : world.hierarchy.family(entity).slice(1)));
    else if (entity && spawnOrder[entity] < spawnOrder[anchor]) misplaced.push(entity);
    else {
      if (misplaced.length) world.reorder(misplaced, anchor);
      [anchor, misplaced] = [entity!, []];
    }
  }
}
