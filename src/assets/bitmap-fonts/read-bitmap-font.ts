import type { Rect } from '../../frame/camera';
import { Fields } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { linkedPath } from '../files/paths';
import { imageSettings } from '../image';
import type { Texture } from '../source';
import { readRecords } from './records';

/** A character's picture and its place. Lengths are texels, with y down from the top of the line. */
export interface BitmapChar extends Rect {
  readonly texture: number;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly advance: number;
}

export interface BitmapFontData {
  /** Texels: the em, between two lines, and from the top of a line to its baseline. */
  readonly size: number;
  readonly lineHeight: number;
  readonly base: number;
  /** Whether it was drawn with smoothing. */
  readonly isSmooth: boolean;
  /** By code point. */
  readonly chars: ReadonlyMap<number, BitmapChar>;
  /** By the first code point, then the second. */
  readonly kerning: ReadonlyMap<number, ReadonlyMap<number, number>>;
}

const MAX_PAGES = 256;
const LAST_CODE_POINT = 0x10ffff;

/** Reads an AngelCode BMFont file in any of its forms, and loads its pages. */
export async function readBitmapFont(bytes: Uint8Array, files: LinkedFiles): Promise<BitmapFontData> {
  const records = await readRecords(bytes);
  const all = (wanted: string): Fields[] =>
    records.flatMap(([tag, fields]) => (tag === wanted ? [fields] : []));
  const [[info = new Fields({})], [common], [field], [declared]] = [
    'info',
    'common',
    'distancefield',
    'chars',
  ].map(all);
  if (!common)
    throw new Error(
      'it is not a BMFont file: it has no `common` record. Export it as text, XML or binary; for a TTF or a WOFF, use font().',
    );
  if (field)
    field.fail(
      'the font is a distance field',
      'Give font() the TTF that it was made from, which stays as sharp.',
    );
  if (common.number('packed', 0))
    common.fail('the characters are packed into colour channels', 'Export it without that option.');
  const entries = all('char');
  // Some tools count one more than they list.
  if (declared && declared.number('count', 0) > entries.length + 1) {
    declared.fail(
      `${declared.text('count')} characters are announced, but ${entries.length} follow`,
      'The file is cut short; export it again, or correct the count.',
    );
  }
  const lineHeight = common.number('lineHeight', undefined, 1);
  const pages = await loadPages(all('page'), common, files);
  const chars = readChars(entries, pages, info);
  if (!chars.size) common.fail('the font has no characters');

  const kerning = new Map<number, Map<number, number>>();
  for (const pair of all('kerning')) {
    const first = pair.number('first');
    kerning.set(first, (kerning.get(first) ?? new Map()).set(pair.number('second'), pair.number('amount')));
  }
  return {
    // BMFont writes a negative size when it matches the height of the letters, not of the line.
    size: Math.abs(info.number('size', 0)) || lineHeight,
    lineHeight,
    base: common.number('base', lineHeight),
    isSmooth: info.number('smooth', 1) !== 0 || info.number('aa', 1) > 1,
    chars,
    kerning,
  };
}

async function loadPages(pages: Fields[], common: Fields, files: LinkedFiles): Promise<Map<number, Texture>> {
  if (pages.length > MAX_PAGES)
    common.fail(`there are more pages than the limit of ${MAX_PAGES}`, 'Export larger ones.');
  // The glyph shader does its own filtering, for hard edges too.
  const settings = { ...imageSettings({ mipmaps: false }), isFontPage: true };
  const textures = new Map<number, Texture>();
  for (const page of pages)
    textures.set(
      page.integer('id', textures.size),
      await files.texture(linkedPath(page.text('file'), ''), settings),
    );
  return textures;
}

function readChars(entries: Fields[], pages: Map<number, Texture>, info: Fields): Map<number, BitmapChar> {
  const charset = info.text('charset', '');
  const isUnicode =
    info.number('unicode', 1) !== 0 || /^(|0|ansi|utf-?8|unicode|iso-?8859-?1)$/i.test(charset);
  const chars = new Map<number, BitmapChar>();
  for (const entry of entries) {
    const id = entry.integer('id', undefined, -1, LAST_CODE_POINT);
    // This is BMFont's picture for a character that it lacks.
    if (id < 0) continue;
    if (id > 127 && !isUnicode)
      info.fail(`the characters are numbered by the charset ${charset}`, 'Export it with Unicode.');
    const number = entry.integer('page', 0);
    const page = pages.get(number) ?? entry.fail(`there is no page ${number}`);
    const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) => entry.integer(key));
    if (width && height && (x + width > page.width || y + height > page.height)) {
      entry.fail(
        `the character reaches outside its page of ${page.width}×${page.height}`,
        'Export the font and its images together.',
      );
    }
    const [offsetX, offsetY] = [entry.number('xoffset', 0), entry.number('yoffset', 0)];
    chars.set(id, {
      texture: page.id,
      x,
      y,
      width,
      height,
      offsetX,
      offsetY,
      advance: entry.number('xadvance'),
    });
  }
  return chars;
}
