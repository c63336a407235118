import type { ObjectData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import type { Point } from '../../../math/point';
import type { Load } from '../../core/load';
import { followFile } from '../../core/merge';
import { Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { MapObject } from './components';
import { followEdits } from './follow-edits';
import { type ObjectOutline, type SpawnedObject, outlineObject } from './outline';
import type { MapChange, PairedObjects } from './pair-objects';
import { TileSprite } from './tile-sprite';
import { isRefusal } from './trial';

export function reconcileObjects(
  world: World,
  load: Load,
  change: MapChange,
  { placed, kept }: PairedObjects,
): SpawnedObject[] {
  const { map, layers, spawner } = change;
  const edits = new Map<SpawnedObject, ObjectData | null>();
  function equip(now: SpawnedObject): SpawnedObject {
    const { spawned, spawnOrder } = world.entities;
    try {
      return spawner.equip(now);
    } catch (error) {
      const entity = world.deref(now.entity);
      if (!entity || isRefusal(error)) throw error;
      // It may need what the game has taken away, so it gets its components from a trial.
      for (const child of world.children(entity)) if (spawnOrder[child] >= spawned) world.despawn(child);
      edits.set(now, null);
      return now;
    }
  }
  const objects = placed.map(({ layer, object, old }) => {
    const parent = world.deref(layers[layer].entity);
    if (old?.entity == null) {
      return parent
        ? equip(spawner.place(layer, object, parent))
        : { ...outlineObject(map, layer, object, true), entity: null };
    }
    const isScenery = old.isScenery && !spawner.functionFor(object);
    const outline = outlineObject(map, layer, object, isScenery);
    const now = { ...outline, entity: old.entity, ...(old.parts && { parts: old.parts }) };
    const entity = world.deref(old.entity);
    if (!entity) return now;
    follow(world, entity, old, now, change);
    if (old.isScenery && !isScenery) return equip(now);
    // Without its function, a trial would make bare scenery of it.
    if (old.source && spawner.functionFor(object) && !isEqualData(old.source, object))
      edits.set(now, old.source);
    return now;
  });
  // Those that are kept stay listed, in case they are drawn again.
  return [
    ...followEdits({ world, load, change, objects }, edits),
    ...kept.map((old) => ({
      ...old,
      layer: layers.findIndex(({ entity }) => entity === change.before.layers[old.layer]?.entity),
    })),
  ];
}

const spriteOf = ({ sprite, isScenery }: ObjectOutline, gid = sprite.gid): ObjectOutline['sprite'] => ({
  anchorY: isScenery ? 0 : 0.5,
  ...sprite,
  gid,
});

const placeOf = ({ transform: { x, y } }: ObjectOutline): Point => ({ x, y });

function follow(
  world: World,
  entity: Entity,
  old: ObjectOutline,
  now: ObjectOutline,
  change: MapChange,
): void {
  const from = old.layer < 0 ? change.root : world.deref(change.before.layers[old.layer].entity);
  const to = world.deref(change.layers[now.layer].entity);
  if (to && to !== from && world.parent(entity) === from) world.setParent(entity, to);
  followFile(world, entity, MapObject, { id: old.id, name: old.name }, { id: now.id, name: now.name });
  followFile(world, entity, Transform, placeOf(old), placeOf(now));
  followFile(world, entity, Transform, { angle: old.transform.angle }, { angle: now.transform.angle });
  followFile(world, entity, TileSprite, spriteOf(old, change.renumber(old.sprite.gid)), spriteOf(now));
  const isChanged =
    old.visibility.visible !== now.visibility.visible || old.visibility.opacity !== now.visibility.opacity;
  if (isChanged && !world.has(entity, Visibility)) world.add(entity, Visibility(now.visibility));
  else followFile(world, entity, Visibility, old.visibility, now.visibility);
}
