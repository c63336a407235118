import type { Tables } from '../fonts/sfnt';
import { graphemeStarts } from '../layout/graphemes';
import type { FontSettings, Run, ShapedGlyph } from '../typeface';
import { IGNORABLE, MARK, spellingIn } from '../unicode';
import { DEFAULT_FEATURES, OPTIONAL_LIGATURES } from './features';
import { type Apply, GlyphBuffer, MARK_CLASS, type Slot, classify } from './glyph-buffer';
import { type Kerning, oldKerning } from './kern-table';
import { LayoutTable, type Lookup, Reader, unlessBroken } from './layout-table';
import { GPOS_CONTEXT, GPOS_CURSIVE, position } from './position';
import { GSUB_CONTEXT, GSUB_REVERSE, substitute } from './substitute';

/** What shaping needs of a font besides its layout tables. Glyph 0 is none. */
export interface GlyphSet {
  readonly unitsPerEm: number;
  readonly glyphCount: number;
  glyphFor(codePoint: number): number;
  variantFor(codePoint: number, selector: number): number;
  advanceOf(id: number): number;
}

interface Plan {
  readonly substitutions: readonly Lookup[];
  readonly positionings: readonly Lookup[];
  readonly kerning?: Kerning;
}

/**
 * Ligatures, alternates, kerning and marks for scripts that neither join nor reorder, such as Latin, Greek,
 * Cyrillic and Chinese. It gives what HarfBuzz gives for those, at a hundredth of the download.
 */
export class BasicShaper {
  private readonly gsub?: LayoutTable;
  private readonly gpos?: LayoutTable;
  private readonly gdef?: Reader;
  private readonly plans = new Map<string, Plan>();

  constructor(
    private readonly tables: Tables,
    private readonly features: NonNullable<FontSettings['features']>,
    private readonly glyphs: GlyphSet,
  ) {
    const [gsub, gpos, gdef] = ['GSUB', 'GPOS', 'GDEF'].map((tag) => tables.get(tag));
    this.gsub = gsub && new LayoutTable(gsub, GSUB_CONTEXT);
    this.gpos = gpos && new LayoutTable(gpos, GPOS_CONTEXT);
    this.gdef = gdef && new Reader(gdef);
  }

  /** False for the rare font, usually of handwriting, that needs a kind of lookup which is left out here. */
  get isComplete(): boolean {
    const { substitutions, positionings } = this.plan('Latn', true);
    const uses = (lookups: readonly Lookup[], wanted: number): boolean =>
      lookups.some(({ subtables }) => subtables.some(({ type }) => type === wanted));
    return !uses(substitutions, GSUB_REVERSE) && !uses(positionings, GPOS_CURSIVE);
  }

  shape(run: Run): ShapedGlyph[] {
    const { glyphs, gdef } = this;
    const { substitutions, positionings, kerning } = this.plan(run.script, run.ligatures);
    const all = this.slotsFor(run);
    const runAll = (
      slots: Slot[],
      table: LayoutTable | undefined,
      lookups: readonly Lookup[],
      apply: Apply,
    ): void => {
      const buffer = table && new GlyphBuffer(slots, table, gdef, apply);
      for (const lookup of lookups) unlessBroken(() => buffer!.run(lookup));
    };
    runAll(all, this.gsub, substitutions, substitute);

    const slots = all.filter(({ ignorable }) => !ignorable);
    for (const slot of slots) {
      if (slot.id >= glyphs.glyphCount) slot.id = 0;
      slot.advance = glyphs.advanceOf(slot.id);
    }
    runAll(slots, this.gpos, positionings, position);
    const letters = kerning ? slots.filter(({ glyphClass }) => glyphClass !== MARK_CLASS) : [];
    for (let i = 1; i < letters.length; i++)
      letters[i - 1].advance += kerning!(letters[i - 1].id, letters[i].id);
    this.placeMarks(slots);

    const em = glyphs.unitsPerEm;
    const shaped = slots.map(({ id, cluster, advance, offsetX, offsetY }) => ({
      id,
      cluster,
      advance: advance / em,
      offsetX: offsetX / em,
      offsetY: offsetY / em,
    }));
    return run.rightToLeft ? reverse(shaped) : shaped;
  }

  private plan(script: string, ligatures: boolean): Plan {
    const key = `${script} ${ligatures}`;
    if (!this.plans.has(key)) {
      const defaults = DEFAULT_FEATURES.filter((tag) => ligatures || !OPTIONAL_LIGATURES.includes(tag));
      const on = [...defaults, ...Object.keys(this.features)].filter((tag) => this.features[tag] !== false);
      const lookups = (table: LayoutTable | undefined, tags: string[]): Lookup[] =>
        unlessBroken(() => table?.plan(script, tags)) ?? [];
      this.plans.set(key, {
        substitutions: lookups(this.gsub, on),
        positionings: lookups(this.gpos, on),
        kerning: on.includes('kern') ? oldKerning(this.tables, script) : undefined,
      });
    }
    return this.plans.get(key)!;
  }

  private slotsFor({ text, from, to }: Run): Slot[] {
    const { glyphs } = this;
    const slots: Slot[] = [];
    const has = (codePoint: number): boolean => glyphs.glyphFor(codePoint) > 0;
    const starts = graphemeStarts(text.slice(from, to));
    for (let i = 1; i < starts.length; i++) {
      const cluster = from + starts[i - 1];
      const grapheme = text.slice(cluster, from + starts[i]);
      let previous = 0;
      for (const character of spellingIn(grapheme, has) ?? grapheme) {
        const codePoint = character.codePointAt(0)!;
        const variant = previous && glyphs.variantFor(previous, codePoint);
        previous = codePoint;
        if (variant) slots.pop();
        const id = variant || glyphs.glyphFor(codePoint);
        const glyphClass =
          unlessBroken(() => classify(this.gdef, id)) ?? (MARK.test(character) ? MARK_CLASS : 1);
        const ignorable = !variant && IGNORABLE.test(character) ? codePoint : 0;
        slots.push({
          id,
          cluster,
          glyphClass,
          ignorable,
          component: 0,
          advance: 0,
          offsetX: 0,
          offsetY: 0,
          base: -1,
        });
      }
    }
    return slots;
  }

  /** Marks take no room, and their offsets come to count from the pen instead of from their base. */
  private placeMarks(slots: readonly Slot[]): void {
    slots.forEach((slot, index) => {
      if (slot.glyphClass === MARK_CLASS) {
        if (!this.gpos) slot.offsetX -= slot.advance;
        slot.advance = 0;
      }
      if (slot.base < 0) return;
      slot.offsetX += slots[slot.base].offsetX;
      slot.offsetY += slots[slot.base].offsetY;
      for (let i = slot.base; i < index; i++) slot.offsetX -= slots[i].advance;
    });
  }
}

/** Turns the order of clusters round, but not that of the glyphs within one. */
function reverse(glyphs: ShapedGlyph[]): ShapedGlyph[] {
  return glyphs.sort((a, b) => b.cluster - a.cluster);
}
