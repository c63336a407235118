import { checkOptions, describe, messageOf, usageError } from '../errors';
import type { TargetSettings } from '../frame/features/effects';
import type { Sampling, Size } from '../frame/media';
import { imageSettings } from './image';
import type { ShaderAsset } from './shader';
import type { AssetOptions, AssetSource, Texture } from './source';

/** An image whose pixels are made on the GPU. It goes wherever an image does. */
export interface TargetAsset extends AssetSource<'image', Texture> {
  readonly target: TargetSettings;
  readonly start?: ShaderAsset | string;
}

/** The options of `renderTarget`. */
export interface RenderTargetOptions extends Size, AssetOptions, Partial<Omit<Sampling, 'wrapY'>> {
  /** For multisampling: 1 for none, and never more than the device has. By default, as on the canvas. */
  readonly samples?: number;
}

/** The options of `floatTarget`. */
export interface FloatTargetOptions extends Size, AssetOptions, Partial<Pick<Sampling, 'filter' | 'wrap'>> {
  /** A pass shader that writes the first contents. Without one, they are 0. */
  readonly start?: ShaderAsset | string;
}

const MAX_SIDE = 8192;
/** What every WebGL2 device takes. */
const SAFE_SIDE = 2048;
const SHARED_OPTIONS = ['width', 'height', 'filter', 'wrap', 'lazy'];

/** An image for a camera's `target`. */
export function renderTarget(options: RenderTargetOptions): TargetAsset {
  checkOptions('renderTarget', options, [...SHARED_OPTIONS, 'mipmaps', 'samples']);
  const { width, height, samples, ...rest } = options ?? {};
  if (samples !== undefined && !(Number.isInteger(samples) && samples > 0))
    throw usageError(`renderTarget() got ${describe(samples)} samples. Give a whole number above 0.`);
  return declare('renderTarget()', { ...imageSettings(rest), width, height, samples, float: false }, rest);
}

/** Four 32-bit floats to a texel, for `Feedback` to step. Its filter is `nearest` by default. */
export function floatTarget(options: FloatTargetOptions): TargetAsset {
  checkOptions('floatTarget', options, [...SHARED_OPTIONS, 'start']);
  const { width, height, start, filter = 'nearest', ...rest } = options ?? {};
  const sampling = imageSettings({ ...rest, filter, mipmaps: false });
  return { ...declare('floatTarget()', { ...sampling, width, height, float: true }, rest), start };
}

function declare(origin: string, target: TargetSettings, { lazy = false }: AssetOptions): TargetAsset {
  const { width, height } = target;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw usageError(
      `${origin} got a size of ${describe(width)}×${describe(height)}. Give whole numbers from 1 to ${MAX_SIDE}.`,
    );
  }
  // A transparent row holds the id until the page makes the target under it. A long one also tries the device's
  // limit, so that a target which is too large fails as an asset, and does not stop the game when it is drawn.
  const side = Math.max(width, height);
  const length = side > SAFE_SIDE ? side : 1;
  const source = { type: 'pixels', width: length, height: 1, data: new Uint8Array(4 * length) } as const;
  const load: TargetAsset['load'] = async (context) => {
    // An image that repeats is never packed, which would leave draws with a copy of this row.
    const { id } = await context
      .addTexture({ ...imageSettings({ wrap: 'repeat' }), source })
      .catch((cause: unknown) => {
        throw new Error(messageOf(cause).replace(`${length}×1,`, `${width}×${height},`), { cause });
      });
    return { id, width, height };
  };
  return { kind: 'image', origin, lazy, plugin: 'effects', target, load };
}
