import { parse } from 'opentype.js/dist/opentype.mjs';
import type { Typeface } from '../typeface';

export function openFont(bytes: Uint8Array): Typeface {
  const font = parse(bytes.slice().buffer);
  const em = font.unitsPerEm;
  return {
    ascent: font.ascender / em,
    descent: -font.descender / em,
    lineGap: font.tables.hhea.lineGap / em,
    has: (codePoint) => font.charToGlyphIndex(String.fromCodePoint(codePoint)) > 0,
    shape({ text, from, to }) {
      const ids = [...text.slice(from, to)].map((character) => font.charToGlyphIndex(character) ?? 0);
      return ids.map((id, i) => {
        const kerning = i + 1 < ids.length ? font.getKerningValue(id, ids[i + 1]) : 0;
        const advance = (font.glyphs.get(id).advanceWidth + kerning) / em;
        return { id, cluster: from + i, advance, offsetX: 0, offsetY: 0 };
      });
    },
    outline: (id) =>
      font.glyphs.get(id).path.commands.map(({ type, x1, y1, x2, y2, x, y }) => ({
        type,
        values: [x1, y1, x2, y2, x, y].flatMap((value) => (value === undefined ? [] : value / em)),
      })),
  };
}
