import { describe, usageError } from '../errors';
import { type FieldColumn, type Field, bool, f64, string } from './fields';
import { hashData } from './plain-data';

/** Fields by name. A bare number, boolean or string is short for `f64()`, `bool()` or `string()` of it. */
export type Schema = Record<string, Field | number | boolean | string>;

type FieldOf<Entry> = Entry extends number
  ? ReturnType<typeof f64>
  : Entry extends boolean
    ? ReturnType<typeof bool>
    : Entry extends string
      ? ReturnType<typeof string>
      : Extract<Entry, Field>;

type Output<F> = F extends { decode(...args: never[]): infer Out } ? Out : never;

/** A schema with its bare defaults turned into fields. */
export type FieldsOf<S extends Schema> = { readonly [K in keyof S]: FieldOf<S[K]> };
/** What may be written; a field that is left out keeps its value or takes its default. */
export type Inputs<S extends Schema> = { [K in keyof S]?: FieldOf<S[K]>['initial'] };
/** A schema's values, as they are read. */
export type Values<S extends Schema> = { -readonly [K in keyof S]: Output<FieldOf<S[K]>> };
/** A schema's arrays, by field name. */
export type Columns<S extends Schema> = {
  readonly [K in keyof S]: ReturnType<FieldOf<S[K]>['createColumn']> & FieldColumn;
};

/** What components and resources have in common. */
export interface Definition<S extends Schema = Schema> {
  readonly kind: 'component' | 'resource';
  /** What a world and a save know it by. Those of the engine begin with `tandem:`, so any name is free for a game. */
  readonly id: string;
  /** For people: the id without that beginning. */
  readonly name: string;
  readonly fields: FieldsOf<S>;
  /** Equal for definitions with the same id, fields, types and defaults. */
  readonly signature: string;
}

export const BUILT_IN = 'tandem:';

/** A definition's id as people should see it. */
export function displayName(id: string): string {
  return id.startsWith(BUILT_IN) ? id.slice(BUILT_IN.length) : id;
}

/** In the order of their declaration, and never state: they let a world restore what it has not used yet. */
export const definitions: Definition[] = [];

const bySignature = new Map<string, Definition>();

/** The last that was declared with it. */
export function findDefinition(signature: string): Definition | undefined {
  return bySignature.get(signature);
}

/** Turns `target` into a definition. */
export function define<T extends object>(
  target: T,
  kind: Definition['kind'],
  id: string,
  schema: Schema,
): T & Definition {
  if (process.env.NODE_ENV !== 'production' && (typeof id !== 'string' || !id)) {
    throw usageError(`A ${kind} needs a name, but got ${describe(id)}. Write ${kind}('Name', { … }).`);
  }
  const name = displayName(id);
  const entries = Object.entries(schema).map(
    ([key, entry]) => [key, toField(entry, `${name}.${key}`)] as const,
  );
  const shape = entries.map(([key, { type, initial }]) => [
    key,
    type,
    type === 'data' ? initial : String(initial),
  ]);
  const signature = `${name}#${hashData([kind, id, shape], `The default of ${name}`).digest()}`;
  const definition = Object.assign(target, { kind, id, fields: Object.fromEntries(entries), signature });
  const named = Object.defineProperty(definition, 'name', { value: name }) as T & Definition;
  definitions.push(named);
  bySignature.set(named.signature, named);
  return named;
}

export function toField(entry: Schema[string], where: string): Field {
  if (typeof entry === 'number') return f64(entry);
  if (typeof entry === 'boolean') return bool(entry);
  if (typeof entry === 'string') return string(entry);
  if (process.env.NODE_ENV === 'production' || typeof entry?.createColumn === 'function') return entry;
  throw usageError(
    `${where} is ${describe(entry)}, which is not a field. ` +
      'Call a field type such as f32(0), and wrap arrays and objects in data(…).',
  );
}
