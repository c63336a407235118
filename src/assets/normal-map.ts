import { checkOptions, choose, describe, unknownName, usageError } from '../errors';
import type { NormalPair } from '../frame/features/light';
import { isImageAsset } from './files/linked-files';
import { type ImageAsset, image } from './image';
import type { SheetData } from './sheets/sheet-data';
import type { AssetOptions, AssetSource, FileSource, Texture } from './source';
import type { MapWorld } from './tiled/levels';
import type { MapData } from './tiled/map-data';

/** A normal map's file, or an image that was made in code. */
export type NormalImage = FileSource | ImageAsset;

/** One normal map, or a list with one for each image of a sheet. For a map with several tilesets, those by tileset. */
export type NormalImages =
  NormalImage | readonly NormalImage[] | { readonly [tileset: string]: NormalImage | readonly NormalImage[] };

/** What a loaded normal map holds. */
export interface NormalMapData {
  /** @internal */
  readonly pairs: readonly NormalPair[];
}

/** What `normalMap` declares. */
export type NormalMapAsset = AssetSource<'normalMap', NormalMapData>;

/** The options of `normalMap`. It is lazy by default if what it belongs to is. */
export interface NormalMapOptions extends AssetOptions {
  /** Which way a green texel faces: up as in OpenGL, Godot and Blender (the default), or down as in DirectX. */
  readonly green?: 'up' | 'down';
}

type Owner = ImageAsset | AssetSource<'sheet', SheetData> | AssetSource<'tilemap', MapData | MapWorld>;
type Owned = Texture | SheetData | MapData | MapWorld;

/** Gives an image, a sheet or a map's tiles a relief that catches light. List the result in the game's `assets`. */
export function normalMap(
  owner: Owner,
  images: NormalImages,
  options: NormalMapOptions = {},
): NormalMapAsset {
  checkOptions('normalMap', options, ['lazy', 'green']);
  const greenDown = choose('value of green', options.green ?? 'up', ['up', 'down']) === 'down';
  if (!['image', 'sheet', 'tilemap'].includes(owner?.kind)) {
    throw usageError(
      `normalMap() got ${describe(owner)} first. Give the image, sheet or map that it belongs to, and then its file.`,
    );
  }
  const isByTileset =
    Object.getPrototypeOf(images ?? 0) === Object.prototype && !isImageAsset(images as never);
  if (isByTileset && owner.kind !== 'tilemap')
    throw usageError(
      `normalMap() got names of tilesets for a ${owner.kind}. Give a file, or a list of files.`,
    );
  const groups = (isByTileset ? Object.entries(images) : [[undefined, images] as const]).map(
    ([tileset, files]) => ({
      tileset,
      sources: ([files].flat() as NormalImage[]).map((file) =>
        isImageAsset(file) ? file : image(file, { content: 'data', mipmaps: false }),
      ),
    }),
  );
  return {
    kind: 'normalMap',
    origin: groups.flatMap(({ sources }) => sources.map(({ origin }) => origin)).join(', '),
    lazy: options.lazy ?? owner.lazy,
    async load(context) {
      const value = await context.use<Owned>(owner);
      const pairs: NormalPair[] = [];
      for (const { tileset, sources } of groups) {
        const textures = texturesOf(value, tileset);
        if (textures.length !== sources.length) {
          const remedy =
            owner.kind === 'tilemap' && !tileset ? 'Give them by the names of their tilesets' : 'Give a list';
          throw new Error(
            `it has ${sources.length} for the ${textures.length} images of ${tileset ?? owner.origin}. ${remedy}, with one for each image.`,
          );
        }
        for (const [index, texture] of textures.entries()) {
          const { id, width, height } = await sources[index].load(context);
          if (width !== texture.width || height !== texture.height) {
            throw new Error(
              `${sources[index].origin} is ${width}×${height}, and its image is ${texture.width}×${texture.height}. Export both at one size.`,
            );
          }
          pairs.push({ image: texture.id, normals: id, greenDown });
        }
      }
      return { pairs };
    },
  };
}

/** In the order in which frames or tiles first use them. */
function texturesOf(value: Owned, tileset: string | undefined): Texture[] {
  if ('id' in value) return [value];
  if ('frames' in value) return [...new Set(value.frames.map(({ texture }) => texture))];
  const maps = 'levels' in value ? value.levels.map(({ map }) => map) : [value];
  const names = [...new Set(maps.flatMap(({ tilesets }) => tilesets.map(({ name }) => name)))];
  if (tileset !== undefined && !names.includes(tileset)) throw unknownName('tileset', tileset, names);
  // The levels of an LDtk project share one table of tiles.
  const tables = [...new Set(maps.map(({ tiles }) => tiles))];
  const tiles = tables
    .flatMap((table) => [...table.values()])
    .filter((tile) => tileset === undefined || tile.tileset.name === tileset);
  return [...new Set(tiles.map(({ frame }) => frame.texture))];
}
