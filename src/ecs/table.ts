import { TandemError, describe, messageOf, unknownName, usageError } from '../errors';
import { type FieldColumn, type Field, type FieldContext, isArrayField } from './fields';
import type { Definition } from './schema';
import { staggered } from './stagger';

/** The columns of one definition in one world. They are made once and never move. */
export class Table<D extends Definition = Definition> {
  readonly keys: readonly string[];
  readonly fields: readonly Field[];
  readonly columns: readonly FieldColumn[];
  /** Whether anyone has had `named`, and so may write to the columns unnoticed at any time. */
  isExposed = false;
  /** Rises with every `write`, and whenever the columns are borrowed. */
  writes = 0;
  readonly byName: Record<string, FieldColumn>;
  /** Encoded defaults, but for nested data, of which every row needs its own copy. */
  private defaults: unknown[] | undefined;
  protected reached = 0;
  private readonly staged: unknown[];

  constructor(
    readonly definition: D,
    length: number,
    private readonly context: FieldContext,
  ) {
    this.keys = Object.keys(definition.fields);
    this.fields = Object.values(definition.fields);
    this.columns = this.fields.map((field) => {
      const first = field.createColumn(1);
      return isArrayField(field) ? first : staggered(first.constructor as typeof Float32Array, length);
    });
    this.staged = this.keys.map(() => undefined);
    this.byName = this.strictObject('get');
    this.keys.forEach((key, index) => (this.byName[key] = this.columns[index]));
    Object.freeze(this.byName);
  }

  /** The columns by field name, as users get them. */
  get named(): Record<string, FieldColumn> {
    this.isExposed = true;
    return this.byName;
  }

  /** An empty object on which reading or writing an unknown field is an error that lists the known ones. */
  strictObject<T>(access: 'get' | 'set'): Record<string, T> {
    const trap = (target: object, key: string | symbol, ...rest: unknown[]): unknown => {
      if (access === 'set') {
        if (!this.keys.includes(key as string)) throw this.unknownField(String(key));
        return Reflect.set(target, key, rest[0], rest[1]);
      }
      if (typeof key === 'symbol' || key in target || key === 'then') return Reflect.get(target, key);
      throw this.unknownField(key);
    };
    // With nothing above the guard, the object counts as plain data, so a view or a message can hold it.
    return Object.create(new Proxy({}, { [access]: trap, getPrototypeOf: () => null })) as Record<string, T>;
  }

  /** Lengthens the plain arrays to hold this row. Unlike typed ones, they would take up memory that is never used. */
  reach(row: number): void {
    for (let i = 0; i < this.columns.length; i++) {
      const column = this.columns[i] as unknown[];
      while (column.length <= row) column.push(this.fields[i].blank);
    }
    this.reached = row;
  }

  /** Fills a row with its defaults. */
  reset(row: number): void {
    const { fields, columns } = this;
    if (row > this.reached) this.reach(row);
    const defaults = (this.defaults ??= this.storeDefaults());
    for (let i = 0; i < fields.length; i++)
      columns[i][row] = defaults[i] ?? this.encode(i, fields[i].initial);
  }

  /** What a column holds for the default of the field with this index, unless that is nested data. */
  defaultOf(index: number): unknown {
    return (this.defaults ??= this.storeDefaults())[index];
  }

  /** Clears a row. */
  blank(row: number): void {
    for (let i = 0; i < this.fields.length; i++) this.columns[i][row] = this.fields[i].blank;
  }

  /** Writes all of the values or, if one is refused, none. */
  write(row: number, values: object): void {
    const { columns, staged } = this;
    this.stage(values);
    this.writes++;
    for (let i = 0; i < staged.length; i++) if (staged[i] !== undefined) columns[i][row] = staged[i];
  }

  /** Checks the values, and leaves in `staged` what would be stored. */
  stage(values: object): void {
    if (typeof values !== 'object') {
      throw usageError(`${this.definition.name} got ${describe(values)}. Give it an object of field values.`);
    }
    const { staged } = this;
    for (let i = 0; i < staged.length; i++) staged[i] = undefined;
    for (const key in values) {
      const index = this.keys.indexOf(key);
      if (index < 0) throw this.unknownField(key);
      const value = (values as Record<string, unknown>)[key];
      if (value !== undefined) staged[index] = this.encode(index, value);
    }
  }

  /** All of a row's values. */
  read(row: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (let i = 0; i < this.keys.length; i++) values[this.keys[i]] = this.decode(i, row);
    return values;
  }

  /** What the field with this index stores for a value. It throws if the value does not fit. */
  encode(index: number, value: unknown): unknown {
    try {
      return this.fields[index].encode(value, this.context);
    } catch (error) {
      throw usageError(`${this.definition.name}.${this.keys[index]}: ${messageOf(error)}`);
    }
  }

  /** A row's value of the field with this index. */
  decode(index: number, row: number): unknown {
    return this.fields[index].decode(this.columns[index][row] as never, this.context, row);
  }

  /** What a code stands for. The default keeps its own spelling, which may be a word such as 'all'. */
  nameOf(index: number, code: unknown): unknown {
    const field = this.fields[index];
    return code === this.encode(index, field.initial)
      ? field.initial
      : field.decode(code as never, this.context);
  }

  private storeDefaults(): unknown[] {
    return this.fields.map((field, i) => {
      if (field.type === 'data') return null;
      // A column may round what it is given.
      const column = field.createColumn(1);
      column[0] = this.encode(i, field.initial);
      return column[0];
    });
  }

  private unknownField(key: string): TandemError {
    return unknownName(`${this.definition.name} field`, key, this.keys);
  }
}
