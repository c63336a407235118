import type { AnyComponent } from '../../../ecs/component';
import { sideOf } from '../../../ecs/resource';
import type { EntityRef } from '../../../ecs/entity';
import type { EnumField } from '../../../ecs/fields';
import { hashData } from '../../../ecs/plain-data';
import type { Table } from '../../../ecs/table';
import { messageOf, usageError } from '../../../errors';
import type { World } from '../../../systems/core/world';

/** Longer data is shown cut, and cannot be edited. */
const MAX_JSON_LENGTH = 2000;

export interface FieldView {
  readonly key: string;
  readonly widget: 'number' | 'integer' | 'checkbox' | 'text' | 'color' | 'choice' | 'json' | 'fixed';
  readonly value: number | boolean | string | null;
  readonly choices?: readonly (string | null)[];
}

export interface TableView {
  readonly name: string;
  readonly fields: FieldView[];
}

export interface Edit {
  /** Null for a resource. */
  readonly ref: EntityRef | null;
  readonly table: string;
  readonly key: string;
  readonly value: unknown;
}

function findTables(world: World, ref: EntityRef | null): [tables: Table[], row: number] | undefined {
  const { components, resources } = world.storage;
  // The two parts each have a copy of the engine's resources, and the local ones say more.
  const others = world.shared.storage.resources.filter(({ definition }) => sideOf(definition) === 'shared');
  if (ref === null) return [[...new Set([...resources, ...others])], 0];
  const entity = world.deref(ref);
  return entity === null ? undefined : [components.filter((store) => store.has(entity)), entity];
}

export function describeTables(world: World, ref: EntityRef | null): TableView[] | undefined {
  const [tables, row = 0] = findTables(world, ref) ?? [];
  return tables?.map((table) => ({
    name: labelOf(table, tables),
    fields: table.keys.map((key, index) => {
      try {
        return { key, ...describeField(world, table, index, row) };
      } catch (error) {
        return { key, widget: 'fixed', value: messageOf(error) };
      }
    }),
  }));
}

/** The engine's goes by its full id where the game has one of the same name. */
function labelOf({ definition: { id, name } }: Table, tables: readonly Table[]): string {
  return tables.some(({ definition }) => definition.id === name) ? id : name;
}

export function writeField(world: World, { ref, table: name, key, value }: Edit): void {
  const [tables, row = 0] = findTables(world, ref) ?? [];
  const table = tables?.find((other) => labelOf(other, tables) === name);
  if (!table) throw usageError(`The entity no longer has ${name}. Go back to a tick at which it does.`);
  const original = ref !== null && world.shared.storage.component(table.definition as AnyComponent);
  (original && original.has(row) ? original : table).write(row, { [key]: value });
}

function describeField(world: World, table: Table, index: number, row: number): Omit<FieldView, 'key'> {
  const field = table.fields[index];
  const { type } = field;
  const value = table.decode(index, row) as FieldView['value'];
  if (type === 'f32' || type === 'f64') return { widget: 'number', value };
  if (type === 'i32' || type === 'entity') return { widget: 'integer', value: value ?? 0 };
  if (type === 'bool') return { widget: 'checkbox', value };
  if (type === 'color') return { widget: 'color', value };
  if ('codes' in field)
    return { widget: 'choice', value, choices: Object.keys((field as EnumField<string>).codes) };
  if (type.startsWith('asset(')) {
    const ofKind = world.assets.declared.filter(([, { kind }]) => type === `asset(${kind})`);
    return {
      widget: 'choice',
      value,
      choices: [...new Set([null, ...ofKind.map(([name]) => name), value as string])],
    };
  }
  if (type !== 'data' && typeof value === 'string') return { widget: 'text', value };

  let left = MAX_JSON_LENGTH;
  const json = String(
    JSON.stringify(value, (_, item: unknown) => {
      if (left-- < 0) return undefined;
      if (typeof item === 'bigint') return String(item);
      const isList =
        Array.isArray(item) || item instanceof Map || item instanceof Set || ArrayBuffer.isView(item);
      return isList ? take(item as Iterable<unknown>, left) : item;
    }),
  );
  if (json.length > MAX_JSON_LENGTH || left < 0)
    return { widget: 'fixed', value: `${json.slice(0, MAX_JSON_LENGTH)}…` };
  // Editing must not turn a Map into an array, or NaN into null.
  const survives =
    value !== undefined && hashData(JSON.parse(json), '').digest() === hashData(value, '').digest();
  return { widget: survives ? 'json' : 'fixed', value: json };
}

function take(items: Iterable<unknown>, count: number): unknown[] {
  const taken: unknown[] = [];
  for (const item of items) if (taken.push(item) > count) break;
  return taken;
}
