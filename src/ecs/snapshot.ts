import { TandemError } from '../errors';
import type { ClockState } from './clock';
import type { AnyComponent } from './component';
import type { ComponentStore } from './component-store';
import type { Entity } from './entity';
import type { AllocatorState } from './entity-table';
import type { EventQueue } from './event-queues';
import type { Column } from './fields';
import { hashData } from './plain-data';
import { differsFromDefault } from './resource-store';
import { Rows } from './rows';
import { type Definition, displayName, findDefinition } from './schema';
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

const ONLY_ROW = new Rows(new Uint32Array(1));

/** `spare` is a snapshot that nobody needs any more. Using its memory again spares a large world the collector. */
export function takeSnapshot(world: EcsWorld, spare?: Snapshot): Snapshot {
  world.storage.settle();
  return peekSnapshot(world, spare);
}

/** The state as it stands, which may be in mid-tick. */
export function peekSnapshot(world: EcsWorld, spare?: Snapshot): Snapshot {
  const state = gather(world, spare);
  for (const [name, { fields }] of [
    ...Object.entries(state.components),
    ...Object.entries(state.resources),
  ]) {
    for (const key in fields)
      if (Array.isArray(fields[key])) hashData(fields[key], `${displayName(name)}.${key}`);
  }
  return withOwnData(state);
}

/** Equal for equal states, on any machine, whatever has been looked at. */
export function hashWorld(world: EcsWorld): string {
  world.storage.settle();
  return hashData(gather(world), 'world').digest();
}

/** Copies the nested data, all at once, so that what is shared within the world is still shared after it. */
function withOwnData(state: Snapshot): Snapshot {
  const nested: [fields: TableState['fields'], key: string][] = [];
  const copyTables = <T extends TableState>(tables: Record<string, T>): Record<string, T> =>
    Object.fromEntries(
      Object.entries(tables).map(([name, table]) => {
        const fields = { ...table.fields };
        for (const key in fields) if (Array.isArray(fields[key])) nested.push([fields, key]);
        return [name, { ...table, fields }];
      }),
    );
  const [components, resources] = [copyTables(state.components), copyTables(state.resources)];
  const [events, columns] = structuredClone([
    state.events,
    nested.map(([fields, key]) => fields[key]),
  ] as const);
  nested.forEach(([fields, key], i) => (fields[key] = columns[i]));
  return { ...state, components, resources, events };
}

/** The state, with nested data not yet copied. Stores that were only looked at leave no trace. */
function gather(world: EcsWorld, spare?: Snapshot): Snapshot {
  const { storage } = world;
  for (const refresh of storage.refreshers) refresh();
  const ids = storage.entities.living();
  const rows = new Rows(ids);
  const components = storage.components
    .filter((store) => store.count)
    .map((store) => gatherComponent(store, spare?.components[store.definition.id]));
  const resources = storage.resources
    .filter((store) => store.keys.some((_, field) => differsFromDefault(store, field)))
    .map((store) => [store.definition.id, gatherTable(store, ONLY_ROW)] as const);
  return {
    clock: world.saveClock(),
    random: world.random.state.slice(),
    allocator: storage.entities.save(),
    entities: {
      ids,
      spawnOrder: rows.pack(storage.entities.spawnOrder, new Float64Array(ids.length)),
      parent: rows.pack(storage.hierarchy.parent, new Uint32Array(ids.length)),
    },
    components: byName(components),
    resources: byName(resources),
    events: byName([...storage.events.queues].filter(([, queue]) => queue.moments.length)),
  };
}

function byName<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

function gatherComponent(store: ComponentStore, spare?: TableState): [string, ComponentState] {
  const entities = store.members();
  return [store.definition.id, { ...gatherTable(store, new Rows(entities), spare), entities }];
}

function gatherTable(
  { definition, keys, fields, columns }: Table,
  rows: Rows,
  spare?: TableState,
): TableState {
  const { length } = rows.ids;
  const values = fields.map((field, i) => {
    const used = spare?.fields?.[keys[i]];
    const fits = ArrayBuffer.isView(used) && used.length === length;
    return [keys[i], rows.pack(columns[i], fits ? used : field.createColumn(length))];
  });
  return { signature: definition.signature, fields: Object.fromEntries(values) as TableState['fields'] };
}

/** Puts the world into a snapshot's state, without running hooks. A refused snapshot changes nothing. */
export function restoreSnapshot(world: EcsWorld, original: Snapshot): void {
  const { storage } = world;
  checkFits(world, original);
  checkParents(original);
  const snapshot = withOwnData(original);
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
    scatter(store, state, new Rows(state.entities));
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

/** Every walk up the hierarchy counts on reaching a root. */
function checkParents({ entities: { ids, parent }, allocator }: Snapshot): void {
  const parents = new Uint32Array(allocator.generations.length);
  ids.forEach((id, i) => (parents[id] = parent[i]));
  const reachedFrom = new Uint32Array(parents.length);
  for (const id of ids) {
    let above = id;
    for (; above && !reachedFrom[above]; above = parents[above]) reachedFrom[above] = id;
    if (reachedFrom[above] !== id) continue;
    throw new TandemError(
      'snapshot',
      `In the snapshot, entity ${above} is its own ancestor. Give restore() what snapshot() returned, unchanged.`,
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
  const current = entities.living();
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

function scatter({ keys, columns }: Table, state: TableState, rows: Rows): void {
  keys.forEach((key, i) => rows.unpack(state.fields[key], columns[i]));
}
