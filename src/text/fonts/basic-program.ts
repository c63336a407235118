import { parse } from 'opentype.js/dist/opentype.mjs';
import { BasicShaper } from '../shaping/basic-shaper';
import type { FontProgram, FontSettings, PathCommand } from '../typeface';
import { type Tables, writeTables } from './sfnt';

/** opentype.js lists every character one by one, and a few bytes can claim billions. */
const MAX_CHARACTERS = 100_000;
/** It gets no layout tables: it throws on lookups that it does not know, and places no marks. */
const PARSED = /cmap|head|hhea|hmtx|maxp|name|post|loca|glyf|CFF /;

/** A font through opentype.js and the basic shaper. `isEnough` tells whether that does all the font asks. */
export function openBasic(
  tables: Tables,
  features: NonNullable<FontSettings['features']>,
): { program: FontProgram; isEnough: boolean } {
  if (countRanges(tables.get('cmap')!) > MAX_CHARACTERS) throw new Error('It has too many characters.');
  const font = parse(writeTables(tables, (tag) => PARSED.test(tag)).buffer, { lowMemory: true });
  const em = font.unitsPerEm;
  const { glyphIndexMap, varSelectorList } = font.tables.cmap;
  const glyphCount = tables.get('maxp')!.getUint16(4);
  const known = (id = 0): number => (id < glyphCount ? id : 0);

  const outlineOf = (id: number): PathCommand[] => {
    const { path, xMin } = font.glyphs.get(id);
    // Rasterisers put a TrueType outline where its bearing says, should its own box disagree.
    const shift = xMin === undefined ? 0 : metricsOf(tables, id)[1] - xMin;
    return path.commands.map(({ type, x1, y1, x2, y2, x, y }) => ({
      type,
      values: [x1, y1, x2, y2, x, y].flatMap((value, i) =>
        value === undefined ? [] : value + (i % 2 ? 0 : shift),
      ),
    }));
  };

  const shaper = new BasicShaper(tables, features, {
    unitsPerEm: em,
    glyphCount,
    glyphFor: (codePoint) => known(glyphIndexMap[codePoint]),
    advanceOf(id) {
      try {
        return metricsOf(tables, id)[0];
      } catch {
        // A damaged glyph is drawn as a box.
        return em / 2;
      }
    },
  });
  const has = (codePoint: number): boolean => known(glyphIndexMap[codePoint]) > 0;
  const program: FontProgram = {
    codePoints: Uint32Array.from(Object.keys(glyphIndexMap), Number).filter(has),
    has,
    shape: (run) => shaper.shape(run),
    outline: (id) =>
      outlineOf(id).map(({ type, values }) => {
        // A damaged CFF glyph may take more numbers than it has given.
        if (!values.every(Number.isFinite)) throw new Error(`Glyph ${id} is damaged.`);
        return { type, values: values.map((value) => value / em) };
      }),
  };
  return { program, isEnough: shaper.isEnough && !varSelectorList };
}

/** The advance and the left bearing. opentype.js loses the bearings of glyphs that share the last advance. */
function metricsOf(tables: Tables, id: number): [number, number] {
  const hmtx = tables.get('hmtx')!;
  const pairs = tables.get('hhea')!.getUint16(34);
  const bearing = id < pairs ? 4 * id + 2 : 2 * (pairs + id);
  return [
    hmtx.getUint16(4 * Math.min(id, pairs - 1)),
    bearing < hmtx.byteLength - 1 ? hmtx.getInt16(bearing) : 0,
  ];
}

/** The characters in the character maps that go by 32-bit ranges. */
function countRanges(cmap: DataView): number {
  let count = 0;
  for (let i = 0; i < cmap.getUint16(2); i++) {
    const map = cmap.getUint32(8 + 8 * i);
    const groups = [12, 13].includes(cmap.getUint16(map)) ? cmap.getUint32(map + 12) : 0;
    for (let group = 0, at = map + 16; group < groups && count <= MAX_CHARACTERS; group++, at += 12) {
      count += Math.abs(cmap.getUint32(at + 4) - cmap.getUint32(at)) + 1;
    }
  }
  return count;
}
