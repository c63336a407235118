import type { LayerData, MapData } from '../../../assets/tiled/map-data';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { color, data, i32, string } from '../../../ecs/fields';
import { usageError } from '../../../errors';
import { asset } from '../../core/assets/assets';
import { type Drawer, drawable } from '../../core/extraction/scene';
import { RANK, blendField } from '../../core/quads/quad-writer';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import type { Changes } from './cells';
import { createLayerDrawer } from './layer-drawer';
import { mapOf, mapOfLayer } from './map-level';

/** On the entity that `spawnMap` returns. */
export const Tilemap = component(
  'tandem:Tilemap',
  { map: asset('tilemap') },
  { with: [Transform], plugin: 'tilemaps' },
);

export const layerSchema = {
  map: asset('tilemap'),
  /** In the map's `layers`. */
  index: i32(),
  /** For a tile or image layer. */
  tint: color(),
  blend: blendField,
  /** Kept by `setTile`. */
  changes: data<Changes>(new Map()),
};

/** On the entity of each layer and group. */
export const MapLayer = drawable(
  component('tandem:MapLayer', layerSchema, { with: [Transform], plugin: 'tilemaps' }),
  RANK.sprite,
  (scene): Drawer => createLayerDrawer(scene, scene.world.columns(MapLayer)),
);

/** On the entity of each object that was spawned. */
export const MapObject = component('tandem:MapObject', { id: i32(), name: string(), class: string() });

export interface OpenLayer {
  readonly map: MapData;
  readonly layer: LayerData;
  readonly changes: Changes;
}

/** The asset's code, or 0 for an entity that is neither a map nor a layer. */
function codeOf(world: World, entity: Entity): number {
  if (world.has(entity, Tilemap)) return world.columns(Tilemap).map[entity];
  return world.has(entity, MapLayer) ? world.columns(MapLayer).map[entity] : 0;
}

/** As `mapData`, but undefined while the asset is not ready. The asset's own value may be a whole project. */
export function readyMap(world: World, entity: Entity): MapData | undefined {
  const map = mapOf(world, entity, codeOf(world, entity));
  const layer = world.has(entity, MapLayer) && map?.layers[world.columns(MapLayer).index[entity]];
  return map && layer ? mapOfLayer(map, layer) : map;
}

/** What the entity of a map, or of one of its layers, was made from. A layer from LDtk has its own `grid`, `area` and `tiles`. */
export function mapData(world: World, entity: Entity): MapData {
  world.expectAlive(entity, 'use the map of');
  const map = readyMap(world, entity);
  if (map) return map;
  const name = world.assets.nameOf(codeOf(world, entity));
  // This says why the asset is not ready.
  if (name) world.assets.get(name);
  throw usageError(`Entity ${entity} is not a map. Give the entity that spawnMap() returned.`);
}

export function openLayer(world: World, entity: Entity): OpenLayer {
  world.expectAlive(entity, 'use the layer of');
  if (!world.has(entity, MapLayer)) {
    throw usageError(`Entity ${entity} is not a layer of a map. Find one with mapLayer(world, map, name).`);
  }
  const { index, changes } = world.columns(MapLayer);
  const map = mapData(world, entity);
  return { map, layer: map.layers[index[entity]], changes: changes[entity] };
}
