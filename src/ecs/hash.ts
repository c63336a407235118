import { BulkHasher } from '../math/bulk-hasher';
import { hasTrait } from './component';
import { hashData } from './plain-data';
import { ONLY_ROW, type Rows } from './rows';
import { changedResources, usedComponents } from './snapshot';
import type { Table } from './table';
import type { EcsWorld } from './world';

/** Equal for equal states, on any machine, whatever has been looked at. */
export function hashWorld(world: EcsWorld): string {
  const { storage } = world;
  const { entities, hierarchy, events } = storage;
  storage.cleanUp();
  storage.flush();
  const hasher = new BulkHasher();
  const hashTable = ({ definition, keys, fields, columns }: Table, rows: Rows): void => {
    hasher.string(definition.signature).word(rows.ids.length).numbers(rows.ids);
    keys.forEach((key, i) =>
      hashData(rows.view(columns[i], fields[i].createColumn), `${definition.name}.${key}`, hasher),
    );
  };
  hashData([world.saveClock(), world.random.state, entities.save()], 'world', hasher);
  hasher.numbers(entities.rows.view(entities.spawnOrder, (length) => new Float64Array(length)));
  hasher.numbers(entities.rows.view(hierarchy.parent, (length) => new Uint32Array(length)));
  for (const store of usedComponents(storage)) hashTable(store, store.rows);
  for (const store of changedResources(storage)) {
    const { external, definition } = store;
    if (hasTrait(definition, 'unhashed')) continue;
    if (external?.handlers.hash)
      hashData(external.handlers.hash(external.get(false)), definition.name, hasher);
    else hashTable(store, ONLY_ROW);
  }
  for (const type of events.types()) {
    const pending = events.pending(type);
    if (pending.moments.length) hashData(pending, type, hasher.string(type));
  }
  return hasher.digest();
}
