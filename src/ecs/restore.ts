import { TandemError } from '../errors';
import type { AnyComponent } from './component';
import { Copier } from './plain-data';
import { ONLY_ROW, type Rows, areEqual, forEachMissing } from './rows';
import { type Definition, findDefinition } from './schema';
import { type Snapshot, type TableState, copyNested } from './snapshot';
import type { Table } from './table';
import type { EcsWorld } from './world';

/** Puts the world into a snapshot's state, without running hooks. A refused snapshot changes nothing. */
export function restoreSnapshot(world: EcsWorld, snapshot: Snapshot): void {
  const { storage } = world;
  checkFits(world, snapshot);
  const { rows } = storage.entities;
  const parents = rows.view(storage.hierarchy.parent, (length) => new Uint32Array(length));
  const isSameTree = areEqual(rows.ids, snapshot.entities.ids) && areEqual(parents, snapshot.entities.parent);
  if (!isSameTree) checkParents(snapshot);

  const copier = new Copier();
  const values = new Map<Table, TableState['fields'][string][]>();
  for (const [id, state] of [...Object.entries(snapshot.components), ...Object.entries(snapshot.resources)]) {
    const table = storage.table(definitionOf(id, state));
    values.set(
      table,
      table.keys.map((key, i) => copyNested(table, i, state.fields[key], copier)),
    );
  }
  const events = copier.copy(snapshot.events, 'The events');
  const scatter = (table: Table, to: Rows): void =>
    values.get(table)!.forEach((packed, i) => to.unpack(packed, table.columns[i]));
  const membersOf = ({ id }: AnyComponent): Uint32Array =>
    Object.hasOwn(snapshot.components, id) ? snapshot.components[id].entities : NONE;

  const changed = storage.components.filter(
    (store) => !areEqual(store.members(), membersOf(store.definition)),
  );
  for (const store of changed) {
    forEachMissing(store.members(), membersOf(store.definition), (entity) => store.remove(entity));
  }
  if (!isSameTree) restoreTree(world, snapshot);
  storage.entities.load(snapshot.allocator);
  storage.entities.rows.unpack(snapshot.entities.spawnOrder, storage.entities.spawnOrder);
  for (const store of changed) {
    forEachMissing(membersOf(store.definition), store.members(), (entity) => store.add(entity));
  }
  for (const store of storage.components) if (store.count) scatter(store, store.rows);
  for (const store of storage.resources) {
    if (values.has(store)) scatter(store, ONLY_ROW);
    else store.reset(0);
    store.external?.invalidate();
  }
  world.loadClock(snapshot.clock);
  world.random.state.set(snapshot.random);
  storage.events.queues.clear();
  for (const [type, queue] of Object.entries(events)) storage.events.queues.set(type, queue);
  storage.events.moveTo(world.tick);
  storage.cleanUp();
  storage.restores++;
  world.lifecycle.reset();
}

const NONE = new Uint32Array(0);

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

function restoreTree({ storage }: EcsWorld, { entities: { ids, parent } }: Snapshot): void {
  const { entities, hierarchy } = storage;
  const current = entities.rows.ids;
  forEachMissing(current, ids, (id) => {
    hierarchy.link(id, 0);
    entities.evict(id);
  });
  forEachMissing(ids, current, (id) => entities.insert(id));
  for (let i = 0; i < ids.length; i++) hierarchy.link(ids[i], parent[i]);
}
