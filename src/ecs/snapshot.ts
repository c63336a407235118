import { TandemError } from '../errors';
import type { ClockState } from './clock';
import type { AnyComponent } from './component';
import type { ComponentStore } from './component-store';
import type { Entity } from './entity';
import type { AllocatorState } from './entity-table';
import type { EventQueue } from './event-queues';
import type { Column } from './fields';
import { hashData } from './plain-data';
import { type Definition, findDefinition } from './schema';
import type { Table } from './table';
import type { EcsWorld } from './world';

export interface TableState {
  signature: string;
  /** A value for each row, by field name. */
  fields: Record<string, Column>;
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

const ONLY_ROW = new Uint32Array(1);

export function takeSnapshot(world: EcsWorld): Snapshot {
  const state = gather(world);
  hashData(state, 'world');
  // One copy of the whole, so that data which is shared within the world is still shared after a restore.
  return structuredClone(state);
}

/** Equal for equal states, on any machine, whatever has been looked at. */
export function hashWorld(world: EcsWorld): string {
  return hashData(gather(world), 'world').digest();
}

/** The state, with nested data not yet copied. Stores that were only looked at leave no trace. */
function gather(world: EcsWorld): Snapshot {
  const { storage } = world;
  storage.settle();
  const ids = Uint32Array.from(storage.queries.lend(() => world.query(), undefined));
  const components = storage.components.filter((store) => store.count).map(gatherComponent);
  const resources = storage.resources
    .filter(differsFromDefaults)
    .map((store) => [store.definition.name, gatherTable(store, ONLY_ROW)] as const);
  return {
    clock: world.saveClock(),
    random: world.random.state.slice(),
    allocator: storage.entities.save(),
    entities: {
      ids,
      spawnOrder: copyRows(storage.entities.spawnOrder, ids, new Float64Array(ids.length)),
      parent: copyRows(storage.hierarchy.parent, ids, new Uint32Array(ids.length)),
    },
    components: byName(components),
    resources: byName(resources),
    events: byName([...storage.events.queues].filter(([, queue]) => queue.moments.length)),
  };
}

function byName<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

function gatherComponent(store: ComponentStore): [string, ComponentState] {
  const entities = store.members();
  return [store.definition.name, { ...gatherTable(store, entities), entities }];
}

function gatherTable({ definition, keys, fields, columns }: Table, rows: Uint32Array): TableState {
  const values = fields.map((field, i) => [
    keys[i],
    copyRows(columns[i], rows, field.createColumn(rows.length)),
  ]);
  return { signature: definition.signature, fields: Object.fromEntries(values) as TableState['fields'] };
}

function copyRows<C extends Column>(column: Column, rows: Uint32Array, into: C): C {
  for (let i = 0; i < rows.length; i++) (into as Column)[i] = column[rows[i]];
  return into;
}

function differsFromDefaults(table: Table): boolean {
  return table.fields.some((field, i) => {
    const digest = (value: unknown): string =>
      hashData(value, `${table.definition.name}.${table.keys[i]}`).digest();
    const initial = field.createColumn(1);
    initial[0] = table.encode(i, field.initial);
    return digest(table.columns[i][0]) !== digest(initial[0]);
  });
}

/** Puts the world into a snapshot's state, without running hooks. A refused snapshot changes nothing. */
export function restoreSnapshot(world: EcsWorld, original: Snapshot): void {
  const { storage } = world;
  checkFits(world, original);
  const snapshot = structuredClone(original);
  const components = new Map(
    Object.entries(snapshot.components).map(([name, state]) => [
      storage.component(definitionOf(name, state) as AnyComponent),
      state,
    ]),
  );
  const resources = new Map(
    Object.entries(snapshot.resources).map(([name, state]) => [
      storage.resource(definitionOf(name, state)),
      state,
    ]),
  );

  for (const store of storage.components) {
    forEachMissing(store.members(), components.get(store)?.entities, (entity) => store.remove(entity));
  }
  restoreEntities(world, snapshot);
  for (const [store, state] of components) {
    forEachMissing(state.entities, store.members(), (entity) => store.add(entity));
    scatter(store, state, state.entities);
  }
  for (const store of storage.resources) {
    const state = resources.get(store);
    if (state) scatter(store, state, ONLY_ROW);
    else store.reset(0);
  }
  world.loadClock(snapshot.clock);
  world.random.state.set(snapshot.random);
  storage.events.queues.clear();
  for (const [name, queue] of Object.entries(snapshot.events)) storage.events.queues.set(name, queue);
  storage.events.moveTo(world.tick);
  storage.settle();
  storage.restores++;
  world.lifecycle.reset();
}

function checkFits(world: EcsWorld, snapshot: Snapshot): void {
  const generations = snapshot?.allocator?.generations;
  if (!ArrayBuffer.isView(generations)) {
    throw new TandemError(
      'snapshot',
      'This is not a snapshot. Give restore() what snapshot() returned, unchanged.',
    );
  }
  if (generations.length - 1 > world.capacity) {
    throw new TandemError(
      'snapshot',
      `The snapshot uses ${generations.length - 1} entity ids, but this world has ${world.capacity}. ` +
        'Raise `capacity` in defineGame().',
    );
  }
}

function definitionOf(name: string, { signature }: TableState): Definition {
  const definition = findDefinition(signature);
  if (definition) return definition;
  throw new TandemError(
    'snapshot',
    `The snapshot holds "${name}", which this game does not declare with the same fields. ` +
      'Restore it in the game that took it.',
  );
}

function restoreEntities({ storage }: EcsWorld, { entities: saved, allocator }: Snapshot): void {
  const { entities, hierarchy } = storage;
  const current = Uint32Array.from(storage.queries.find([]));
  for (const id of current) hierarchy.link(id, 0);
  forEachMissing(current, saved.ids, (id) => entities.evict(id));
  forEachMissing(saved.ids, current, (id) => entities.insert(id));
  entities.load(allocator);
  saved.ids.forEach((id, i) => {
    entities.spawnOrder[id] = saved.spawnOrder[i];
    hierarchy.link(id, saved.parent[i]);
  });
}

/** Visits the ids of one ascending list that another lacks. */
function forEachMissing(
  ids: Uint32Array,
  others: Uint32Array | undefined,
  visit: (id: Entity) => void,
): void {
  let j = 0;
  for (const id of ids) {
    while (others && j < others.length && others[j] < id) j++;
    if (others?.[j] !== id) visit(id as Entity);
  }
}

function scatter({ keys, columns }: Table, state: TableState, rows: Uint32Array): void {
  keys.forEach((key, i) => {
    const values = state.fields[key];
    for (let row = 0; row < rows.length; row++) columns[i][rows[row]] = values[row];
  });
}
