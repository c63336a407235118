import { checkOptions } from '../../errors';
import { type FileTable, LinkedFiles } from '../files/linked-files';
import { imageSettings } from '../image';
import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from '../source';
import type { MapData } from './map-data';
import type { MapSampling } from './map-files';

/** What `tilemap` declares. */
export type TilemapAsset = AssetSource<'tilemap', MapData>;

/** The options of `tilemap`. */
export interface TilemapOptions extends AssetOptions, MapSampling {
  /** Tilesets, templates and images that do not lie where the map says, as after bundling. */
  readonly files?: FileTable;
}

/** A map from Tiled, as TMX or JSON, for `spawnMap`. */
export function tilemap(file: FileSource, options: TilemapOptions = {}): TilemapAsset {
  checkOptions('tilemap', options, ['lazy', 'filter', 'mipmaps', 'files']);
  imageSettings({ filter: options.filter });
  return fileAsset('tilemap', file, options, async (bytes, context) => {
    const { readMap } = await import('./read-map');
    return readMap(bytes, new LinkedFiles(context, file, options.files), options);
  });
}
