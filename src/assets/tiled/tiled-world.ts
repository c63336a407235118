import { checkOptions } from '../../errors';
import { LinkedFiles } from '../files/linked-files';
import { imageSettings } from '../image';
import { type FileSource, fileAsset } from '../source';
import type { MapWorldAsset } from './levels';
import type { TilemapOptions } from './tilemap';

/** The options of `tiledWorld`. */
export interface TiledWorldOptions extends TilemapOptions {
  /** The names of the files that the world's patterns are tried on, besides those in `files`. A browser cannot list a folder. */
  readonly maps?: readonly string[];
}

/** A `.world` file from Tiled with all its maps, each a `level` for `spawnMap`. */
export function tiledWorld(file: FileSource, options: TiledWorldOptions = {}): MapWorldAsset {
  checkOptions('tiledWorld', options, ['lazy', 'filter', 'mipmaps', 'files', 'maps']);
  imageSettings({ filter: options.filter });
  return fileAsset('tilemap', file, options, async (bytes, context) => {
    const { readWorld } = await import('./read-world');
    return readWorld(bytes, new LinkedFiles(context, file, options.files), options);
  });
}
