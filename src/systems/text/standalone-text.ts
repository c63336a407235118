import type { Inputs } from '../../ecs/schema';
import { Table } from '../../ecs/table';
import type { World } from '../core/world';
import type { TextColumns, textSchema } from './schema';
import { Text } from './text';
import { type Supplies, Typesetter } from './typesetter';

/** The fields of a `Text`. */
export type TextOptions = Inputs<typeof textSchema>;

/** Text that belongs to no entity. It is stored as a component's is, so it is checked and rounded the same. */
export class StandaloneText {
  readonly typesetter: Typesetter;
  private readonly table: Table;
  /** Rows by their text, the least recently used first. */
  private readonly rows = new Map<string, number>();

  constructor(
    world: World,
    supplies: Supplies,
    private readonly capacity: number,
  ) {
    this.table = new Table(Text, capacity, world);
    this.typesetter = new Typesetter(world.assets, this.table.named as TextColumns, supplies);
  }

  /** Returns the row, which is the one that last held the same text if that is still known. */
  store(options: TextOptions): number {
    const { rows, table } = this;
    const spans = Array.isArray(options.spans) ? options.spans.map((span) => span?.text) : [];
    const key = [options.size, options.maxWidth, options.text, ...spans].join();
    let row = rows.get(key) ?? rows.size;
    if (row === this.capacity) {
      const [[oldest, freed]] = rows;
      rows.delete(oldest);
      row = freed;
    }
    rows.delete(key);
    rows.set(key, row);
    table.reset(row);
    table.write(row, options);
    return row;
  }
}
