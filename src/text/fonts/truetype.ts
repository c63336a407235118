import type { Font, Glyph } from 'opentype.js/dist/opentype.mjs';
import { type RawGlyph, buildPath, parseCmapTable, parseGlyph, parseLocaTable } from 'opentype.js/parts';
import type { Tables } from './sfnt';

/** A font with TrueType outlines, through only the parts of opentype.js that read those. */
export function readTrueType(tables: Tables): Font {
  const head = tables.get('head')!;
  const glyphCount = tables.get('maxp')!.getUint16(4);
  const offsets = parseLocaTable(tables.get('loca')!, 0, glyphCount, !head.getInt16(50));
  const read: (Glyph & RawGlyph)[] = [];

  function readGlyph(index: number): Glyph & RawGlyph {
    if (index >= glyphCount) throw new RangeError(`The font has no glyph ${index}.`);
    // opentype.js asks a part of a glyph for its path only to have its points read, which they are by then.
    const glyph: RawGlyph = { index, getPath() {} };
    if (offsets[index] !== offsets[index + 1]) parseGlyph(glyph, tables.get('glyf')!, offsets[index]);
    return Object.assign(glyph, { path: buildPath(glyphs, glyph), xMin: glyph._xMin });
  }
  const glyphs = { get: (id: number) => (read[id] ??= readGlyph(id)) };
  return { unitsPerEm: head.getUint16(18), tables: { cmap: parseCmapTable(tables.get('cmap')!, 0) }, glyphs };
}
