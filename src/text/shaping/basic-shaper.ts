import type { Tables } from '../fonts/sfnt';
import { graphemeStarts } from '../layout/graphemes';
import type { FontSettings, Run, ShapedGlyph } from '../typeface';
import { IGNORABLE, MARK, spellingIn } from '../unicode';
import { DEFAULT_FEATURES, OPTIONAL_LIGATURES } from './features';
import { type Kerning, oldKerning } from './kern-table';
import { LayoutTable, type Lookup } from './layout-table';
import type { Apply, Letter } from './letter';
import { POSITIONINGS, position } from './position';
import { SUBSTITUTIONS, substitute } from './substitute';

/** The numbers that a table may have read for each letter. A font of icons, named by ligatures, takes 2,000. */
const LETTER_READS = 10_000;
const CURSIVE_ATTACHMENT = 3;
const NON_JOINER = '\u200c';

/** What shaping needs of a font besides its layout tables. Glyph 0 is none. */
export interface GlyphSet {
  readonly unitsPerEm: number;
  readonly glyphCount: number;
  glyphFor(codePoint: number): number;
  advanceOf(id: number): number;
}

interface Plan {
  readonly substitutions: readonly Lookup[];
  readonly positionings: readonly Lookup[];
  readonly kerning?: Kerning;
}

/**
 * Ligatures, other forms of single letters, and the kerning of pairs. Combining marks take no room, and
 * `placeMarks` has HarfBuzz put them on their letters.
 */
export class BasicShaper {
  private readonly gsub: LayoutTable;
  private readonly gpos: LayoutTable;
  private readonly plans = new Map<string, Plan>();

  constructor(
    private readonly tables: Tables,
    private readonly features: NonNullable<FontSettings['features']>,
    private readonly glyphs: GlyphSet,
  ) {
    this.gsub = LayoutTable.of(tables, 'GSUB');
    this.gpos = LayoutTable.of(tables, 'GPOS');
  }

  /** False for a font whose letters depend on their neighbours, as in handwriting. */
  get isEnough(): boolean {
    // The contexts of `ccmp` are for marks.
    const features = this.featuresOn(true).filter((tag) => tag !== 'ccmp');
    const typesIn = (table: LayoutTable): number[] =>
      table.plan('Latn', features).flatMap((lookup) => lookup.map(({ type }) => type));
    return (
      typesIn(this.gsub).every((type) => SUBSTITUTIONS.includes(type)) &&
      !typesIn(this.gpos).includes(CURSIVE_ATTACHMENT)
    );
  }

  shape(run: Run): ShapedGlyph[] {
    const { glyphs } = this;
    const { substitutions, positionings, kerning } = this.plan(run.script, run.ligatures);
    const letters = this.lettersOf(run);
    applyAll(this.gsub, substitutions, substitute, letters);
    for (const letter of letters) {
      if (letter.id >= glyphs.glyphCount) letter.id = 0;
      letter.advance = glyphs.advanceOf(letter.id);
    }
    applyAll(this.gpos, positionings, position, letters);
    for (let i = 1; kerning && i < letters.length; i++)
      letters[i - 1].advance += kerning(letters[i - 1].id, letters[i].id);

    const em = glyphs.unitsPerEm;
    const shaped: ShapedGlyph[] = [];
    for (const { id, cluster, marks, advance, offsetX, offsetY } of letters) {
      shaped.push({ id, cluster, advance: advance / em, offsetX: offsetX / em, offsetY: offsetY / em });
      for (const mark of marks) shaped.push({ id: mark, cluster, advance: 0, offsetX: 0, offsetY: 0 });
    }
    // The glyphs within a cluster keep their order.
    return run.rightToLeft ? shaped.sort((a, b) => b.cluster - a.cluster) : shaped;
  }

  private featuresOn(ligatures: boolean): string[] {
    const defaults = DEFAULT_FEATURES.filter((tag) => ligatures || !OPTIONAL_LIGATURES.includes(tag));
    return [...defaults, ...Object.keys(this.features)].filter((tag) => this.features[tag] !== false);
  }

  private plan(script: string, ligatures: boolean): Plan {
    const key = `${script} ${ligatures}`;
    if (!this.plans.has(key)) {
      const on = this.featuresOn(ligatures);
      const lookups = (table: LayoutTable, types: number[]): Lookup[] =>
        table.plan(script, on).filter((lookup) => lookup.length && types.includes(lookup[0].type));
      this.plans.set(key, {
        substitutions: lookups(this.gsub, SUBSTITUTIONS),
        positionings: lookups(this.gpos, POSITIONINGS),
        kerning: on.includes('kern') ? oldKerning(this.tables, script) : undefined,
      });
    }
    return this.plans.get(key)!;
  }

  private lettersOf({ text, from, to }: Run): Letter[] {
    const { glyphs } = this;
    const letters: Letter[] = [];
    const has = (codePoint: number): boolean => glyphs.glyphFor(codePoint) > 0;
    const starts = graphemeStarts(text.slice(from, to));
    for (let i = 1; i < starts.length; i++) {
      const cluster = from + starts[i - 1];
      const grapheme = text.slice(cluster, from + starts[i]);
      for (const character of spellingIn(grapheme, has) ?? grapheme) {
        const id = glyphs.glyphFor(character.codePointAt(0)!);
        const last = letters.at(-1);
        if (last && character === NON_JOINER) last.endsLigature = true;
        if (IGNORABLE.test(character)) continue;
        if (id && last?.cluster === cluster && MARK.test(character)) last.marks.push(id);
        else
          letters.push({ id, cluster, marks: [], endsLigature: false, advance: 0, offsetX: 0, offsetY: 0 });
      }
    }
    return letters;
  }
}

function applyAll(table: LayoutTable, lookups: readonly Lookup[], apply: Apply, letters: Letter[]): void {
  table.within(LETTER_READS * letters.length, () => {
    for (const lookup of lookups) {
      for (let index = 0; index < letters.length;) {
        let step = 0;
        for (let i = 0; !step && i < lookup.length; i++) step = apply(table, lookup[i], letters, index);
        index += step || 1;
      }
    }
  });
}
