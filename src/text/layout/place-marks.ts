import { groupBy } from '../../math/group-by';
import type { GlyphSource, Shaper } from '../typeface';
import { scriptOf } from '../unicode';
import { graphemeStarts } from './graphemes';
import { MAX_GRAPHEME, type Piece, type PlacedGlyph } from './paragraph';

/**
 * Shapes each letter that the basic shaper left with combining marks again, in its place. Nothing else moves, so a
 * text measures the same without HarfBuzz. `shaperOf` gives a font's full shaper, if that is at hand.
 */
export function placeMarks(
  glyphs: readonly PlacedGlyph[],
  pieces: readonly Piece[],
  shaperOf: (source: GlyphSource) => Shaper | undefined,
): readonly PlacedGlyph[] {
  const hasMarks = (glyph: PlacedGlyph, i: number): boolean =>
    !!glyph.source.loadFullShaper && glyph.cluster === glyphs[i + 1]?.cluster;
  if (!glyphs.some(hasMarks)) return glyphs;
  const text = pieces.map((piece) => piece.text).join('');
  return [...groupBy(glyphs, ({ cluster }) => cluster)].flatMap(([from, cluster]) => {
    const [letter] = cluster;
    const isWhole = cluster.length > 1 && cluster.every(({ source }) => source === letter.source);
    if (!isWhole || !letter.source.loadFullShaper) return cluster;
    const shaper = shaperOf(letter.source);
    // Left as they are, the marks of many fonts would sit on the next letter.
    if (!shaper) return letter;
    const to = from + graphemeStarts(text.slice(from, from + MAX_GRAPHEME))[1];
    const script = scriptOf(text.codePointAt(from)!);
    const { size } = pieces[letter.piece];
    let pen = letter.x;
    return shaper.shape({ text, from, to, script, rightToLeft: false, ligatures: true }).map((glyph) => {
      const x = pen + glyph.offsetX * size;
      pen += glyph.advance * size;
      return { ...letter, id: glyph.id, x, y: letter.y + glyph.offsetY * size };
    });
  });
}
