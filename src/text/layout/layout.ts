import type { ShapedGlyph, Typeface } from '../typeface';

export interface LayoutStyle {
  readonly size: number;
  /** From 0 (left) to 1 (right). */
  readonly align: number;
  readonly letterSpacing: number;
  readonly lineHeight: number;
  readonly maxWidth: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Each glyph's origin, from the top left corner with y up. */
  readonly glyphs: readonly { readonly id: number; readonly x: number; readonly y: number }[];
}

export function layOut(text: string, face: Typeface, style: LayoutStyle): Layout {
  const { size, align, letterSpacing, lineHeight, maxWidth } = style;
  const shape = (line: string): ShapedGlyph[] =>
    face.shape({ text: line, from: 0, to: line.length, rightToLeft: false, ligatures: true });
  const widthOf = (line: string): number =>
    shape(line).reduce((sum, { advance }, i) => sum + advance * size + (i ? letterSpacing : 0), 0);
  const lines = text.split(/\r\n?|\n/).flatMap((paragraph) => {
    const wrapped: string[] = [];
    for (const word of paragraph.split(' ')) {
      const joined = `${wrapped.at(-1)} ${word}`;
      if (wrapped.length && !(maxWidth && widthOf(joined) > maxWidth)) wrapped[wrapped.length - 1] = joined;
      else wrapped.push(word);
    }
    return wrapped;
  });
  const step = size * (lineHeight || face.ascent + face.descent + face.lineGap);
  const width = Math.max(...lines.map(widthOf));
  const glyphs = lines.flatMap((line, row) => {
    let pen = (width - widthOf(line)) * align;
    const y = -(row + 0.5) * step - (size * (face.ascent - face.descent)) / 2;
    return shape(line).map(({ id, advance }) => {
      const x = pen;
      pen += advance * size + letterSpacing;
      return { id, x, y };
    });
  });
  return { width, height: lines.length * step, glyphs };
}
