import type { FieldContext } from './fields';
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
