import type { AnyComponent } from '../../ecs/component';
import type { EntityRef } from '../../ecs/entity';
import type { Table } from '../../ecs/table';
import type { Edit, FieldPath } from '../../frame/recording';
import type { World } from '../../systems/core/world';

/** The table and the row that hold a field, if the world has them at this tick. */
export function findField(world: World, { entity, table }: FieldPath): [Table, row: number] | undefined {
  const definition = world.storage.findDefinition(entity === null ? 'resource' : 'component', table);
  if (!definition) return undefined;
  if (entity === null) return [world.storage.table(definition), 0];
  const id = world.deref(entity as EntityRef);
  return id !== null && world.has(id, definition as AnyComponent)
    ? [world.storage.table(definition), id]
    : undefined;
}

/** Throws, and changes nothing, if the value does not fit. Does nothing if the field is not there. */
export function writeField(world: World, path: FieldPath, value: unknown): void {
  const [table, row = 0] = findField(world, path) ?? [];
  if (!table) return;
  table.write(row, { [path.field]: value });
  if (row) world.noteEdit(world.deref(path.entity as EntityRef)!, table.definition as AnyComponent);
}

/** Makes the edits that were made at the world's tick. */
export function repeatEdits(world: World, edits: readonly Edit[] = []): void {
  for (const edit of edits) {
    try {
      if (edit.tick === world.tick) writeField(world, edit, edit.value);
    } catch {
      // It fitted when it was made, so this is another version of the game. The next check tells of the difference.
    }
  }
}
