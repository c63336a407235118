import type { Fields } from '../files/fields';
import { plainFrame } from '../sheets/sheet-data';
import { imageSettings } from '../image';
import type { LoadContext } from '../source';
import type { Budget } from '../tiled/limits';
import { type LayerTiles, MAX_VALUE, plainTile, plainTileset } from './tilesets';
import { MAX_GRID, byUid, colorOf } from './values';

/** Texels in a row of the image that has one for each value. */
const PALETTE_WIDTH = 512;

/** The values of each IntGrid layer as tiles, by the layer's uid. A tile's picture is its value's colour. */
export async function readIntGrids(
  layers: ReadonlyMap<number, Fields>,
  context: LoadContext,
  budget: Budget,
): Promise<Map<number, LayerTiles>> {
  const count = [...layers.values()].reduce((sum, layer) => {
    budget.spend('tiles in its tilesets', layer.array('intGridValues').length, layer);
    return sum + layer.array('intGridValues').length;
  }, 0);
  if (!count) return new Map();
  const [width, height] = [Math.min(count, PALETTE_WIDTH), Math.ceil(count / PALETTE_WIDTH)];
  const data = new Uint8Array(width * height * 4);
  let next = 0;
  const listed = Array.from(layers, ([uid, layer]) => {
    const values = layer.list('intGridValues').map((value) => {
      const color = colorOf(value, 'color') ?? '#000000';
      data.set([...[1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)), 255], next * 4);
      return { value, color, x: next % width, y: Math.floor(next++ / width) };
    });
    return { uid, layer, values };
  });
  const source = { type: 'pixels', width, height, data } as const;
  const texture = await context.addTexture({ ...imageSettings({ filter: 'nearest' }), source });

  return new Map(
    listed.map(({ uid, layer, values }) => {
      const tileset = plainTileset(layer.text('identifier'), 0);
      const size = layer.integer('gridSize', undefined, 1, MAX_GRID);
      const groups = byUid(layer, 'intGridValuesGroups');
      const tiles = values.map(({ value: entry, color, x, y }) => {
        const value = entry.integer('value', undefined, 1, MAX_VALUE);
        const group = groups.get(entry.integer('groupUid', 0))?.text('identifier', '');
        return plainTile(tileset, value, plainFrame('', texture, { x, y, width: 1, height: 1 }), {
          class: entry.text('identifier', '') || String(value),
          properties: { value, color, ...(group && { group }) },
          width: size,
          height: size,
        });
      });
      return [
        uid,
        { tiles: new Map(tiles.map((tile) => [tile.gid, tile])), tilesets: [tileset], overhang: 0 },
      ];
    }),
  );
}
