import { checkOptions } from '../errors';
import type { LoopPoints } from '../frame/media';
import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from './source';

/** What `sound` declares. */
export type SoundAsset = AssetSource<'sound', { readonly media: number; readonly points?: LoopPoints }>;

/** A sound file in any format that the browser decodes. */
export function sound(file: FileSource, options: AssetOptions = {}): SoundAsset {
  checkOptions('sound', options, ['lazy']);
  return fileAsset('sound', file, options, async (bytes, context) => ({
    media: await context.addSound(bytes),
  }));
}
