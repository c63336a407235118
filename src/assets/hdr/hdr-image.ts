import { checkOptions } from '../../errors';
import { imageSettings } from '../image';
import { type AssetOptions, type AssetSource, type FileSource, type Texture, fileAsset } from '../source';
import type { RadianceMap } from './radiance-map';

/** A loaded `hdrImage`. As a texture it is a small preview, cut off at white. */
export interface HdrTexture extends Texture {
  /** The id of the texture that holds all of its light, packed. */
  readonly radiance: number;
}

/** A high-dynamic-range `.hdr` or `.exr` file, for an `Environment`'s `panorama`. */
export function hdrImage(file: FileSource, options: AssetOptions = {}): AssetSource<'image', HdrTexture> {
  checkOptions('hdrImage', options, ['lazy']);
  return fileAsset('image', file, options, async (bytes, context) => {
    const map = await readRadiance(bytes);
    const { width, height, data } = map;
    const packed = await context.addTexture({
      ...imageSettings({ content: 'data', filter: 'nearest' }),
      source: { type: 'pixels', width, height, data },
    });
    const preview = await context.addTexture({
      ...imageSettings({}),
      source: { type: 'pixels', ...map.preview() },
    });
    return { ...preview, radiance: packed.id };
  });
}

/** Goes by the content, since a URL need not end in an extension. Each reader is downloaded when first needed. */
async function readRadiance(bytes: Uint8Array): Promise<RadianceMap> {
  const start = new TextDecoder().decode(bytes.subarray(0, 32));
  if (start.startsWith('#?')) return (await import('./read-rgbe')).readRgbe(bytes);
  if (start.startsWith('v/1\x01')) return (await import('./read-exr')).readExr(bytes);
  if (start.startsWith('version https://git-lfs'))
    throw new Error('it is a Git LFS pointer, not the image itself. Run `git lfs pull`.');
  throw new Error(
    'it is neither a Radiance .hdr nor an OpenEXR file. Declare a PNG, JPEG or WebP with image().',
  );
}
