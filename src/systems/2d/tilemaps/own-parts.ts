// Under an entity of a map, what the file or an object's function put there is the map's. The rest is the game's.
import type { Entity } from '../../../ecs/entity';
import { Transform, applyParent } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { MapObject } from './components';
import type { SpawnedObject } from './outline';

/** The descendants that an object's function spawned, with null for those that are gone. */
export function partsOf(world: World, { entity: ref, parts }: SpawnedObject): (Entity | null)[] {
  const entity = world.deref(ref);
  if (parts || !entity) return parts?.map((part) => world.deref(part)) ?? [];
  // An older save does not list them, but they were spawned straight after it.
  const { spawnOrder } = world.entities;
  const family = world.hierarchy.family(entity);
  const isPart = (e: Entity): boolean =>
    spawnOrder[e] > spawnOrder[entity] && spawnOrder[e] < spawnOrder[entity] + family.length;
  return family.filter((e) => isPart(e) && !world.has(e, MapObject));
}

/** Despawns an entity with those parts. Its other descendants go to its parent, and stay where they are. */
export function despawnOwn(world: World, entity: Entity | null, parts: readonly (Entity | null)[]): void {
  if (!entity || !world.isAlive(entity)) return;
  const own = new Set([entity, ...parts]);
  const doomed = new Set([entity]);
  for (const member of doomed)
    for (const child of world.children(member)) if (own.has(child)) doomed.add(child);
  for (const member of [...doomed].reverse()) {
    for (const child of world.children(member).filter((e) => !doomed.has(e))) {
      if (world.has(child, Transform) && world.has(member, Transform)) {
        const pose = { ...world.get(child, Transform) };
        applyParent(world.get(member, Transform), pose);
        world.set(child, Transform, pose);
      }
      world.setParent(child, world.parent(member));
    }
  }
  world.despawn(entity);
}

export const despawnObject = (world: World, object: SpawnedObject): void =>
  despawnOwn(world, world.deref(object.entity), partsOf(world, object));
