// A game's function turns an object's size and properties into components and children. To see what an edit in the file
// changes, it is run on the object as it was and as it is, in a world that is then put back.
import type { ObjectData } from '../../../assets/tiled/map-data';
import type { Component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { Child } from '../../../ecs/hierarchy';
import { copyData } from '../../../ecs/plain-data';
import type { Schema } from '../../../ecs/schema';
import { TandemError } from '../../../errors';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';
import type { SpawnedObject } from './outline';
import { despawnObject, partsOf } from './own-parts';
import type { MapChange } from './pair-objects';

/** An entity that a trial made. In its values, a field that names another such entity holds that one's `Made`. */
export class Made {
  readonly components = new Map<Component<Schema>, Record<string, unknown>>();
  children: Made[] = [];
  parent?: Made;
  /** The entity that it stands for: null if the game has despawned that, and undefined if there is none yet. */
  real?: Entity | null;

  /** In the order of `hierarchy.family`. */
  get family(): Made[] {
    const family: Made[] = [this];
    for (const member of family) family.push(...member.children);
    return family;
  }
}

/** What a function made, which is nothing if it despawned its entity, or what it threw. */
export type Outcome = { readonly made?: Made; readonly error?: unknown };

export interface Trials {
  readonly world: World;
  readonly load: Load;
  readonly change: MapChange;
  /** All of the map's, as they are now. */
  readonly objects: readonly SpawnedObject[];
}

/** Whether it is the load's own refusal, which no other trial can mend. */
export const isRefusal = (error: unknown): boolean => error instanceof TandemError && error.code === 'file';

/** Runs the functions of the `wanted` objects, each on the data that goes with it. */
export function tryObjects(
  trials: Trials,
  wanted: ReadonlyMap<SpawnedObject, ObjectData>,
): Map<SpawnedObject, Outcome> {
  const outcomes = new Map<SpawnedObject, Outcome>();
  let left = [...wanted.keys()];
  function attempt(objects: readonly SpawnedObject[]): boolean {
    const [count, tried] = [left.length, respawn(trials, objects, wanted)];
    for (const object of left) outcomes.set(object, tried.get(object)!);
    left = left.filter((object) => 'error' in outcomes.get(object)!);
    return left.length < count;
  }
  // A full world has room for only some at a time.
  while (left.length && attempt(left));
  // A function may look up what the game has taken away since, such as a key. So the whole map is spawned afresh.
  if (left.length) attempt(trials.objects.filter(({ source }) => source));
  return outcomes;
}

/** The copies replace the real entities, so that `world.single` finds one of each. */
function respawn(
  { world, load, change }: Trials,
  objects: readonly SpawnedObject[],
  wanted: ReadonlyMap<SpawnedObject, ObjectData>,
): Map<SpawnedObject, Outcome> {
  const outcomes = load.tryOut(() => {
    const random = world.random.state.slice();
    for (const object of objects) despawnObject(world, object);
    const read = createReader(world);
    return objects.map((object): Outcome => {
      // Otherwise chance would look like an edit.
      world.random.state.set(random);
      try {
        const parent = world.deref(change.layers[object.layer].entity) ?? change.root;
        const source = wanted.get(object) ?? object.source!;
        const entity = world.deref(change.spawner.spawnObject(object.layer, source, parent).entity);
        return entity ? { made: read(entity) } : {};
      } catch (error) {
        if (isRefusal(error) && wanted.has(object)) throw error;
        return { error };
      }
    });
  });
  outcomes.forEach(({ made }, i) => made && findReals(world, made, objects[i]));
  return new Map(objects.map((object, i) => [object, outcomes[i]]));
}

function createReader(world: World): (entity: Entity) => Made {
  const { spawned, spawnOrder } = world.entities;
  const all = new Map<Entity, Made>();
  const madeOf = (entity: Entity): Made => all.get(entity) ?? all.set(entity, new Made()).get(entity)!;
  return function read(entity) {
    const made = madeOf(entity);
    for (const { definition } of world.tables.filter(
      (table) => table.has(entity) && table.definition !== Child,
    )) {
      const component = definition as Component<Schema>;
      const values: Record<string, unknown> = copyData({ ...world.get(entity, component) }, component.name);
      for (const [key, value] of Object.entries(values) as [string, Entity][])
        if (component.fields[key].type === 'entity' && value && spawnOrder[value] >= spawned)
          values[key] = madeOf(value);
      made.components.set(component, values);
    }
    made.children = world.children(entity).map((child) => Object.assign(read(child), { parent: made }));
    return made;
  };
}

function findReals(world: World, made: Made, object: SpawnedObject): void {
  made.real = world.deref(object.entity);
  const [members, parts] = [made.family.slice(1), partsOf(world, object)];
  const free = new Set(parts);
  members.forEach((member, i) => {
    const fits = (part: Entity | null): boolean =>
      !!part && [...member.components.keys()].every((component) => world.has(part, component));
    // The counts differ if the function's code has changed as well.
    member.real = members.length === parts.length ? parts[i] : ([...free].find(fits) ?? null);
    free.delete(member.real);
  });
}
