import type { MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import type { Point } from '../../../math/point';
import type { Load } from '../../core/load';
import { followFile, holdsValues } from '../../core/merge';
import { pairUp } from '../../core/pairing';
import { Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { MapObject } from './components';
import { type Edit, followEdits } from './follow-edits';
import { type MapOutline, type ObjectOutline, type Spawned, outlineObject } from './outline';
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
  (object: ObjectOutline) => object.id && `${object.iid ?? object.id} ${object.class}`,
  (object: ObjectOutline) => (object.name || !object.id) && `${object.name}\n${object.class}`,
];

export function reconcileObjects(world: World, load: Load, change: MapChange): Spawned<ObjectOutline>[] {
  const { map, before, layers, spawner } = change;
  const inFile = map.layers.flatMap(({ objects }, layer) => objects.map((object) => ({ layer, object })));
  const pairs = pairUp(
    before.objects,
    inFile.map(({ layer, object }) => outlineObject(map, layer, object, false)),
    KEYS,
  );
  const kept = new Set(pairs);
  const ids = new Set(inFile.map(({ object }) => object.iid ?? object.id));
  for (const old of before.objects) {
    const entity = !kept.has(old) && world.deref(old.entity);
    // One that has moved, such as the hero, has become the game's own, unless another thing takes its id.
    if (entity && (ids.has(old.iid ?? old.id) || holdsValues(world, entity, Transform, placeOf(old))))
      world.despawn(entity);
  }
  const edits: Edit[] = [];
  const objects = inFile.map(({ layer, object }, i) => {
    const old = pairs[i];
    const parent = world.deref(layers[layer].entity);
    if (old?.entity == null) {
      return parent
        ? spawner.spawnObject(layer, object, parent)
        : { ...outlineObject(map, layer, object, true), entity: null };
    }
    const now = { ...outlineObject(map, layer, object, old.isScenery), entity: old.entity };
    const entity = world.deref(old.entity);
    if (!entity) return now;
    follow(world, entity, old, now, change);
    if (old.source && !isEqualData(old.source, object))
      edits.push({ entity, layer, before: old.source, after: object });
    return now;
  });
  followEdits(
    world,
    load,
    spawner,
    edits.filter(({ entity }) => world.isAlive(entity)),
  );
  return objects;
}

const placeOf = ({ transform: { x, y } }: ObjectOutline): Point => ({ x, y });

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
  followFile(world, entity, Transform, placeOf(old), placeOf(now));
  followFile(world, entity, Transform, { angle: old.transform.angle }, { angle: now.transform.angle });
  followFile(world, entity, TileSprite, { ...old.sprite, gid: change.renumber(old.sprite.gid) }, now.sprite);
  const isChanged =
    old.visibility.visible !== now.visibility.visible || old.visibility.opacity !== now.visibility.opacity;
  if (isChanged && !world.has(entity, Visibility)) world.add(entity, Visibility(now.visibility));
  else followFile(world, entity, Visibility, old.visibility, now.visibility);
}
