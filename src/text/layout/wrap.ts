import { LineBreaker } from 'linebreak';
import { HANGING } from '../unicode';
import type { Paragraph, ShapedLine } from './paragraph';

/** Lets a text fit its own measured width, after that was stored in 32 bits. */
const ROUNDING = 1 + 1e-6;

/**
 * Fills lines in turn, breaking where Unicode allows. A word that is wider than a line breaks between graphemes.
 * Spaces at a break belong to neither line.
 */
export function wrap(paragraph: Paragraph, maxWidth: number): ShapedLine[] {
  const { text, starts, style } = paragraph;
  const limit = maxWidth * ROUNDING;
  const whole = paragraph.shapeLine(0, text.length);
  if (whole.width <= limit) return [whole];

  const advances = new Float64Array(text.length);
  for (const { cluster, advance } of whole.glyphs) advances[cluster] += advance;
  const mayBreak = new Uint8Array(text.length + 1);
  for (const { position } of new LineBreaker(text)) mayBreak[position] = 1;

  // From here on, places are counted in graphemes.
  const count = starts.length - 1;
  const hangs = (at: number): boolean => starts[at + 1] - starts[at] === 1 && HANGING.test(text[starts[at]]);
  const breakUpTo = (first: number, last: number): number => {
    for (let at = last; at > first; at--) if (mayBreak[starts[at]]) return at;
    return last;
  };
  /** How far a line can reach, going by the widths in the unbroken paragraph. */
  const estimate = (first: number): number => {
    let end = first;
    for (let x = 0; end < count; end++) {
      if (text[starts[end]] === '\t') x += paragraph.tabFrom(x);
      for (let i = starts[end]; i < starts[end + 1]; i++) x += advances[i];
      if (x - Math.max(style.letterSpacing, 0) > limit && end > first && !hangs(end)) break;
    }
    return end;
  };

  const lines: ShapedLine[] = [];
  for (let first = 0; first < count;) {
    // Kerning, ligatures and joining change at a break, so the line as really shaped has the last word.
    for (let end = breakUpTo(first, estimate(first)); ;) {
      let inked = end;
      while (inked > first && hangs(inked - 1)) inked--;
      const hyphenated = end < count && text.slice(starts[end - 1], starts[end]) === '\xad';
      const line = paragraph.shapeLine(starts[first], starts[inked], hyphenated);
      if (line.width <= limit || inked <= first + 1) {
        lines.push(line);
        first = end;
        break;
      }
      end = breakUpTo(first, inked - 1);
    }
  }
  return lines;
}
