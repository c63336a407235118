import type { LayoutTable, Lookup, Reader, Subtable } from './layout-table';

export const MARK_CLASS = 3;
/** How many glyphs a match may pass over, which keeps a flood of marks from taking quadratic time. */
const MAX_SKIP = 32;
const MAX_NESTING = 8;
/** The work of trying one subtable, rule or glyph, where applying a lookup is 1. */
export const TRIAL = 1 / 64;
const NON_JOINER = 0x200c;

/** A glyph while it is shaped. Lengths are in font units. */
export interface Slot {
  id: number;
  cluster: number;
  /** 1 a base, 2 a ligature, 3 a mark. */
  glyphClass: number;
  /** The code point, if it shows nothing. */
  ignorable: number;
  /** For a mark within a ligature, the number from 1 of the letter that it followed. */
  component: number;
  advance: number;
  offsetX: number;
  offsetY: number;
  /** The index of the glyph that a mark's offsets count from, or -1. */
  base: number;
}

/** Applies a subtable at a glyph that it covers. Returns the index to go on from, or -1 if it did not apply. */
export type Apply = (buffer: GlyphBuffer, subtable: Subtable, index: number, lookup: Lookup) => number;

/** Glyphs on their way through one layout table. */
export class GlyphBuffer {
  /** A font's lookups can call each other, and multiply glyphs, without end. */
  private fuel: number;
  private depth = 0;

  constructor(
    readonly slots: Slot[],
    readonly table: LayoutTable,
    private readonly gdef: Reader | undefined,
    private readonly apply: Apply,
  ) {
    this.fuel = 1000 + 100 * slots.length;
  }

  run(lookup: Lookup): void {
    for (let index = 0; index < this.slots.length;) {
      const next = this.applyAt(lookup, index, true);
      index = next < 0 ? index + 1 : next;
    }
  }

  /** Counts work against the limit; false once that is spent. */
  spend(amount: number): boolean {
    return (this.fuel -= amount) > 0;
  }

  applyAt(lookup: Lookup, index: number, mindFlags = false): number {
    const { table } = this;
    const slot = this.slots[index];
    if (!slot || this.depth > MAX_NESTING) return -1;
    const subtables = (lookup.starting[slot.id] ??= lookup.subtables.filter(
      (subtable) => table.covered(table.firstCoverage(subtable), slot.id) >= 0,
    ));
    if (!subtables.length || (mindFlags && this.passesOver(slot, lookup)) || !this.spend(1)) return -1;
    let next = -1;
    this.depth++;
    for (let i = 0; next < 0 && i < subtables.length && this.spend(TRIAL); i++)
      next = this.apply(this, subtables[i], index, lookup);
    this.depth--;
    return next;
  }

  /** The index of the next glyph in that direction that the lookup sees, if it passes the test; or -1. */
  step(
    index: number,
    direction: number,
    lookup: Lookup,
    test: (id: number) => boolean = () => true,
    isContext = false,
  ): number {
    for (let skipped = 0; skipped < MAX_SKIP && this.spend(TRIAL); skipped++) {
      const slot = this.slots[(index += direction)];
      if (!slot) break;
      if (this.passesOver(slot, lookup)) continue;
      if (test(slot.id)) return index;
      if (!slot.ignorable || (slot.ignorable === NON_JOINER && !isContext)) break;
    }
    return -1;
  }

  /**
   * The indices of `count` glyphs that follow each other from beside `index` and pass the test.
   * A non-joiner ends a match, unless that is only of context.
   */
  match(
    index: number,
    direction: number,
    count: number,
    lookup: Lookup,
    test: (id: number, position: number) => boolean,
    isContext = false,
  ): number[] | undefined {
    const found: number[] = [];
    while (found.length < count) {
      index = this.step(index, direction, lookup, (id) => test(id, found.length), isContext);
      if (index < 0) return undefined;
      found.push(index);
    }
    return found;
  }

  replace(slot: Slot, id: number): Slot {
    slot.id = id;
    slot.ignorable = 0;
    slot.glyphClass = classify(this.gdef, id) ?? slot.glyphClass;
    return slot;
  }

  private passesOver({ id, glyphClass }: Slot, { flags, markSet }: Lookup): boolean {
    const { gdef } = this;
    if (flags & 14 & (1 << glyphClass)) return true;
    if (glyphClass !== MARK_CLASS || !gdef) return false;
    if (markSet < 0) return flags > 255 && gdef.classOf(gdef.u16(10), id) !== flags >> 8;
    const sets = gdef.u16(12);
    return gdef.covered(sets + gdef.view.getUint32(sets + 4 + 4 * markSet), id) < 0;
  }
}

/** Undefined for a font that does not class its glyphs. */
export function classify(gdef: Reader | undefined, id: number): number | undefined {
  return gdef?.u16(4) ? gdef.classOf(gdef.u16(4), id) : undefined;
}
