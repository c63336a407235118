import type { Entity } from './entity';
import type { FieldColumn } from './fields';

/** Below this average length, a run costs more to set up than its rows cost one by one. */
const WORTHWHILE_RUN = 12;

/** Ascending ids, which move between a world's columns and packed ones a run at a time. */
export class Rows {
  /** The index in `ids` at which each run of consecutive ids begins, then the length of `ids`. */
  private readonly runs = [0];

  constructor(readonly ids: Uint32Array) {
    for (let i = 1; i <= ids.length; i++) if (ids[i] !== ids[i - 1] + 1) this.runs.push(i);
  }

  pack<C extends FieldColumn>(column: FieldColumn, packed: C): C {
    const { ids, runs } = this;
    if (this.copiesRuns(column)) {
      for (let i = 1; i < runs.length; i++) {
        const run = column.subarray(ids[runs[i - 1]], ids[runs[i] - 1] + 1);
        (packed as FieldColumn as Float64Array).set(run, runs[i - 1]);
      }
    } else if (column instanceof Float32Array) {
      // Most columns are these, and a loop that meets only one kind of array is several times faster.
      for (let i = 0; i < ids.length; i++) (packed as FieldColumn)[i] = column[ids[i]];
    } else for (let i = 0; i < ids.length; i++) (packed as FieldColumn)[i] = column[ids[i]];
    return packed;
  }

  unpack(packed: FieldColumn, column: FieldColumn): void {
    const { ids, runs } = this;
    if (this.copiesRuns(packed)) {
      for (let i = 1; i < runs.length; i++) {
        (column as Float64Array).set(packed.subarray(runs[i - 1], runs[i]), ids[runs[i - 1]]);
      }
    } else for (let i = 0; i < ids.length; i++) column[ids[i]] = packed[i];
  }

  /** Copies the rows from one world's column to another's. */
  transfer(from: FieldColumn, to: FieldColumn): void {
    const { ids, runs } = this;
    if (this.copiesRuns(from)) {
      for (let i = 1; i < runs.length; i++) {
        const first = ids[runs[i - 1]];
        (to as Float64Array).set(from.subarray(first, ids[runs[i] - 1] + 1), first);
      }
    } else for (let i = 0; i < ids.length; i++) to[ids[i]] = from[ids[i]];
  }

  /** The rows' values in order. For one run of a typed column that is a view, and otherwise a copy into `create(length)`. */
  view<C extends FieldColumn>(column: C, create: (length: number) => C): C {
    const { ids } = this;
    if (this.runs.length > 2 || !ArrayBuffer.isView(column)) return this.pack(column, create(ids.length));
    return (column as FieldColumn as Float64Array).subarray(ids[0], ids[0] + ids.length) as FieldColumn as C;
  }

  /** The same, always as a copy. `spare` is an array of that kind which nobody needs any more. */
  copy<C extends FieldColumn>(column: C, create: (length: number) => C, spare?: C): C {
    if (ArrayBuffer.isView(spare) && spare.length === this.ids.length) return this.pack(column, spare);
    const values = this.view(column, create);
    // Slicing spares the clearing of a new array.
    const isView = ArrayBuffer.isView(values) && this.runs.length <= 2;
    return isView ? ((values as FieldColumn as Float64Array).slice() as FieldColumn as C) : values;
  }

  private copiesRuns(column: FieldColumn): column is Float64Array {
    return ArrayBuffer.isView(column) && this.ids.length >= (this.runs.length - 1) * WORTHWHILE_RUN;
  }
}

/** Those of a resource. */
export const ONLY_ROW = new Rows(new Uint32Array(1));

export function areEqual(a: Uint32Array, b: Uint32Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Visits the ids of one ascending list that another lacks. */
export function forEachMissing(ids: Uint32Array, others: Uint32Array, visit: (id: Entity) => void): void {
  for (let i = 0, j = 0; i < ids.length; i++) {
    while (j < others.length && others[j] < ids[i]) j++;
    if (j === others.length || others[j] !== ids[i]) visit(ids[i] as Entity);
  }
}
