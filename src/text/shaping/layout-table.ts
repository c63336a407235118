import { tagAt } from '../fonts/sfnt';

/** Of a table's lookups and their subtables together, and of the lookups that its features list. */
const MAX_ENTRIES = 50_000;

export interface Subtable {
  readonly type: number;
  readonly at: number;
}

export interface Lookup {
  readonly flags: number;
  readonly markSet: number;
  readonly subtables: readonly Subtable[];
  /** For each glyph met so far, the subtables that can start at it. */
  readonly starting: (readonly Subtable[] | undefined)[];
}

/** Reads the structures that OpenType's layout tables share, in place. Offsets count from the table's start. */
export class Reader {
  constructor(readonly view: DataView) {}

  u16(at: number): number {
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
  covered(table: number, glyph: number): number {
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
  private readonly lookups: Lookup[] = [];

  /** `contextType` is the lookup type of plain contexts. The next is for chained ones, and then extensions. */
  constructor(
    view: DataView,
    readonly contextType: number,
  ) {
    super(view);
  }

  /** The lookups of a script's default language for these features, in the order of the lookup list. */
  plan(script: string, features: readonly string[]): Lookup[] {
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
    const lists = (required === 0xffff ? wanted : [required, ...wanted]).map(
      (i) => this.follow(featureList, 6 + 6 * i) + 2,
    );
    const lookupList = this.follow(0, 8);
    this.refuseHuge(lists);
    this.refuseHuge(this.list(lookupList).map((offset) => lookupList + offset + 4));
    const indices = lists.flatMap((at) => this.list(at));
    return [...new Set(indices)].sort((a, b) => a - b).map((index) => this.lookup(index));
  }

  lookup(index: number): Lookup {
    if (index >= this.u16(this.follow(0, 8))) throw new RangeError('There is no such lookup.');
    return (this.lookups[index] ??= this.readLookup(this.follow(this.follow(0, 8), 2 + 2 * index)));
  }

  /** The coverage table of the glyphs at which a subtable can start. */
  firstCoverage({ type, at }: Subtable): number {
    if (this.u16(at) === 3 && type === this.contextType) return this.follow(at, 6);
    if (this.u16(at) === 3 && type === this.contextType + 1) return this.follow(at, 6 + 2 * this.u16(at + 2));
    return this.follow(at, 2);
  }

  /** Lists may overlap, so a few kilobytes of them could stand for billions of entries. */
  private refuseHuge(lists: readonly number[]): void {
    const count = (at: number): number => 1 + (unlessBroken(() => this.u16(at)) ?? 0);
    if (lists.reduce((sum, at) => sum + count(at), 0) > MAX_ENTRIES)
      throw new RangeError('It has too many lookups.');
  }

  private readLookup(at: number): Lookup {
    const type = this.u16(at);
    const flags = this.u16(at + 2);
    const subtables = this.list(at + 4).map((offset) =>
      type === this.contextType + 2
        ? { type: this.u16(at + offset + 2), at: at + offset + this.view.getUint32(at + offset + 4) }
        : { type, at: at + offset },
    );
    return {
      flags,
      subtables,
      markSet: flags & 16 ? this.u16(at + 6 + 2 * subtables.length) : -1,
      starting: [],
    };
  }
}

/** A table that points outside itself costs its own effect, and not the text. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
