import type { ComponentStore } from '../ecs/component-store';
import type { Entity } from '../ecs/entity';
import type { Table } from '../ecs/table';
import type { Simulation } from './simulation';

/** Up to this many entities, every table is searched after every system; beyond, only those that it asks for. */
const SMALL_WORLD = 256;
const OUTSIDE = 'Code outside the systems, or a system that keeps columns which it did not ask for,';

/** A table's fields that can hold NaN, and its rows as of some version. */
interface Watched {
  readonly fields: readonly number[];
  rows: Uint32Array;
  version: number;
}

/** Finds NaN and infinite values. An entity that has one is passed over until it is finite again, as NaN spreads within it. */
class NumberSearch {
  /** References to entities, and the names of resources' fields. */
  private nonFinite = new Set<number | string>();
  private readonly watched = new Map<Table, Watched>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly world: Simulation['world'],
    private readonly report: (warning: string) => void,
  ) {}

  /** Also forgets what has become finite. Without a `culprit`, it reports nothing. */
  everywhere(culprit: string | undefined, renews = false): void {
    const { components, resources } = this.world.storage;
    const known = this.nonFinite;
    if (renews && known.size) this.nonFinite = new Set();
    for (let i = 0; i < components.length; i++) this.search(components[i], culprit, known);
    for (let i = 0; i < resources.length; i++) this.search(resources[i], culprit, known);
  }

  search(table: Table, culprit: string | undefined, known = this.nonFinite): void {
    if ((table as ComponentStore).count === 0) return;
    const { fields, rows } = this.watch(table);
    for (let i = 0; i < fields.length; i++) {
      const column = table.columns[fields[i]] as Float32Array;
      for (let at = nextOdd(column, rows, 0); at < rows.length; at = nextOdd(column, rows, at + 1))
        this.note(table, fields[i], rows[at] as Entity, culprit, known);
    }
  }

  private watch(table: Table): Watched {
    let watched = this.watched.get(table);
    if (!watched) {
      const fields = table.fields.flatMap(({ type, initial }, index) =>
        (type === 'f32' || type === 'f64') && !Number.isNaN(initial) ? index : [],
      );
      this.watched.set(table, (watched = { fields, rows: new Uint32Array(1), version: -1 }));
    }
    const store = table as ComponentStore;
    if (table.definition.kind === 'component' && watched.fields.length && watched.version !== store.version) {
      watched.rows = store.members();
      watched.version = store.version;
    }
    return watched;
  }

  private note(
    table: Table,
    index: number,
    row: Entity,
    culprit: string | undefined,
    known: Set<unknown>,
  ): void {
    const { initial, infinite } = table.fields[index];
    const value = table.columns[index][row] as number;
    if (!Number.isNaN(value) && (infinite || !Number.isFinite(initial))) return;
    const field = `${table.definition.name}.${table.keys[index]}`;
    const owner = row ? this.world.ref(row) : field;
    const isNews = !known.has(owner) && !this.nonFinite.has(owner);
    this.nonFinite.add(owner);
    if (!isNews || !culprit || this.reported.has(culprit + field)) return;
    this.reported.add(culprit + field);
    const remedy = Number.isNaN(value)
      ? 'Look for 0 / 0, or an undefined value in a sum.'
      : 'Look for a division by 0, or declare the field with { infinite: true }.';
    const place = row ? `${field} of entity ${row}` : `the resource ${field}`;
    this.report(`${culprit} wrote ${value} to ${place} at tick ${this.world.tick}. ${remedy}`);
  }
}

/** The first index in `rows`, from `at` on, whose value is not finite; else the length. */
function nextOdd(column: Float32Array, rows: Uint32Array, at: number): number {
  while (at < rows.length && column[rows[at]] * 0 === 0) at++;
  return at;
}

/** Reports, once for each system and field, a NaN or an infinite value that the system left in the world. */
export function guardNumbers(simulation: Simulation, report: (warning: string) => void): void {
  const { world, watch } = simulation;
  const { storage } = world;
  // Reporting waits for the tick's end, because a console may read the clock.
  const pending: string[] = [];
  const search = new NumberSearch(world, (warning) => pending.push(warning));
  /** By system, the components that it has ever asked for. It may have kept their columns. */
  const usedBy = new Map<string, Set<Table>>();
  const used = new Set<Table>();
  let { restores } = storage;

  const storeOf = storage.component.bind(storage);
  storage.component = (definition) => {
    const store = storeOf(definition);
    if (storage.afterRun && storage.entities.count > SMALL_WORLD) used.add(store);
    return store;
  };

  function afterRun(system: string): void {
    const culprit = `"${system}"`;
    if (storage.entities.count <= SMALL_WORLD || !world.tick) search.everywhere(culprit);
    else {
      const tables = usedBy.get(system) ?? new Set();
      usedBy.set(system, tables);
      for (const table of used) tables.add(table);
      for (const table of tables) search.search(table, culprit);
      for (const table of storage.resources) search.search(table, culprit);
    }
    used.clear();
  }

  simulation.watch = (work) => {
    // What a restore brought was written long ago.
    search.everywhere(restores === storage.restores ? OUTSIDE : undefined, true);
    restores = storage.restores;
    storage.afterRun = afterRun;
    try {
      watch(work);
    } finally {
      storage.afterRun = undefined;
      while (pending.length) report(pending.shift()!);
    }
  };
}
