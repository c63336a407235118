import type { Load } from '../core/load';
import type { World } from '../core/world';
import { Bound } from './values';
import { Rebind, TouchButton, TouchStick } from './widgets';

const ACTION_FIELDS = [
  [Rebind, 'action'],
  [TouchButton, 'action'],
  [TouchStick, 'x'],
  [TouchStick, 'y'],
] as [typeof TouchButton, 'action'][];

/** Refuses widgets whose resource field or action is gone. */
export function checkWidgets(world: World, load: Load): void {
  for (const entity of world.query(Bound)) {
    const { resource, field } = world.get(entity, Bound);
    const definition = world.findDefinition('resource', resource);
    if (definition && Object.hasOwn(definition.fields, field)) continue;
    load.refuse(`the field ${definition?.name ?? resource}.${field} for a widget`);
    world.remove(entity, Bound);
  }
  for (const [kind, field] of ACTION_FIELDS) {
    for (const entity of world.query(kind)) {
      const action = world.isAlive(entity) && world.get(entity, kind)[field];
      if (!action || world.input.bindings.has(action)) continue;
      load.refuse(`the action "${action}" for a widget`);
      world.despawn(entity);
    }
  }
}
