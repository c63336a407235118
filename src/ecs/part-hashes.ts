// Replay files hold these hashes, so what they come to for a given state must never change.
import type { Part } from '../frame/recording';
import { Hasher } from '../math/hasher';
import { hasTrait } from './component';
import type { ComponentStore } from './component-store';
import { isCoded } from './fields';
import { hashData } from './plain-data';
import { type ResourceStore, isChanged } from './resource-store';
import { ONLY_ROW } from './rows';
import type { Table } from './table';
import type { EcsWorld } from './world';

const WORLD_PARTS = ['random', 'entities', 'events', 'clock'];

/** Counts the work that it has done. */
export class CountingHasher extends Hasher {
  count = 0;

  override word(word: number): this {
    this.count++;
    return super.word(word);
  }
}

/**
 * Hashes each part of the state by names, so that neither the order of fields nor the codes of assets and
 * enums count. Adds to `parts` those that it lacks. `work` is about the number of words that were read.
 */
export function hashParts(world: EcsWorld, parts: Part[]): { hashes: Uint32Array; work: number } {
  const { storage } = world;
  storage.cleanUp();
  storage.flush();
  if (!parts.length) for (const name of WORLD_PARTS) parts.push({ kind: 'world', name, fields: [] });
  const hashes: number[] = [];
  let work = 0;
  const finish = (index: number, fill: (hasher: CountingHasher) => unknown): void => {
    const hasher = new CountingHasher();
    try {
      fill(hasher);
    } catch {
      // State that is not plain data is refused by a snapshot. It is no reason to stop a player's game.
    }
    hashes[index] = hasher.words()[0] || 1;
    work += hasher.count * 4;
  };
  parts.forEach(
    ({ kind, name }, i) => kind === 'world' && finish(i, (into) => hashWorldPart(world, name, into)),
  );

  for (const table of [...storage.components, ...storage.resources] as Table[]) {
    const { kind, id: name } = table.definition;
    let index = parts.findIndex((part) => part.kind === kind && part.name === name);
    const fields = parts[index]?.fields ?? [...table.keys];
    const rows = kind === 'component' ? (table as ComponentStore).members() : ONLY_ROW.ids;
    if (hasTrait(table.definition, 'bookkeeping')) continue;
    if (kind === 'component' ? !rows.length : !isChanged(table, fields)) continue;
    if (index < 0) index = parts.push({ kind, name, fields }) - 1;
    work += rows.length * (fields.length + 1);
    finish(index, (hasher) => {
      const { external } = table as ResourceStore;
      if (external?.handlers.hash) return hashData(external.handlers.hash(external.get(false)), name, hasher);
      hasher.word(hashWords(rows, rows, false, true));
      for (const key of fields) hashField(table, table.keys.indexOf(key), rows, hasher);
    });
  }
  return { hashes: Uint32Array.from(hashes), work };
}

function hashWorldPart(world: EcsWorld, name: string, hasher: Hasher): void {
  const { entities, hierarchy, events } = world.storage;
  if (name === 'random') hashData(world.random.state, name, hasher);
  else if (name === 'clock') hasher.number(world.time).number(world.timeScale);
  else if (name === 'entities') {
    const ids = entities.rows.ids;
    hasher
      .number(entities.spawned)
      .word(hashWords(ids, ids, false, true))
      .word(hashWords(hierarchy.parent, ids));
  } else {
    for (const type of [...events.queues.keys()].sort()) {
      const { payloads } = events.queues.get(type)!;
      if (payloads.length) hashData(payloads, type, hasher.string(type));
    }
  }
}

function hashField(table: Table, index: number, rows: Uint32Array, hasher: Hasher): void {
  const column = table.columns[index];
  if (!column) return;
  if (isCoded(table.fields[index])) {
    const byCode = new Map<unknown, number>();
    const names = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      let hash = byCode.get(column[rows[i]]);
      if (hash === undefined)
        byCode.set(
          column[rows[i]],
          (hash = hashData(table.nameOf(index, column[rows[i]]), '').words()[0] | 0),
        );
      names[i] = hash;
    }
    hasher.word(hashWords(names, rows, false, true));
  } else if (column instanceof Float32Array)
    hasher.word(hashWords(new Int32Array(column.buffer, column.byteOffset), rows, true));
  else if (Array.isArray(column)) for (const row of rows) hashData(column[row], '', hasher);
  else if (column instanceof Float64Array) for (const row of rows) hasher.number(column[row]);
  else hasher.word(hashWords(column as Uint32Array, rows));
}

/** The bulk of a large world, so it keeps to one multiplication a value. `packed` words have no gaps. */
function hashWords(words: ArrayLike<number>, rows: Uint32Array, areFloats = false, packed = false): number {
  let hash = rows.length;
  for (let i = 0; i < rows.length; i++) {
    let word = words[packed ? i : rows[i]];
    if (areFloats && (word & 0x7fffffff) > 0x7f800000) word = 0x7fc00000;
    hash = Math.imul(hash ^ word, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
