import { checkOptions, describe, usageError } from '../../errors';
import { MAX_IMAGE_SIDE } from '../../frame/media';
import { type ImageAsset, type ImageOptions, imageSettings } from '../image';
import { type FileSource, fileAsset } from '../source';

/** The options of `svg`. */
export interface SvgOptions extends Omit<ImageOptions, 'content'> {
  /** Texels. With only one of the two, the other keeps the drawing's proportions; with neither, the file's size is used. */
  readonly width?: number;
  readonly height?: number;
}

/** An SVG file, which the browser draws once into an image of the given size. */
export function svg(file: FileSource, options: SvgOptions = {}): ImageAsset {
  checkOptions('svg', options, ['width', 'height', 'filter', 'wrap', 'mipmaps', 'lazy']);
  const { width, height, ...rest } = options;
  for (const [name, value] of Object.entries({ width, height })) {
    if (value === undefined || (Number.isInteger(value) && value >= 1 && value <= MAX_IMAGE_SIDE)) continue;
    throw usageError(
      `The ${name} of an svg() is ${describe(value)}. Give whole texels, from 1 to ${MAX_IMAGE_SIDE}.`,
    );
  }
  const settings = imageSettings(rest);
  return fileAsset('image', file, options, async (bytes, context) => {
    const { readSvg } = await import('./read-svg');
    return context.addTexture({ ...settings, source: { type: 'svg', ...readSvg(bytes, { width, height }) } });
  });
}
