// A game's function turns an object's size and properties into components. To see what an edit in the file changes, it is
// run on the object as it was and as it is, in a world that is then put back.
import type { ObjectData } from '../../../assets/tiled/map-data';
import type { AnyComponent, Component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { copyData, isEqualData } from '../../../ecs/plain-data';
import type { Schema } from '../../../ecs/schema';
import type { Load } from '../../core/load';
import { followFile } from '../../core/merge';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import type { MapSpawner } from './spawn-map';
import { TileSprite } from './tile-sprite';

export interface Edit {
  readonly entity: Entity;
  /** The index of its layer. */
  readonly layer: number;
  readonly before: ObjectData;
  readonly after: ObjectData;
}

type Components = Map<AnyComponent, Record<string, unknown>>;

export function followEdits(world: World, load: Load, spawner: MapSpawner, edits: readonly Edit[]): void {
  if (!edits.length) return;
  const made = ({ entity, layer }: Edit, object: ObjectData): Components => {
    const parent = world.parent(entity) ?? world.spawn();
    return componentsOf(world, world.deref(spawner.spawnObject(layer, object, parent).entity));
  };
  const afters = load.tryOut(() => edits.map((edit) => made(edit, edit.after)));
  const befores = load.tryOut(() =>
    edits.map((edit) => {
      try {
        return made(edit, edit.before);
      } catch {
        // Today's function may need a property that the old object lacked.
        return undefined;
      }
    }),
  );
  edits.forEach(({ entity }, i) => merge(world, entity, befores[i], afters[i]));
}

/** Without those that follow the file anyway, and without fields that name the trial's entities. */
function componentsOf(world: World, entity: Entity | null): Components {
  const tables = world.tables.filter(
    (table) =>
      entity && table.has(entity) && table.definition !== Transform && table.definition !== TileSprite,
  );
  return new Map(
    tables.map(({ definition }) => {
      const values = Object.entries(world.get(entity!, definition as Component<Schema>));
      const plain = values.filter(([key]) => definition.fields[key].type !== 'entity');
      return [definition, copyData(Object.fromEntries(plain), definition.name)];
    }),
  );
}

function merge(world: World, entity: Entity, before: Components | undefined, after: Components): void {
  for (const component of before?.keys() ?? []) if (!after.has(component)) world.remove(entity, component);
  for (const [component, values] of after) {
    const old = before?.get(component);
    if (!old && !world.has(entity, component)) world.add(entity, { component, values });
    for (const key in old) {
      if (!isEqualData(old[key], values[key]))
        followFile(
          world,
          entity,
          component as Component<Schema>,
          { [key]: old[key] },
          { [key]: values[key] },
        );
    }
  }
}
