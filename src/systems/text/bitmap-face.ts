import type { BitmapFontData } from '../../assets/bitmap-fonts/read-bitmap-font';
import { graphemeStarts } from '../../text/layout/graphemes';
import type { BakedGlyph, GlyphId, Run, ShapedGlyph, Typeface } from '../../text/typeface';
import { IGNORABLE, spellingIn } from '../../text/unicode';
import { nothing } from '../../text/fonts/stand-ins';

/** A typeface whose glyphs are pictures on pages. A glyph's id is its code point plus one, since 0 means none. */
export function bitmapFace(
  { size, lineHeight, base, chars, kerning }: BitmapFontData,
  isCrisp: boolean,
): Typeface {
  const has = (codePoint: number): boolean => chars.has(codePoint);
  const baked = new Map<GlyphId, BakedGlyph>();
  for (const [codePoint, { texture, x, y, width, height, offsetX, offsetY }] of chars) {
    if (!width || !height) continue;
    const kind = isCrisp ? 'crisp' : 'smooth';
    const bottom = base - offsetY - height;
    baked.set(codePoint + 1, {
      texture,
      x,
      y,
      image: { kind, width, height, left: offsetX, bottom, resolution: size, margin: 0 },
    });
  }

  function shape({ text, from, to, rightToLeft }: Run): ShapedGlyph[] {
    const starts = graphemeStarts(text.slice(from, to));
    const graphemes = starts.slice(1).map((end, i) => {
      const cluster = from + starts[i];
      const written = text.slice(cluster, from + end);
      const characters = [...(spellingIn(written, has) ?? written)].filter(
        (character) => !IGNORABLE.test(character),
      );
      return characters.map((character) => ({ codePoint: character.codePointAt(0)!, cluster }));
    });
    return (rightToLeft ? graphemes.reverse() : graphemes).flat().map(({ codePoint, cluster }, i, all) => {
      const advance =
        (chars.get(codePoint)?.advance ?? 0) + (kerning.get(codePoint)?.get(all[i + 1]?.codePoint) ?? 0);
      return {
        id: has(codePoint) ? codePoint + 1 : 0,
        cluster,
        advance: advance / size,
        offsetX: 0,
        offsetY: 0,
      };
    });
  }

  return {
    ascent: base / size,
    descent: (lineHeight - base) / size,
    lineGap: 0,
    codePoints: Uint32Array.from(chars.keys()).sort(),
    hasPictures: false,
    has,
    shape,
    baked,
    outline: () => [],
    draw: nothing.draw,
  };
}
