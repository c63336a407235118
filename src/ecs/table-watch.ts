import { partitionPoint } from '../math/search';
import type { Entity } from './entity';
import type { FieldColumn } from './fields';
import { isEqualData } from './plain-data';
import type { ComponentView } from './views';

/** Unlike Infinity, this keeps the loops in integers. */
const BEYOND_IDS = 0x3fffffff;

/** A column with its copy. Floats are compared as 32-bit words, which is quick and tells -0 from 0. */
interface Pair {
  readonly values: FieldColumn;
  readonly copy: FieldColumn;
}

/** Notices changes to some entities' values, even by direct writes to columns, by comparing them with a copy. */
export class TableWatch {
  private readonly pairs: Pair[];
  /** The watched entities, in runs of consecutive ids. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  /** Watches these fields of the table, by default all. */
  constructor(
    readonly table: ComponentView,
    keys = table.keys,
  ) {
    this.pairs = keys.map((key) => {
      const index = table.keys.indexOf(key);
      const values = table.columns[index];
      if (!(values instanceof Float32Array))
        return { values, copy: table.fields[index].createColumn(values.length) };
      const { buffer, byteOffset, length } = values;
      return { values: new Int32Array(buffer, byteOffset, length), copy: new Int32Array(length) };
    });
  }

  /** Watches no entity any more. */
  clear(): void {
    this.starts.length = this.ends.length = 0;
  }

  /** Watches an entity too. It counts as changed if it differs from what was last seen under its id. */
  add(entity: Entity): void {
    const { starts, ends } = this;
    if (ends.length && ends[ends.length - 1] === entity) ends[ends.length - 1]++;
    else {
      starts.push(entity);
      ends.push(entity + 1);
    }
  }

  /**
   * Calls `onChange` for each value that has changed since it was last compared. `from` and `to` narrow this to a range
   * of ids, if the entities were added in ascending order.
   */
  compare(onChange: (entity: Entity) => void, from = 0, to = BEYOND_IDS): void {
    const { starts, ends } = this;
    const firstRun = from && partitionPoint(ends, (end) => end <= from);
    for (const { values, copy } of this.pairs) {
      const nextChange = (
        values instanceof Int32Array ? nextWordChange : nextValueChange
      ) as typeof nextValueChange;
      for (let run = firstRun; run < starts.length && starts[run] < to; run++) {
        const end = Math.min(ends[run], to);
        for (let e = Math.max(starts[run], from); (e = nextChange(values, copy, e, end)) < end; e++) {
          // Nested data may be changed in place.
          copy[e] = typeof values[e] === 'object' ? structuredClone(values[e]) : values[e];
          onChange(e as Entity);
        }
      }
    }
  }
}

/** Kept apart because a loop that meets only one kind of array is several times faster. It takes four at a step. */
function nextWordChange(a: Int32Array, b: Int32Array, e: number, end: number): number {
  while (
    e + 4 <= end &&
    !((a[e] ^ b[e]) | (a[e + 1] ^ b[e + 1]) | (a[e + 2] ^ b[e + 2]) | (a[e + 3] ^ b[e + 3]))
  )
    e += 4;
  while (e < end && a[e] === b[e]) e++;
  return e;
}

function nextValueChange(values: FieldColumn, copy: FieldColumn, e: number, end: number): number {
  while (e < end && (values[e] === copy[e] || isEqualData(values[e], copy[e]))) e++;
  return e;
}
