import type { MapData, ObjectData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { groupBy } from '../../../math/group-by';
import { holdsValues } from '../../core/merge';
import { pairUp } from '../../core/pairing';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import type { MapOutline, SpawnedObject } from './outline';
import type { MapSpawner } from './spawn-map';

export interface MapChange {
  readonly root: Entity;
  readonly map: MapData;
  readonly before: MapOutline;
  /** As they are now. */
  readonly layers: MapOutline['layers'];
  readonly spawner: MapSpawner;
  /** What a tile's old number is now. */
  renumber(this: void, gid: number): number;
}

/** An object of the file as it is now, the index of its layer, and what it was. */
export interface Placed {
  readonly object: ObjectData;
  readonly layer: number;
  readonly old?: SpawnedObject;
}

export interface PairedObjects {
  readonly placed: Placed[];
  /** Of those that the file has lost: the ones that go, and the ones that have become the game's own. */
  readonly deleted: SpawnedObject[];
  readonly kept: SpawnedObject[];
}

type Named = Pick<ObjectData, 'id' | 'iid' | 'name' | 'class'>;

const kindOf = (object: Named): string => object.class || object.name;

/** Whether an object's entity stands where the file put it. */
export function isInPlace(world: World, { entity: ref, transform: { x, y } }: SpawnedObject): boolean {
  const entity = world.deref(ref);
  return !!entity && holdsValues(world, entity, Transform, { x, y });
}

export function pairObjects(world: World, { root, map, before }: MapChange): PairedObjects {
  const inFile = map.layers.flatMap(({ objects }, layer) => objects.map((object) => ({ layer, object })));
  const objects = inFile.map(({ object }) => object);
  const [oldKinds, newKinds] = [before.objects, objects].map((all) => groupBy<string, Named>(all, kindOf));
  const isAlone = (kinds: typeof oldKinds, object: Named): boolean =>
    !!kindOf(object) && kinds.get(kindOf(object))?.length === 1;
  const linked = linkedEntities(world);
  const holders = new Set([root, ...before.layers.map(({ entity }) => world.deref(entity))]);
  /** A hero must outlive its start, and an enemy must not. Both have moved, so it takes more to tell them apart. */
  function isGames(old: SpawnedObject): boolean {
    const entity = world.deref(old.entity);
    if (!entity || isInPlace(world, old)) return false;
    return isAlone(oldKinds, old) || linked.has(entity) || !holders.has(world.parent(entity));
  }
  const pairs = pairUp<Named, SpawnedObject>(before.objects, objects, [
    // An object whose class has changed is another thing.
    (object) => object.id && `${object.iid ?? object.id} ${object.class}`,
    // The rest find one that was deleted and drawn again.
    (object) => (object.name || !object.id) && `${object.name}\n${object.class}`,
    (object) => isAlone(oldKinds, object) && isAlone(newKinds, object) && kindOf(object),
    (object) => (!('entity' in object) || isGames(object as SpawnedObject)) && kindOf(object),
  ]);
  const paired = new Set(pairs);
  const ids = new Set(objects.map(({ id, iid }) => iid ?? id));
  const lost = groupBy(
    before.objects.filter((old) => !paired.has(old)),
    (old) => isGames(old) && !ids.has(old.iid ?? old.id),
  );
  return {
    placed: inFile.map((one, i) => ({ ...one, old: pairs[i] })),
    deleted: lost.get(false) ?? [],
    kept: lost.get(true) ?? [],
  };
}

/** Those that a field of another entity names, unless that is their own child. */
function linkedEntities(world: World): Set<unknown> {
  const linked = new Set<unknown>();
  for (const table of world.tables) {
    for (const column of table.columns.filter((_, i) => table.fields[i].type === 'entity'))
      for (const e of table.members())
        if (column[e] !== e && column[e] !== world.hierarchy.parent[e]) linked.add(column[e]);
  }
  return linked;
}
