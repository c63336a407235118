import type { SheetFrame } from '../../assets/sheets/sheet-data';
import { usageError } from '../../errors';
import { type Layout, layOut } from '../../text/layout/layout';
import type { Piece } from '../../text/layout/paragraph';
import { placeMarks } from '../../text/layout/place-marks';
import type { wrap } from '../../text/layout/wrap';
import type { GlyphSource, Shaper, Typeface } from '../../text/typeface';
import type { Assets } from '../core/assets/assets';
import { type Font, defaultFont } from './font';
import { ICON, iconOf, roomFor } from './icons';
import { ALIGNS, DIRECTIONS, type TextColumns } from './schema';

/** UTF-16 units in one text with its spans; a novel's chapter has about a quarter of it. */
const MAX_TEXT_LENGTH = 100_000;
/** The numbers that a layout depends on, besides its pieces. */
const SETTINGS = ['align', 'direction', 'letterSpacing', 'lineHeight', 'maxWidth', 'tabSize'] as const;

/** What may not be at hand. Drawing waits for it; measuring cannot. */
export interface Supplies {
  /** Asked for when the game does not list the default font among its assets. */
  unlistedDefaultFont(): Font | undefined;
  font(code: number): Font | undefined;
  wrap(): typeof wrap | undefined;
  /** What places a font's combining marks. Measuring has no need of it. */
  fullShaper?(font: GlyphSource): Shaper | undefined;
  /** Hears which field is NaN or infinite, in a text that therefore has no layout. */
  nonFinite?(fault: string): never;
}

export interface TypesetText extends Layout {
  /** The text, then each span. */
  readonly pieces: readonly Piece[];
  readonly settings: readonly number[];
  /** The size of the largest piece. */
  readonly largest: number;
  /** By piece: its icon, if it has one that is ready. */
  readonly icons: readonly (SheetFrame | undefined)[];
  /** The indices of the glyphs that leave room for those. */
  readonly iconGlyphs: readonly number[];
}

/** Lays out rows of text columns, each again only when something that its layout depends on has changed. */
export class Typesetter {
  readonly layouts = new Map<number, TypesetText>();
  /** By asset code. An array is replaced, never changed, so that comparing two is enough. */
  private readonly faceLists: (readonly Typeface[])[] = [];
  private readonly defaultCode: number;

  constructor(
    private readonly assets: Assets,
    readonly columns: TextColumns,
    private readonly supplies: Supplies,
  ) {
    this.defaultCode = assets.declared.findIndex(([, source]) => source === defaultFont) + 1;
  }

  /** Undefined while something that it needs is not at hand. */
  layoutOf(row: number): TypesetText | undefined {
    const known = this.layouts.get(row);
    return known && this.isCurrent(known, row) ? known : this.typeset(row);
  }

  // Apart from `layoutOf`, as a function that holds a closure allocates on every call.
  private typeset(row: number): TypesetText | undefined {
    const { columns } = this;

    const pieces: Piece[] = [];
    const icons: (SheetFrame | undefined)[] = [];
    for (let i = 0; i <= columns.spans[row].length; i++) {
      const faces = this.facesOf(row, i);
      if (!faces) return undefined;
      icons.push(this.iconOf(row, i));
      const source = i && columns.spans[row][i - 1].icon ? roomFor(icons[i]) : undefined;
      pieces.push({ text: this.textOf(row, i), size: this.sizeOf(row, i), faces, source });
    }
    const settings = SETTINGS.map((key) => columns[key][row]);
    const [align, direction, letterSpacing, lineHeight, maxWidth, tabSize] = settings;
    checkLength(pieces);
    const nonFinite = findNonFinite(pieces, settings);
    if (nonFinite) return this.supplies.nonFinite?.(nonFinite);
    const wrapLines = maxWidth > 0 ? this.supplies.wrap() : undefined;
    if (maxWidth > 0 && !wrapLines) return undefined;
    const style = {
      align: ALIGNS[align],
      direction: DIRECTIONS[direction],
      letterSpacing,
      lineHeight,
      tabSize,
    };
    const layout = layOut(pieces, style, wrapLines && ((paragraph) => wrapLines(paragraph, maxWidth)));
    let isFinal = true;
    const glyphs = placeMarks(layout.glyphs, pieces, (font) => {
      const shaper = this.supplies.fullShaper?.(font);
      if (this.supplies.fullShaper && !shaper) isFinal = false;
      return shaper;
    });
    const largest = pieces.reduce((most, { size }) => Math.max(most, size), 0);
    const iconGlyphs = icons.some(Boolean) ? glyphs.flatMap(({ piece }, i) => (icons[piece] ? i : [])) : [];
    const typeset = { ...layout, glyphs, pieces, settings, largest, icons, iconGlyphs };
    if (isFinal) this.layouts.set(row, typeset);
    return typeset;
  }

  private isCurrent({ pieces, settings, icons }: TypesetText, row: number): boolean {
    if (pieces.length !== this.columns.spans[row].length + 1) return false;
    for (let i = 0; i < SETTINGS.length; i++)
      if (settings[i] !== this.columns[SETTINGS[i]][row]) return false;
    for (let i = 0; i < pieces.length; i++) {
      const { text, size, faces } = pieces[i];
      if (text !== this.textOf(row, i) || size !== this.sizeOf(row, i) || faces !== this.facesOf(row, i))
        return false;
      if (icons[i] !== this.iconOf(row, i)) return false;
    }
    return true;
  }

  private iconOf(row: number, piece: number): SheetFrame | undefined {
    return piece ? iconOf(this.assets, this.columns.spans[row][piece - 1]) : undefined;
  }

  private textOf(row: number, piece: number): string {
    if (piece && this.columns.spans[row][piece - 1].icon) return ICON;
    // Writes to columns and to spans in place are not checked, and a score is the likeliest thing to be written.
    return String(piece ? this.columns.spans[row][piece - 1].text : this.columns.text[row]);
  }

  private sizeOf(row: number, piece: number): number {
    // An animation that springs back from nothing passes below zero.
    return Math.max(
      0,
      (piece ? this.columns.spans[row][piece - 1].size : undefined) ?? this.columns.size[row],
    );
  }

  /** A piece's font, then those of its fallbacks that are ready. */
  private facesOf(row: number, piece: number): readonly Typeface[] | undefined {
    const { assets, columns, supplies } = this;
    const name = piece ? columns.spans[row][piece - 1].font : undefined;
    const code = (name ? assets.code(name, 'font') : columns.font[row]) || this.defaultCode;
    const font = code ? supplies.font(code) : supplies.unlistedDefaultFont();
    if (!font) return undefined;
    const known = this.faceLists[code];
    return known?.[0] === font.face && !font.fallbacks.length ? known : this.listFaces(code, font);
  }

  private listFaces(code: number, font: Font): readonly Typeface[] {
    const { assets } = this;
    const known = this.faceLists[code];
    const fallbacks = font.fallbacks.flatMap(
      (other) => assets.valueOf<Font>(assets.code(other, 'font'))?.face ?? [],
    );
    const faces = [font.face, ...fallbacks];
    const isSame = known?.length === faces.length && known.every((face, i) => face === faces[i]);
    return isSame ? known : (this.faceLists[code] = faces);
  }
}

function checkLength(pieces: readonly Piece[]): void {
  const length = pieces.reduce((sum, { text }) => sum + text.length, 0);
  if (length > MAX_TEXT_LENGTH) {
    throw usageError(
      `A Text has ${length} characters, and the limit is ${MAX_TEXT_LENGTH}. Shorten or split it.`,
    );
  }
}

function findNonFinite(pieces: readonly Piece[], settings: readonly number[]): string | undefined {
  for (const { size } of pieces) if (!Number.isFinite(size)) return `size is ${size}`;
  const at = settings.findIndex(
    (value, i) => !Number.isFinite(value) && !(SETTINGS[i] === 'maxWidth' && value === Infinity),
  );
  return at < 0 ? undefined : `${SETTINGS[at]} is ${settings[at]}`;
}
