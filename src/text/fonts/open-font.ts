import { bitmap, findPixelSize } from '../field/bitmap';
import { FINE_RESOLUTION, distanceField } from '../field/distance-field';
import { importOnce, loadPart } from '../load-part';
import type { FontProgram, FontSettings, GlyphId, LineMetrics, PathCommand, Typeface } from '../typeface';
import { needsFullShaper } from '../unicode';
import { DAMAGED, type Tables, readTables } from './sfnt';
import { chooseAxes } from './variations';

/** opentype.js would hold the worker for most of a second over a font of all Chinese; HarfBuzz parses nothing. */
const MAX_BASIC_GLYPHS = 6000;
/** The least length of each table that every font needs. */
const REQUIRED = { head: 54, hhea: 36, maxp: 6, hmtx: 4, cmap: 4 };

/** harfbuzzjs has a top-level `await`. */
const importFullProgram = /* @__PURE__ */ importOnce(() => import('./full-program'));

/** What it throws goes on from "Could not load the font …: ". */
export async function openFont(bytes: Uint8Array, settings: FontSettings = {}): Promise<Typeface> {
  const tables = await readTables(bytes, settings.index);
  const isWhole = Object.entries(REQUIRED).every(
    ([tag, length]) => (tables.get(tag)?.byteLength ?? 0) >= length,
  );
  if (!isWhole || !tables.get('head')!.getUint16(18)) throw new Error(DAMAGED);
  if (!['glyf', 'CFF ', 'CFF2'].some((tag) => tables.has(tag))) {
    throw new Error('it has only bitmaps. Give a font with outlines; colour emoji need no font file.');
  }
  const program = await chooseProgram(tables, settings);
  if (!program.codePoints.length)
    throw new Error('it maps no Unicode character to a glyph. Export it with Unicode encoding.');

  const pixelSize = settings.pixelSize ?? findPixelSize(sampleOutlines(program));
  const outlineOf = (glyph: GlyphId): PathCommand[] => program.outline(glyph as number);
  return {
    ...program,
    ...lineMetrics(tables),
    hasPictures: ['COLR', 'CBDT', 'sbix', 'SVG '].some((tag) => tables.has(tag)),

    draw: (glyph) => (pixelSize ? bitmap(outlineOf(glyph), pixelSize) : distanceField(outlineOf(glyph))),
    fine: pixelSize ? undefined : { draw: (glyph) => distanceField(outlineOf(glyph), FINE_RESOLUTION) },
  };
}

async function chooseProgram(tables: Tables, settings: FontSettings): Promise<FontProgram> {
  const { shaper = 'auto', weight, variations, features = {}, language } = settings;
  const isVariable = tables.has('fvar');
  if (!isVariable && (weight !== undefined || variations)) {
    throw new Error(
      'it is not a variable font. Leave out `weight` and `variations`, and load the file of that style.',
    );
  }
  const axes = isVariable ? chooseAxes(tables, settings) : undefined;
  const loadFullShaper = async (): Promise<FontProgram> => {
    const hint = " With Vite 7's dev server, add 'harfbuzzjs' to optimizeDeps.exclude.";
    const { openFull } = await loadPart('the HarfBuzz shaper', importFullProgram(), hint);
    return openFull(tables, settings, axes);
  };
  const isSmall = tables.get('maxp')!.getUint16(4) <= MAX_BASIC_GLYPHS;
  if (!isVariable && (shaper === 'basic' || (shaper === 'auto' && isSmall && !language))) {
    const { openBasic } = await loadPart('the reader of fonts', import('./basic-program'));
    try {
      const { program, isEnough } = openBasic(tables, features);
      if (shaper === 'basic' || (isEnough && !program.codePoints.some(needsFullShaper)))
        return { ...program, loadFullShaper };
    } catch (cause) {
      // HarfBuzz reads rarer kinds of table, and passes over broken ones.
      if (shaper === 'basic')
        throw new Error('the basic shaper cannot read it. Leave out `shaper`.', { cause });
    }
  }
  return loadFullShaper();
}

/** As browsers choose them: the typographic metrics where the font asks for that, or has no others. */
function lineMetrics(tables: Tables): LineMetrics {
  const em = tables.get('head')!.getUint16(18);
  const hhea = tables.get('hhea')!;
  const os2 = tables.get('OS/2');
  const typographic = os2 && os2.byteLength >= 74 && (os2.getUint16(62) & 128 || !hhea.getUint32(4));
  const [ascent, descent, lineGap] = [0, 2, 4].map(
    (at) => (typographic ? os2.getInt16(68 + at) : hhea.getInt16(4 + at)) / em,
  );
  if (ascent <= 0) return { ascent: 0.8, descent: 0.2, lineGap: 0.2 };
  return { ascent, descent: Math.abs(descent), lineGap: Math.max(lineGap, 0) };
}

/** Characters that have curves or slants in any font but a pixel font. */
function sampleOutlines(program: FontProgram): PathCommand[][] {
  const text = [...'aesRSW0258'].filter((character) => program.has(character.charCodeAt(0))).join('');
  const glyphs = program.shape({
    text,
    from: 0,
    to: text.length,
    script: '',
    rightToLeft: false,
    ligatures: false,
  });
  try {
    return glyphs.map(({ id }) => program.outline(id as number));
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}
