import type { Direction, LineMetrics } from '../typeface';
import { LINE_END } from '../unicode';
import { chooseSource } from './choose-source';
import { Paragraph, type Piece, type PlacedGlyph, type ShapedLine, isTypeface } from './paragraph';

export type Align = 'start' | 'left' | 'center' | 'right' | 'end';

export interface LayoutStyle {
  readonly align: Align;
  readonly direction: Direction;
  readonly letterSpacing: number;
  /** A multiple of the size; 0 is the fonts' own. */
  readonly lineHeight: number;
  /** In spaces. */
  readonly tabSize: number;
}

/** Cuts a paragraph into lines. */
export type BreakLines = (paragraph: Paragraph) => ShapedLine[];

/** One line of a measured text. */
export interface TextLine {
  /** Without its line end, or the spaces at which it was wrapped. */
  readonly text: string;
  /** Where it starts in the whole text. */
  readonly index: number;
  /** From the left of the box. */
  readonly left: number;
  readonly width: number;
  /** Down from the top of the box. */
  readonly baseline: number;
}

/** The box around a text's lines, in world units. */
export interface TextMetrics {
  readonly width: number;
  readonly height: number;
  readonly lines: readonly TextLine[];
}

export interface Layout {
  readonly metrics: TextMetrics;
  /** From the box's top left corner, with y up. */
  readonly glyphs: readonly PlacedGlyph[];
}

const unbroken: BreakLines = (paragraph) => [paragraph.shapeLine(0, paragraph.text.length)];

/** There must be at least one piece. The first sets the width of tabs. */
export function layOut(pieces: readonly Piece[], style: LayoutStyle, breakLines = unbroken): Layout {
  const text = pieces.map((piece) => piece.text).join('');
  const owners =
    pieces.length > 1 ? pieces.flatMap((piece, i) => Array<number>(piece.text.length).fill(i)) : [];
  const bidi = pieces.flatMap((piece) => piece.faces).find((face) => face.bidi)?.bidi;
  const tabWidth = text.includes('\t') ? style.tabSize * (spaceWidth(pieces[0]) + style.letterSpacing) : 0;

  const rows: { line: ShapedLine; start: number; share: number; baseline: number }[] = [];
  let [start, width, height] = [0, 0, 0];
  const paragraphStyle = { direction: style.direction, letterSpacing: style.letterSpacing, tabWidth };
  for (const content of text.split(LINE_END)) {
    const offset = start;
    const pieceAt = (index: number): number => owners[Math.min(offset + index, text.length - 1)] ?? 0;
    const paragraph = new Paragraph(content, pieces, pieceAt, paragraphStyle, bidi);
    const ending = Number(paragraph.rightToLeft);
    const share = { left: 0, center: 0.5, right: 1, start: ending, end: 1 - ending }[style.align];
    for (const line of breakLines(paragraph)) {
      const [above, below] = extent(line, pieces, pieces[pieceAt(line.from)], style.lineHeight);
      rows.push({ line, start, share, baseline: height + above });
      height += above + below;
      width = Math.max(width, line.width);
    }
    start += content.length + (text.startsWith('\r\n', start + content.length) ? 2 : 1);
  }

  const glyphs: PlacedGlyph[] = [];
  const lines = rows.map(({ line, start, share, baseline }) => {
    const left = (width - line.width) * share;
    for (const glyph of line.glyphs) {
      glyph.x += left;
      glyph.y -= baseline;
      glyph.cluster += start;
      glyphs.push(glyph);
    }
    const index = start + line.from;
    return { text: text.slice(index, start + line.to), index, left, width: line.width, baseline };
  });
  return { metrics: { width, height, lines }, glyphs };
}

function spaceWidth({ faces, size }: Piece): number {
  const run = { text: ' ', from: 0, to: 1, script: '', rightToLeft: false, ligatures: false };
  return (chooseSource(' ', faces).shape(run)[0]?.advance ?? 0) * size;
}

/** A line's room above and below its baseline. As in CSS, fallback fonts count only without a set line height. */
function extent(
  line: ShapedLine,
  pieces: readonly Piece[],
  first: Piece,
  lineHeight: number,
): [number, number] {
  let [above, below] = [-Infinity, -Infinity];
  const include = ({ ascent, descent, lineGap }: LineMetrics, size: number): void => {
    const leading = (lineHeight ? lineHeight - ascent - descent : lineGap) / 2;
    above = Math.max(above, (ascent + leading) * size);
    below = Math.max(below, (descent + leading) * size);
  };
  include(first.faces[0], first.size);
  for (const { source, piece } of line.glyphs) {
    const { faces, size } = pieces[piece];
    include(faces[0], size);
    if (!lineHeight && isTypeface(source)) include(source, size);
  }
  return [above, below];
}
