import type { Component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { isEqualData } from '../../ecs/plain-data';
import type { Inputs, Schema } from '../../ecs/schema';
import type { World } from './world';

/** Whether an entity's component has these values, as far as its columns can tell. */
export function holdsValues<S extends Schema>(
  world: World,
  entity: Entity,
  component: Component<S>,
  values: Inputs<S>,
): boolean {
  if (!world.has(entity, component)) return false;
  const table = world.table(component);
  return Object.entries(values).every(([key, value]) => {
    const index = table.keys.indexOf(key);
    const stored = table.fields[index].createColumn(1);
    stored[0] = table.encode(index, value);
    return stored[0] === table.columns[index][entity] || isEqualData(stored[0], table.columns[index][entity]);
  });
}

/**
 * For a plugin's `reconcile`: a file gave a component the values `before`, and now gives `after`. The component follows,
 * unless the game has changed one of those values itself.
 */
export function followFile<S extends Schema>(
  world: World,
  entity: Entity,
  component: Component<S>,
  before: Inputs<S>,
  after: Inputs<S>,
): void {
  if (isEqualData(before, after) || !holdsValues(world, entity, component, before)) return;
  world.set(entity, component, after);
}
