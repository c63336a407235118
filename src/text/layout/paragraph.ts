import { BOX_ADVANCE, missingBox } from '../fonts/stand-ins';
import type { Direction, GlyphId, GlyphSource, Typeface } from '../typeface';
import { IGNORABLE, JOINING_SCRIPTS, scriptOf } from '../unicode';
import { chooseSource } from './choose-source';
import { graphemeStarts } from './graphemes';

/** A stretch of text in one style. */
export interface Piece {
  readonly text: string;
  /** The font, then its fallbacks. */
  readonly faces: readonly Typeface[];
  /** The em. Every length in a layout is in the same units as this. */
  readonly size: number;
  /** Shapes its characters in place of the fonts, as for an icon. */
  readonly source?: GlyphSource;
}

export interface ParagraphStyle {
  readonly direction: Direction;
  readonly letterSpacing: number;
  /** Between tab stops. */
  readonly tabWidth: number;
}

export interface PlacedGlyph {
  readonly source: GlyphSource;
  readonly id: GlyphId;
  /** The index of its first character: in the paragraph, and once it is laid out in the whole text. */
  cluster: number;
  /** The index of its piece. */
  readonly piece: number;
  /** With kerning and spacing. */
  readonly advance: number;
  x: number;
  y: number;
}

export interface ShapedLine {
  readonly from: number;
  readonly to: number;
  readonly width: number;
  /** From left to right, counting from the left end of the baseline. */
  readonly glyphs: PlacedGlyph[];
}

/** Graphemes that are shaped together. */
interface Item {
  readonly from: number;
  to: number;
  readonly source: GlyphSource;
  readonly size: number;
  script: string;
  readonly level: number;
}

interface ShapedItem {
  readonly level: number;
  readonly width: number;
  /** The part of the width that is spacing after the last letter. */
  readonly trailing: number;
  readonly glyphs: PlacedGlyph[];
}

// Shaping takes more than linear time in both of these, which are in UTF-16 units.
/** The rest of a grapheme is not drawn. The longest emoji has 15, and Unicode deems 30 marks enough. */
export const MAX_GRAPHEME = 64;
/** From this length an item ends at the next space. */
const LONG_ITEM = 1000;

export const isTypeface = (source: GlyphSource): source is Typeface => 'has' in source;

/** Text without line ends, cut into items by font, script and direction. */
export class Paragraph {
  readonly starts: readonly number[];
  readonly rightToLeft: boolean;
  private readonly mirrored: string;
  private readonly items: Item[] = [];
  /** For each grapheme's first unit, the index of its item. */
  private readonly itemAt: number[] = [];

  /** `pieceAt` gives the index of the piece that holds a UTF-16 unit. */
  constructor(
    readonly text: string,
    private readonly pieces: readonly Piece[],
    private readonly pieceAt: (index: number) => number,
    readonly style: ParagraphStyle,
    bidi: Typeface['bidi'],
  ) {
    const embedding = bidi?.(text, style.direction);
    this.rightToLeft = embedding ? embedding.base === 1 : style.direction === 'rtl';
    this.mirrored = embedding?.mirrored ?? text;
    this.starts = graphemeStarts(text);
    for (let i = 1; i < this.starts.length; i++) {
      const from = this.starts[i - 1];
      this.addGrapheme(from, this.starts[i], embedding?.levels[from] ?? 0);
    }
    // Digits and signs that open the paragraph go with the first letters.
    const script = this.items.find((item) => item.script)?.script ?? '';
    for (const item of this.items) item.script ||= script;
  }

  /** Shapes the graphemes between two of `starts` as one line. */
  shapeLine(from: number, to: number, hyphenated = false): ShapedLine {
    const { items, text } = this;
    const shaped: ShapedItem[] = [];
    let width = 0;
    const add = (item: ShapedItem): void => {
      if (item.glyphs.length || item.width) width += shaped[shaped.push(item) - 1].width;
    };
    for (let i = this.itemAt[from]; from < to && items[i]?.from < to; i++) {
      const item = items[i];
      const characters = isTypeface(item.source) && !item.source.bidi ? this.mirrored : text;
      if (text[item.from] === '\t')
        add({ level: item.level, width: this.tabFrom(width), trailing: 0, glyphs: [] });
      else add(this.shapeItem(item, characters, Math.max(from, item.from), Math.min(to, item.to), 0));
    }
    if (hyphenated) {
      const source = chooseSource('-', this.pieces[this.pieceAt(to - 1)].faces);
      add(this.shapeItem({ ...items[this.itemAt[to - 1]], source }, '-', 0, 1, to - 1));
    }

    reorder(shaped);
    let pen = 0;
    for (const item of shaped) {
      for (const glyph of item.glyphs) glyph.x += pen;
      pen += item.width;
    }
    const glyphs = shaped.length === 1 ? shaped[0].glyphs : shaped.flatMap((item) => item.glyphs);
    return { from, to, width: width - (shaped.at(-1)?.trailing ?? 0), glyphs };
  }

  /** The distance from a place in a line to the next tab stop. */
  tabFrom(x: number): number {
    const { tabWidth } = this.style;
    return tabWidth > 0 ? (Math.floor(x / tabWidth + 1e-6) + 1) * tabWidth - x : 0;
  }

  private addGrapheme(from: number, to: number, level: number): void {
    const { items, text } = this;
    const { faces, size, source: own } = this.pieces[this.pieceAt(from)];
    const last = items.at(-1);
    to = Math.min(to, from + MAX_GRAPHEME);
    const grapheme = text.slice(from, to);
    const followsOn = last && isTypeface(last.source) && to - from === 1 && IGNORABLE.test(grapheme);
    const source = own ?? (followsOn ? last.source : chooseSource(grapheme, faces));
    const script = scriptOf(grapheme.codePointAt(0)!) || (last?.script ?? '');
    const isAlike = last?.source === source && last.size === size && last.level === level;
    const hasRoom =
      last?.to === from && from - last.from < (text[from - 1] === ' ' ? LONG_ITEM : 2 * LONG_ITEM);
    if (isAlike && hasRoom && isTypeface(source) && (last.script || script) === script)
      Object.assign(last, { to, script });
    else items.push({ from, to, source, size, script, level });
    this.itemAt[from] = items.length - 1;
  }

  /** `offset` is where `text` starts in the paragraph. */
  private shapeItem(item: Item, text: string, from: number, to: number, offset: number): ShapedItem {
    const { source, size, script, level } = item;
    const spacing = JOINING_SCRIPTS.includes(script) ? 0 : this.style.letterSpacing;
    const shaped = source.shape({
      text,
      from,
      to,
      script,
      rightToLeft: level % 2 === 1,
      ligatures: !spacing,
    });
    let pen = 0;
    const glyphs = shaped.map(({ id, cluster, advance, offsetX, offsetY }, i): PlacedGlyph => {
      const x = pen + offsetX * size;
      const step =
        (id === 0 ? BOX_ADVANCE : advance) * size + (shaped[i + 1]?.cluster === cluster ? 0 : spacing);
      pen += step;
      return {
        source: id === 0 ? missingBox : source,
        id,
        cluster: offset + cluster,
        piece: this.pieceAt(offset + cluster),
        advance: step,
        x,
        y: offsetY * size,
      };
    });
    return { level, width: pen, trailing: spacing, glyphs };
  }
}

/** From reading order to left-to-right: at each level from the highest, turns round what lies at or above it. */
function reorder(items: ShapedItem[]): void {
  for (let level = items.reduce((highest, item) => Math.max(highest, item.level), 0); level > 0; level--) {
    for (let start = 0; start < items.length; start++) {
      let end = start;
      while (items[end]?.level >= level) end++;
      for (let i = start, j = end - 1; i < j; i++, j--) [items[i], items[j]] = [items[j], items[i]];
      start = end;
    }
  }
}
