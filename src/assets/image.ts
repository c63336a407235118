import { checkOptions, choose, usageError } from '../errors';
import type { ImageRequest, ImageSource, Pixels, Sampling, Size } from '../frame/media';
import { type AssetOptions, type AssetSource, type FileSource, type Texture, fileAsset } from './source';

/** What `image`, `pixels` and `pageImage` declare. */
export type ImageAsset = AssetSource<'image', Texture>;

/** By default linear, clamped, colour, and with mipmaps unless the filter is nearest. */
export interface ImageOptions extends AssetOptions, Partial<Sampling> {
  readonly content?: ImageRequest['content'];
}

export function imageSettings(options: ImageOptions): Omit<ImageRequest, 'source'> {
  checkOptions('image', options, ['filter', 'wrap', 'content', 'mipmaps', 'lazy']);
  const filter = choose('image filter', options.filter ?? 'linear', ['linear', 'nearest']);
  return {
    filter,
    wrap: choose('image wrap', options.wrap ?? 'clamp', ['clamp', 'repeat', 'mirror']),
    content: choose('image content', options.content ?? 'color', ['color', 'data']),
    mipmaps: options.mipmaps ?? filter === 'linear',
  };
}

/** A bitmap image file in any format that the browser decodes. */
export function image(file: FileSource, options: ImageOptions = {}): ImageAsset {
  const settings = imageSettings(options);
  return fileAsset('image', file, options, (bytes, context) =>
    context.addTexture({ ...settings, source: { type: 'file', bytes } }),
  );
}

/** An image from RGBA bytes that the game's code makes. */
export function pixels({ width, height, data }: Pixels, options: ImageOptions = {}): ImageAsset {
  if (!(width > 0) || !data?.length || data.length !== width * height * 4) {
    throw usageError(
      `pixels() got ${data?.length} bytes for ${width}×${height}. Give four bytes for each pixel.`,
    );
  }
  return generated('pixels', options, () => ({ type: 'pixels', width, height, data }));
}

/** An image that the page gives to `start({ images })`: an element, a canvas, a bitmap or `ImageData`. */
export function pageImage({ width, height }: Size, options: ImageOptions = {}): ImageAsset {
  return generated('the page', options, (name) => ({ type: 'page', name, width, height }));
}

function generated(origin: string, options: ImageOptions, source: (name: string) => ImageSource): ImageAsset {
  const settings = imageSettings(options);
  return {
    kind: 'image',
    origin,
    lazy: options.lazy ?? false,
    load: (context) => context.addTexture({ ...settings, source: source(context.name) }),
  };
}
