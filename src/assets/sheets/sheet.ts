import { checkOptions, describe, usageError } from '../../errors';
import type { Sampling } from '../../frame/media';
import { type FileTable, LinkedFiles, isImageAsset } from '../files/linked-files';
import { type ImageAsset, image, imageSettings } from '../image';
import { type AssetOptions, type AssetSource, type FileSource, type Texture, fileAsset } from '../source';
import { type ClipTable, assembleSheet } from './clips';
import { MAX_FRAMES, type SheetData, type SheetFrame, plainFrame } from './sheet-data';

/** What `sheet` and `gridSheet` declare. */
export type SheetAsset = AssetSource<'sheet', SheetData>;

interface CommonOptions extends AssetOptions, Partial<Pick<Sampling, 'filter' | 'mipmaps'>> {
  readonly clips?: ClipTable;
}

/** The options of `sheet`. */
export interface SheetOptions extends CommonOptions {
  /** Images and further packs that do not lie beside the file, as after bundling. */
  readonly files?: FileTable;
}

/** How `gridSheet` cuts an image into frames. */
export interface GridOptions extends CommonOptions {
  /** Of one frame, in texels. */
  readonly width: number;
  readonly height: number;
  /** Texels around the grid, and between its frames. */
  readonly margin?: number;
  readonly spacing?: number;
  /** Every frame's pivot, from 0 (left, bottom) to 1 (right, top). */
  readonly anchorX?: number;
  readonly anchorY?: number;
}

const COMMON = ['lazy', 'filter', 'mipmaps', 'clips'];

/** A JSON file from Aseprite or TexturePacker, or a Starling XML atlas, with its images. */
export function sheet(file: FileSource, options: SheetOptions = {}): SheetAsset {
  checkOptions('sheet', options, [...COMMON, 'files']);
  imageSettings({ filter: options.filter });
  return fileAsset('sheet', file, options, async (bytes, context) => {
    const { readAtlas } = await import('./read-atlas');
    return readAtlas(bytes, new LinkedFiles(context, file, options.files), options);
  });
}

/** An image that is cut into equal frames, numbered from 0 along each row. */
export function gridSheet(file: FileSource | ImageAsset, options: GridOptions): SheetAsset {
  checkOptions('gridSheet', options, [
    ...COMMON,
    'width',
    'height',
    'margin',
    'spacing',
    'anchorX',
    'anchorY',
  ]);
  const { width, height, margin = 0, spacing = 0, filter = 'nearest', mipmaps } = options ?? {};
  for (const [name, value] of Object.entries({ width, height, margin, spacing })) {
    const least = name === 'width' || name === 'height' ? 1 : 0;
    if (Number.isInteger(value) && value >= least) continue;
    throw usageError(
      `The ${name} of a gridSheet() is ${describe(value)}. Give whole texels, from ${least} up.`,
    );
  }
  const source = isImageAsset(file) ? file : image(file, { filter, mipmaps });
  return {
    kind: 'sheet',
    origin: source.origin,
    lazy: options.lazy ?? source.lazy,
    load: async (context) =>
      assembleSheet(cutGrid(await source.load(context), options), new Map(), options.clips),
  };
}

function cutGrid(texture: Texture, options: GridOptions): SheetFrame[] {
  const { width, height, margin = 0, spacing = 0, anchorX = 0.5, anchorY = 0.5 } = options;
  const columns = Math.max(0, Math.floor((texture.width - margin + spacing) / (width + spacing)));
  const length = columns * Math.floor((texture.height - margin + spacing) / (height + spacing));
  if (length < 1 || length > MAX_FRAMES) {
    throw new Error(
      `its ${texture.width}×${texture.height} texels hold ${Math.max(0, length)} frames of ${width}×${height}. ` +
        `Give a size that makes from 1 to ${MAX_FRAMES}.`,
    );
  }
  return Array.from({ length }, (_, i) => {
    const x = margin + (i % columns) * (width + spacing);
    const y = margin + Math.floor(i / columns) * (height + spacing);
    return { ...plainFrame(String(i), texture, { x, y, width, height }), anchorX, anchorY };
  });
}
