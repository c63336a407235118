import type { ClockState } from './clock';
import type { ComponentStore } from './component-store';
import type { AllocatorState } from './entity-table';
import type { EventQueue } from './event-queues';
import type { FieldColumn } from './fields';
import { Copier } from './plain-data';
import { type ResourceStore, isChanged } from './resource-store';
import { ONLY_ROW, type Rows } from './rows';
import type { Storage } from './storage';
import type { Table } from './table';
import type { EcsWorld } from './world';

export interface TableState {
  signature: string;
  /** A value for each row, by field name. */
  fields: Record<string, FieldColumn>;
}

export interface ComponentState extends TableState {
  entities: Uint32Array;
}

/** A whole world between two ticks, as plain data. Its layout is not a stored format. */
export interface Snapshot {
  clock: ClockState;
  random: Uint32Array;
  allocator: AllocatorState;
  entities: { ids: Uint32Array; spawnOrder: Float64Array; parent: Uint32Array };
  components: Record<string, ComponentState>;
  resources: Record<string, TableState>;
  events: Record<string, EventQueue>;
}

/** `spare` is a snapshot that nobody needs any more. Using its memory again spares a large world the collector. */
export function takeSnapshot(world: EcsWorld, spare?: Snapshot): Snapshot {
  world.storage.cleanUp();
  return peekSnapshot(world, spare);
}

/** The state as it stands, which may be in mid-tick. */
export function peekSnapshot(world: EcsWorld, spare?: Snapshot): Snapshot {
  const { storage } = world;
  const { entities, hierarchy, events } = storage;
  storage.flush();
  // One for all, so that what is shared within the world is shared within the snapshot.
  const copier = new Copier();
  const stateOf = (table: Table, rows: Rows, used?: TableState): TableState => {
    const fields: TableState['fields'] = {};
    table.keys.forEach((key, i) => {
      const values = rows.copy(table.columns[i], table.fields[i].createColumn, used?.fields?.[key]);
      fields[key] = copyNested(table, i, values, copier);
    });
    return { signature: table.definition.signature, fields };
  };
  // Lists of ids are replaced when they change, so snapshots share them.
  const componentOf = (store: ComponentStore): ComponentState => ({
    ...stateOf(store, store.rows, spare?.components[store.definition.id]),
    entities: store.members(),
  });
  return {
    clock: world.saveClock(),
    random: world.random.state.slice(),
    allocator: entities.save(),
    entities: {
      ids: entities.rows.ids,
      spawnOrder: entities.rows.copy(entities.spawnOrder, createDoubles, spare?.entities.spawnOrder),
      parent: entities.rows.copy(hierarchy.parent, createWords, spare?.entities.parent),
    },
    components: Object.fromEntries(
      usedComponents(storage).map((store) => [store.definition.id, componentOf(store)]),
    ),
    resources: Object.fromEntries(
      changedResources(storage).map((store) => [store.definition.id, stateOf(store, ONLY_ROW)]),
    ),
    events: Object.fromEntries(
      events.types().map((type) => [type, copier.copy(events.queues.get(type)!, type)]),
    ),
  };
}

/** The values of one of a table's fields, with their own copies of any nested data. */
export function copyNested(table: Table, index: number, values: FieldColumn, copier: Copier): FieldColumn {
  const field = table.fields[index];
  if (field.type !== 'data' || (table as ResourceStore).external) return values;
  if (field.copy) return (values as never[]).map(field.copy);
  return copier.copy(values, `${table.definition.name}.${table.keys[index]}`);
}

const createWords = (length: number): Uint32Array => new Uint32Array(length);
const createDoubles = (length: number): Float64Array => new Float64Array(length);

// Stores that were only looked at leave no trace, and neither does the order in which they were made.
const byId = (a: Table, b: Table): number => (a.definition.id < b.definition.id ? -1 : 1);

export function usedComponents({ components }: Storage): ComponentStore[] {
  return components.filter((store) => store.count).sort(byId);
}

export function changedResources({ resources }: Storage): ResourceStore[] {
  return resources.filter((store) => isChanged(store)).sort(byId);
}
