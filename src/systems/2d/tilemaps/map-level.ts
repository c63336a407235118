import type { MapWorld } from '../../../assets/tiled/levels';
import type { LayerData, MapData } from '../../../assets/tiled/map-data';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { string } from '../../../ecs/fields';
import type { World } from '../../core/world';

/** On the entities of a level, its layers and its objects: which level of the project or world they are from. */
export const MapLevel = component('tandem:MapLevel', { id: string() });

export const isWorld = (value: MapData | MapWorld): value is MapWorld => 'levels' in value;

export const levelIdOf = (world: World, entity: Entity): string =>
  world.has(entity, MapLevel) ? world.columns(MapLevel).id[entity] : '';

/** The map behind an entity's asset code, if it is ready. Of a project or a world it is the entity's level, or else the first. */
export function mapOf(world: World, entity: Entity, code: number): MapData | undefined {
  const value = world.assets.valueOf<MapData | MapWorld>(code);
  if (!value || !isWorld(value)) return value;
  const id = levelIdOf(world, entity);
  return (id ? value.byId.get(id) : value.levels[0])?.map;
}

const layerMaps = new WeakMap<LayerData, MapData>();

/** The map as one layer sees it, with that layer's own grid and tiles. */
export function mapOfLayer(map: MapData, layer: LayerData): MapData {
  if (!layer.own) return map;
  if (!layerMaps.has(layer)) layerMaps.set(layer, Object.freeze({ ...map, ...layer.own }));
  return layerMaps.get(layer)!;
}
