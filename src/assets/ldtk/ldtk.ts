import { checkOptions } from '../../errors';
import { LinkedFiles } from '../files/linked-files';
import { imageSettings } from '../image';
import { type FileSource, fileAsset } from '../source';
import type { MapWorldAsset } from '../tiled/levels';
import type { TilemapOptions } from '../tiled/tilemap';

/** The options of `ldtk`. */
export interface LdtkOptions extends TilemapOptions {
  /** Draws an IntGrid layer that has no tileset in the colours of its values, as the editor does. */
  readonly intGridColors?: boolean;
}

/** A project from LDtk with all its levels, each a `level` for `spawnMap`. */
export function ldtk(file: FileSource, options: LdtkOptions = {}): MapWorldAsset {
  checkOptions('ldtk', options, ['lazy', 'filter', 'mipmaps', 'files', 'intGridColors']);
  imageSettings({ filter: options.filter });
  return fileAsset('tilemap', file, options, async (bytes, context) => {
    const { readProject } = await import('./read-project');
    return readProject(bytes, new LinkedFiles(context, file, options.files), context, options);
  });
}
