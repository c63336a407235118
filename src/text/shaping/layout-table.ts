import { type Tables, tagAt } from '../fonts/sfnt';

/** The numbers that may be read to find a script's lookups. Real fonts take a few thousand. */
const PLAN_READS = 200_000;

export interface Subtable {
  readonly type: number;
  readonly at: number;
}

/** The first of its subtables that applies at a glyph is the only one that does. */
export type Lookup = readonly Subtable[];

/** Reads the structures that OpenType's layout tables share, in place. Offsets count from the table's start. */
export class Reader {
  private readsLeft = 0;

  constructor(readonly view: DataView) {}

  /**
   * Runs `read`, and gives up on it if the table points outside itself, or takes more than so many reads: lists may
   * overlap, so a few kilobytes could stand for billions of entries. That costs the table's effect, and not the text.
   */
  within<T>(reads: number, read: () => T): T | undefined {
    this.readsLeft = reads;
    try {
      return read();
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  u16(at: number): number {
    if (--this.readsLeft < 0) throw new RangeError('The table is too intricate.');
    return this.view.getUint16(at);
  }

  i16(at: number): number {
    return this.view.getInt16(at);
  }

  /** Where the offset at `field` of a structure leads; 0 for none. */
  follow(structure: number, field: number): number {
    const offset = this.u16(structure + field);
    return offset && structure + offset;
  }

  /** A count and that many numbers. */
  list(at: number): number[] {
    return Array.from({ length: this.u16(at) }, (_, i) => this.u16(at + 2 + 2 * i));
  }

  /** Among records that ascend by their first number, the last that does not start past `key`; or 0. */
  search(first: number, count: number, stride: number, key: number): number {
    let low = 0;
    for (let high = count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.u16(first + middle * stride) <= key) low = middle + 1;
      else high = middle;
    }
    return low && first + (low - 1) * stride;
  }

  /** The glyph's index in a coverage table, or -1. */
  protected covered(table: number, glyph: number): number {
    const isList = this.u16(table) === 1;
    const at = table && this.search(table + 4, this.u16(table + 2), isList ? 2 : 6, glyph);
    if (!at || glyph > this.u16(isList ? at : at + 2)) return -1;
    return isList ? (at - table - 4) / 2 : this.u16(at + 4) + glyph - this.u16(at);
  }

  classOf(table: number, glyph: number): number {
    if (!table) return 0;
    if (this.u16(table) === 1) {
      const index = glyph - this.u16(table + 2);
      return index >= 0 && index < this.u16(table + 4) ? this.u16(table + 6 + 2 * index) : 0;
    }
    const at = this.search(table + 4, this.u16(table + 2), 6, glyph);
    return at && glyph <= this.u16(at + 2) ? this.u16(at + 4) : 0;
  }
}

/** A GSUB or GPOS table. */
export class LayoutTable extends Reader {
  private constructor(
    view: DataView,
    /** The type of lookup that only points to a subtable of another type. */
    private readonly extensionType: number,
  ) {
    super(view);
  }

  static of(tables: Tables, tag: 'GSUB' | 'GPOS'): LayoutTable {
    return new LayoutTable(tables.get(tag) ?? new DataView(new ArrayBuffer(0)), tag === 'GSUB' ? 7 : 9);
  }

  /** The lookups of a script's default language for these features, in the order of the lookup list. */
  plan(script: string, features: readonly string[]): Lookup[] {
    const read = (): Lookup[] =>
      [...new Set(this.lookupIndices(script, features))].sort((a, b) => a - b).map((i) => this.lookup(i));
    return this.within(PLAN_READS, read) ?? [];
  }

  /** The glyph's index among those that a subtable is for, or -1. */
  indexIn({ at }: Subtable, glyph: number): number {
    return this.covered(this.follow(at, 2), glyph);
  }

  private lookupIndices(script: string, features: readonly string[]): number[] {
    const scripts = this.follow(0, 4);
    const featureList = this.follow(0, 6);
    const tags = Array.from({ length: scripts && this.u16(scripts) }, (_, i) =>
      tagAt(this.view, scripts + 2 + 6 * i),
    );
    const chosen = [script.toLowerCase(), 'DFLT', 'dflt', 'latn']
      .map((tag) => tags.indexOf(tag))
      .find((i) => i >= 0);
    const language = chosen === undefined ? 0 : this.follow(this.follow(scripts, 6 + 6 * chosen), 0);
    if (!language) return [];

    const wanted = this.list(language + 4).filter((i) =>
      features.includes(tagAt(this.view, featureList + 2 + 6 * i)),
    );
    const required = this.u16(language + 2);
    return (required === 0xffff ? wanted : [required, ...wanted]).flatMap((i) =>
      this.list(this.follow(featureList, 6 + 6 * i) + 2),
    );
  }

  private lookup(index: number): Lookup {
    const lookups = this.follow(0, 8);
    if (index >= this.u16(lookups)) return [];
    const at = this.follow(lookups, 2 + 2 * index);
    const type = this.u16(at);
    return this.list(at + 4).map((offset) =>
      type === this.extensionType
        ? { type: this.u16(at + offset + 2), at: at + offset + this.view.getUint32(at + offset + 4) }
        : { type, at: at + offset },
    );
  }
}
