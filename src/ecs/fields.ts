import { describe, unknownName, usageError } from '../errors';
import { type Color, packColor, unpackColor } from '../math/color';
import type { NumberArray } from '../math/hasher';
import { type Entity, NO_ENTITY } from './entity';
import { copyData } from './plain-data';

/** One field's values for all entities, indexed by entity. */
export interface FieldColumn<Stored = unknown> {
  [entity: number]: Stored;
  readonly length: number;
}

/** What a field may ask of the world whose value it stores. */
export interface FieldContext {
  isAlive(entity: Entity): boolean;
}

/** A field's type and default: how `In` values are stored in a column and read back as `Out`. */
export interface Field<In = unknown, Out = In, Values extends FieldColumn = FieldColumn> {
  readonly type: string;
  readonly initial: In;
  /** What the column holds for entities without the component. */
  readonly blank: unknown;
  /** Whether an infinite value is meant, so that development builds do not report one. */
  readonly infinite?: boolean;
  /** Copies a stored value for a snapshot, in place of the deep copy that nested data otherwise gets. */
  copy?(stored: never): unknown;
  /** Makes the storage for this many entities. */
  createColumn(length: number): Values;
  /** Checks a value, and returns what the column stores for it. */
  encode(value: In, world: FieldContext): unknown;
  /** The value that a stored one stands for. `row` is the entity, if it is read from one. */
  decode(stored: never, world: FieldContext, row?: number): Out;
}

const PLAIN_TYPES = ['f32', 'f64', 'i32', 'bool', 'color', 'entity', 'string', 'data'];

/** Whether a field's column holds codes, such as an asset's, that mean something only in one version of a game. */
export function isCoded({ type }: { readonly type: string }): boolean {
  return !PLAIN_TYPES.includes(type);
}

/** Whether a field's column is a plain array. */
export function isArrayField({ type }: Field): boolean {
  return type === 'data' || type === 'string';
}

/** A field that is stored in a typed array. */
export function numericField<In, Out, Values extends NumberArray>(
  type: string,
  initial: In,
  ArrayType: new (length: number) => Values,
  encode: (value: In, world: FieldContext) => number,
  decode: (stored: number, world: FieldContext) => Out,
): Field<In, Out, Values> {
  return { type, initial, blank: 0, createColumn: (length) => new ArrayType(length), encode, decode };
}

function expect<T>(value: T, type: 'number' | 'boolean' | 'string'): T {
  if (typeof value !== type) throw usageError(`${describe(value)} is not a ${type}. Give a ${type}.`);
  return value;
}

const same = <T>(value: T): T => value;
const expectNumber = (value: number): number => expect(value, 'number');

type FloatOptions = Pick<Field, 'infinite'>;

/** A number with about 7 significant digits. */
export function f32(initial = 0, options?: FloatOptions): Field<number, number, Float32Array> {
  return { ...numericField('f32', initial, Float32Array, expectNumber, same), ...options };
}

/** An ordinary JavaScript number. */
export function f64(initial = 0, options?: FloatOptions): Field<number, number, Float64Array> {
  return { ...numericField('f64', initial, Float64Array, expectNumber, same), ...options };
}

/** A whole number of 32 bits. */
export function i32(initial = 0): Field<number, number, Int32Array> {
  const encode = (value: number): number => {
    if (value === (expectNumber(value) | 0)) return value;
    throw usageError(`${value} is not a whole number of 32 bits. Round it, or make the field an f64.`);
  };
  return numericField('i32', initial, Int32Array, encode, same);
}

/** Its column holds 0 or 1. */
export function bool(initial = false): Field<boolean, boolean, Uint8Array> {
  return numericField('bool', initial, Uint8Array, (value) => Number(expect(value, 'boolean')), Boolean);
}

export interface EnumField<Name extends string> extends Field<Name, Name, Uint16Array> {
  /** The number that the column holds for each name. */
  readonly codes: Readonly<Record<Name, number>>;
}

/** One of a list of names; the first is the default unless another is given. */
export function oneOf<const Name extends string>(
  names: readonly Name[],
  initial: NoInfer<Name> = names[0],
): EnumField<Name> {
  const encode = (name: Name): number => {
    const code = names.indexOf(name);
    if (code < 0) throw unknownName('value', name, names);
    return code;
  };
  return {
    ...numericField(`oneOf(${names.join('|')})`, initial, Uint16Array, encode, (code) => names[code]),
    codes: Object.fromEntries(names.map((name, code) => [name, code])) as Record<Name, number>,
  };
}

/** Reads back as `#rrggbb` or `#rrggbbaa`. Its column holds what `packColor` gives. */
export function color(initial: Color = 'white'): Field<Color, string, Uint32Array> {
  return numericField('color', initial, Uint32Array, packColor, unpackColor);
}

/** Another entity. It reads as null once that entity is gone; the column then holds 0 from the next tick. */
export function entity(): Field<Entity | null, Entity | null, FieldColumn<Entity>> {
  const alive = (value: number, world: FieldContext): Entity | null =>
    world.isAlive(value as Entity) ? (value as Entity) : null;
  const encode = (value: Entity | null, world: FieldContext): number =>
    value === null ? NO_ENTITY : (alive(expectNumber(value), world) ?? NO_ENTITY);
  const field: Field<Entity | null> = numericField('entity', null, Uint32Array, encode, alive);
  return field as Field<Entity | null, Entity | null, FieldColumn<Entity>>;
}

function arrayField<T>(type: string, initial: T, blank: unknown, encode: (value: T) => T): Field<T, T, T[]> {
  const createColumn = (length: number): T[] => new Array<T>(length).fill(blank as T);
  return { type, initial, blank, createColumn, encode, decode: same };
}

/** A field of text. */
export function string(initial = ''): Field<string, string, string[]> {
  return arrayField('string', initial, '', (value) => expect(value, 'string'));
}

/** The second argument of `data`. */
export interface DataOptions<T> {
  /** A quicker copy for snapshots than the deep one. It may share with the original whatever is never changed in place. */
  copy?(value: T): T;
}

/** Nested plain data. Writing stores a deep copy; reading gives the stored value, to change in place. */
export function data<T>(initial: T, options?: DataOptions<NoInfer<T>>): Field<T, T, T[]> {
  return { ...arrayField('data', initial, undefined, (value) => copyData(value, 'The value')), ...options };
}

/** A field with a test of its own. Writing a value that fails it is an error, which asks for what is `wanted`. */
export function checked<F extends Field<unknown>>(
  field: F,
  isValid: (value: F['initial']) => boolean,
  wanted: string,
): F {
  const encode: Field['encode'] = (value, world) => {
    const stored = field.encode(value, world);
    if (isValid(value)) return stored;
    throw usageError(`${describe(value)} is not allowed. Give ${wanted}.`);
  };
  return { ...field, encode };
}
