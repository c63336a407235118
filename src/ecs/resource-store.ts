import type { ExternalStore } from './external-state';
import type { FieldContext } from './fields';
import { isEqualData } from './plain-data';
import type { Definition } from './schema';
import { Table } from './table';

/** A resource in one world: a table of one row, behind an object that checks what is written. */
export class ResourceStore extends Table {
  readonly value: Record<string, unknown> = this.strictObject('set');
  /** The object that the fields describe, if they are those of an `externalState`. */
  external: ExternalStore | undefined;

  constructor(definition: Definition, context: FieldContext) {
    super(definition, 1, context);
    this.reset(0);
    this.keys.forEach((key, index) =>
      Object.defineProperty(this.value, key, {
        enumerable: true,
        get: () => this.decode(index, 0),
        set: (value: unknown) => (this.columns[index][0] = this.encode(index, value)),
      }),
    );
  }
}

/** Whether any of these fields, by default all, differs from its default. */
export function isChanged(resource: Table, keys = resource.keys): boolean {
  return resource.keys.some((key, index) => keys.includes(key) && differsFromDefault(resource, index));
}

function differsFromDefault(resource: Table, index: number): boolean {
  const field = resource.fields[index];
  const value = resource.columns[index][0];
  if (field.type === 'data') return !isEqualData(value, field.initial);
  return !Object.is(value, resource.defaultOf(index));
}
