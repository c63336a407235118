import type { FieldContext } from './fields';
import { hashData } from './plain-data';
import type { Definition } from './schema';
import { Table } from './table';

/** A resource in one world: a table of one row, behind an object that checks what is written. */
export class ResourceStore extends Table {
  readonly value: Record<string, unknown> = this.strictObject('set');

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

export function differsFromDefault(resource: Table, index: number): boolean {
  const field = resource.fields[index];
  const where = `${resource.definition.name}.${resource.keys[index]}`;
  const value = resource.columns[index][0];
  if (field.type === 'data')
    return hashData(value, where).digest() !== hashData(field.initial, where).digest();
  const initial = field.createColumn(1);
  initial[0] = resource.encode(index, field.initial);
  return !Object.is(value, initial[0]);
}
