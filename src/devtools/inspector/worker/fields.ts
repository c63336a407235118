import type { AnyComponent } from '../../../ecs/component';
import type { EntityRef } from '../../../ecs/entity';
import type { EnumField } from '../../../ecs/fields';
import { hashData } from '../../../ecs/plain-data';
import type { ResourceStore } from '../../../ecs/resource-store';
import type { Table } from '../../../ecs/table';
import { messageOf } from '../../../errors';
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
  readonly id: string;
  readonly name: string;
  /** Whether it is the local part's, in a game that has one. */
  readonly isLocal: boolean;
  readonly fields: FieldView[];
}

/** An entity's components, or with null the resources. Undefined once the entity is gone. */
export function describeTables(world: World, ref: EntityRef | null): TableView[] | undefined {
  const { shared } = world;
  const row = ref === null ? 0 : world.deref(ref);
  if (row === null) return undefined;
  // Each part has its own copy of the engine's resources.
  const tables: Table[] = row
    ? world.storage.components.filter((store) => store.has(row))
    : [...new Set([...world.storage.resources, ...shared.storage.resources])];
  const isShared = (table: Table): boolean =>
    row
      ? row <= shared.capacity && shared.has(row, table.definition as AnyComponent)
      : shared.storage.resources.includes(table as ResourceStore);
  return tables.map((table) => {
    const isLocal = !isShared(table);
    return {
      id: table.definition.id,
      name: labelOf(table, tables) + (world === shared ? '' : isLocal ? ' (local)' : ' (shared)'),
      isLocal,
      fields: table.keys.map((key, index) => {
        try {
          const view = { key, ...describeField(isLocal ? world : shared, table, index, row) };
          // These only describe a library's state, which would write over them.
          return (table as ResourceStore).external
            ? { key, widget: 'fixed', value: String(view.value) }
            : view;
        } catch (error) {
          return { key, widget: 'fixed', value: messageOf(error) };
        }
      }),
    };
  });
}

/** The engine's goes by its full id where the game has one of the same name. */
function labelOf({ definition: { id, name } }: Table, tables: readonly Table[]): string {
  return tables.some(({ definition }) => definition.id === name) ? id : name;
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
