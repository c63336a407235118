import { type FileTable, LinkedFiles } from '../../assets/files/linked-files';
import { type AssetSource, type FileSource, fileAsset } from '../../assets/source';
import { checkOptions, choose, describe, usageError } from '../../errors';
import { loadPart } from '../../text/load-part';
import { bitmapFace } from './bitmap-face';
import type { Font, FontOptions } from './font';

/** A loaded bitmap font. */
export interface BitmapFont extends Font {
  /** The `size` of a `Text` at which one of its texels is one unit. */
  readonly size: number;
}

/** The options of `bitmapFont`. */
export interface BitmapFontOptions extends Pick<FontOptions, 'fallbacks' | 'lazy'> {
  /** By default `nearest` if the file says that it was drawn without smoothing, and otherwise `linear`. */
  readonly filter?: 'linear' | 'nearest';
  /** Pages that do not lie beside the file, as after bundling. */
  readonly files?: FileTable;
}

/** An AngelCode BMFont file, as text, XML or binary, with its pages. It can be used wherever a font can. */
export function bitmapFont(
  file: FileSource,
  options: BitmapFontOptions = {},
): AssetSource<'font', BitmapFont> {
  checkOptions('bitmapFont', options, ['fallbacks', 'filter', 'files', 'lazy']);
  const { fallbacks = [], filter, files } = options;
  choose('font filter', filter ?? 'linear', ['linear', 'nearest']);
  if (!Array.isArray(fallbacks))
    throw usageError(`A font's \`fallbacks\` is ${describe(fallbacks)}. Give an array of fonts.`);
  return fileAsset('font', file, options, async (bytes, context) => {
    const { readBitmapFont } = await loadPart(
      'the reader of bitmap fonts',
      import('../../assets/bitmap-fonts/read-bitmap-font'),
    );
    const data = await readBitmapFont(bytes, new LinkedFiles(context, file, files));
    const face = bitmapFace(data, filter ? filter === 'nearest' : !data.isSmooth);
    const { ascent, descent, lineGap, codePoints } = face;
    return { ascent, descent, lineGap, codePoints, face, fallbacks, size: data.size };
  });
}
