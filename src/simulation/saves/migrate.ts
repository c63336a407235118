import type { Entity } from '../../ecs/entity';
import { type Definition, displayName } from '../../ecs/schema';
import { messageOf } from '../../errors';
import { refusal } from '../../formats/container';
import type { SavedField, SavedState } from '../../formats/save-file';
import { unpackColor } from '../../math/color';
import type { Simulation } from '../simulation';

/** Field values by name, as `world.get` gives them. A field that is missing takes its default. */
type Row = Record<string, unknown>;

/** A save, laid out for a migration to change in place. */
export interface SaveData {
  /** By component name, each entity that has it. A component that no entity had is absent. */
  readonly components: Record<string, Map<Entity, Row> | undefined>;
  /** By resource name. One that still had all its defaults is absent. */
  readonly resources: Record<string, Row | undefined>;
}

/** How a game labels its saves, and reads older ones. */
export interface SaveOptions {
  /** Written into saves and replays. One with another name is refused. */
  readonly name?: string;
  /** Raise it when old saves need `migrate`; 1 by default. A save of a higher version is refused. */
  readonly version?: number;
  /** Brings a save of a lower `version` up to date. */
  migrate?(save: SaveData, version: number): unknown;
}

/** A saved value as game code would write it. */
export function valueAt({ type, values, names }: SavedField, row: number): unknown {
  const value = values[row];
  if (names) return names.get(value as number);
  if (type === 'bool') return !!value;
  if (type === 'color') return unpackColor(value as number);
  return type === 'entity' ? value || null : value;
}

/** Runs the game's hook on a save of an earlier version. */
export function migrate({ game, world }: Simulation, state: SavedState): SavedState {
  const { version = 1, migrate } = game.game.saves ?? {};
  const saved = state.game;
  if (saved.version >= version || !migrate) return state;

  const rowAt = (fields: Map<string, SavedField>, row: number): Row =>
    Object.fromEntries([...fields].map(([key, field]) => [key, valueAt(field, row)]));
  const save: SaveData = { components: Object.create(null), resources: Object.create(null) };
  /** The engine's go by their plain names too, unless the game has the same one. */
  const keyOf = (kind: Definition['kind'], id: string): string => {
    const name = displayName(id);
    return state[`${kind}s`].has(name) || world.storage.findDefinition(kind, name) ? id : name;
  };
  const idOf = (kind: Definition['kind'], key: string): string =>
    state[`${kind}s`].has(key) ? key : (world.storage.resolve(kind, key)?.id ?? key);
  for (const [id, { entities, fields }] of state.components) {
    save.components[keyOf('component', id)] = new Map(
      Array.from(entities, (entity, row) => [entity as Entity, rowAt(fields, row)]),
    );
  }
  for (const [id, { fields }] of state.resources) save.resources[keyOf('resource', id)] = rowAt(fields, 0);
  try {
    if (migrate(save, saved.version) instanceof Promise) throw new Error('It must not be async.');
    return { ...state, ...toColumns(save, new Set(state.entities.ids), idOf) };
  } catch (cause) {
    const problem = `the game's \`migrate\` failed on version ${saved.version}: ${messageOf(cause)}`;
    throw Object.assign(refusal('save', problem), { cause });
  }
}

function toColumns(
  save: SaveData,
  living: Set<number>,
  idOf: (kind: Definition['kind'], key: string) => string,
): Pick<SavedState, 'components' | 'resources'> {
  const fieldsOf = (rows: Row[]): Map<string, SavedField> =>
    new Map(
      [...new Set(rows.flatMap(Object.keys))].map((key) => [
        key,
        { type: 'value', values: rows.map((row) => row[key]) },
      ]),
    );
  const columns: ReturnType<typeof toColumns> = { components: new Map(), resources: new Map() };
  for (const [name, rows] of Object.entries(save.components)) {
    if (!rows) continue;
    if (!(rows instanceof Map))
      throw new Error(`components.${name} must be a Map from entities to their values.`);
    for (const entity of rows.keys()) {
      if (!living.has(entity))
        throw new Error(`It gave ${name} to entity ${entity}, which the save does not have.`);
    }
    const entities = Uint32Array.from(rows.keys()).sort();
    const fields = fieldsOf(Array.from(entities, (entity) => rows.get(entity as Entity)!));
    if (rows.size) columns.components.set(idOf('component', name), { entities, fields });
  }
  for (const [name, row] of Object.entries(save.resources))
    if (row) columns.resources.set(idOf('resource', name), { fields: fieldsOf([row]) });
  return columns;
}
