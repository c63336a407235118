import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from '../../assets/source';
import { checkOptions } from '../../errors';
import type { Typeface } from '../../text/typeface';

export type FontAsset = AssetSource<'font', Typeface>;
export type FontOptions = AssetOptions;

async function open(bytes: Uint8Array): Promise<Typeface> {
  return (await import('../../text/fonts/open-font')).openFont(bytes);
}

/** A font file. */
export function font(file: FileSource, options: FontOptions = {}): FontAsset {
  checkOptions('font', options, ['lazy']);
  return fileAsset('font', file, options, open);
}

/** Inter's Latin letters: what text without a font is drawn in. */
export const defaultFont: FontAsset = {
  kind: 'font',
  origin: "Tandem's own files",
  lazy: false,
  load: async () => open((await import('../../text/fonts/inter')).default.bytes()),
};
