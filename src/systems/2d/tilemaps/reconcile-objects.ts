import type { MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { followFile, holdsValues } from '../../core/merge';
import { Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { MapObject } from './components';
import { type MapOutline, type ObjectOutline, type Spawned, outlineObject } from './outline';
import { pairUp } from './pairing';
import type { MapSpawner } from './spawn-map';
import { TileSprite } from './tile-sprite';

interface MapChange {
  readonly map: MapData;
  readonly before: MapOutline;
  /** As they are now. */
  readonly layers: MapOutline['layers'];
  readonly spawner: MapSpawner;
  /** What a tile's old number is now. */
  renumber(gid: number): number;
}

/** An object whose class has changed is another thing. One that was deleted and made again under its name is the same. */
const KEYS = [
  (object: ObjectOutline) => object.id && `${object.id} ${object.class}`,
  (object: ObjectOutline) => (object.name || !object.id) && `${object.name}\n${object.class}`,
];

export function reconcileObjects(world: World, change: MapChange): Spawned<ObjectOutline>[] {
  const { map, before, layers, spawner } = change;
  const inFile = map.layers.flatMap(({ objects }, layer) => objects.map((object) => ({ layer, object })));
  const pairs = pairUp(
    before.objects,
    inFile.map(({ layer, object }) => outlineObject(map, layer, object, false)),
    KEYS,
  );
  const kept = new Set(pairs);
  for (const old of before.objects) {
    const entity = !kept.has(old) && world.deref(old.entity);
    // One that has moved, such as the hero, has become the game's own.
    if (entity && holdsValues(world, entity, Transform, { x: old.transform.x, y: old.transform.y }))
      world.despawn(entity);
  }
  return inFile.map(({ layer, object }, i) => {
    const old = pairs[i];
    const parent = world.deref(layers[layer].entity);
    if (old?.entity == null) {
      return parent
        ? spawner.spawnObject(layer, object, parent)
        : { ...outlineObject(map, layer, object, true), entity: null };
    }
    const now = { ...outlineObject(map, layer, object, old.isScenery), entity: old.entity };
    const entity = world.deref(old.entity);
    if (entity) follow(world, entity, old, now, change);
    return now;
  });
}

function follow(
  world: World,
  entity: Entity,
  old: ObjectOutline,
  now: ObjectOutline,
  change: MapChange,
): void {
  const [from, to] = [change.before.layers[old.layer], change.layers[now.layer]].map((layer) =>
    world.deref(layer.entity),
  );
  if (to && to !== from && world.parent(entity) === from) world.setParent(entity, to);
  followFile(world, entity, MapObject, { id: old.id, name: old.name }, { id: now.id, name: now.name });
  followFile(world, entity, Transform, old.transform, now.transform);
  followFile(world, entity, TileSprite, { ...old.sprite, gid: change.renumber(old.sprite.gid) }, now.sprite);
  const isChanged =
    old.visibility.visible !== now.visibility.visible || old.visibility.opacity !== now.visibility.opacity;
  if (isChanged && !world.has(entity, Visibility)) world.add(entity, Visibility(now.visibility));
  else followFile(world, entity, Visibility, old.visibility, now.visibility);
}
