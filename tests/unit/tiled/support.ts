import { collisions, defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { getTile, mapLayer, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { blank, utf8 } from '../../support/tiled-maps';

export function gameOf(file, { files = {}, options, setup, systems } = {}) {
  const level = tilemap(file instanceof URL || file instanceof Uint8Array ? file : utf8(file), {
    files: file instanceof URL ? {} : { 'tiles.png': blank(64, 64), ...files },
  });
  return defineGame({
    capacity: 2000,
    plugins: [tilemaps(), collisions({ layers: ['hazard'] })],
    assets: { level },
    systems,
    setup(world) {
      spawnMap(world, level, options);
      setup?.(world);
    },
  });
}

export async function open(file, parts) {
  const sim = await simulate(gameOf(file, parts));
  const { world } = sim;
  const map = 1;
  const layer = (name = 'Ground') => mapLayer(world, map, name);
  const data = world.assets.get('level');
  const gids = (name) => {
    const [entity, { column, row, columns, rows }] = [layer(name), data.area];
    const gidAt = (i) =>
      getTile(world, entity, column + (i % columns), row + Math.floor(i / columns))?.gid ?? 0;
    return Array.from({ length: columns * rows }, (_, i) => gidAt(i));
  };
  return { sim, world, map, layer, data, gids };
}

/** Loads an asset alone, which is far quicker than starting a game. Every image file is 64×64. */
export const load = (asset) =>
  asset.load({
    name: 'test',
    fetch: () => Promise.reject(new Error('there is no such file.')),
    addTexture: async ({ source: { width = 64, height = 64 } }) => ({ id: 1, width, height }),
  });

/** A Zstandard frame that stores up to 31 bytes as they are. */
export const zstd = (bytes) => [
  0x28,
  0xb5,
  0x2f,
  0xfd,
  0x20,
  bytes.length,
  (bytes.length << 3) | 1,
  0,
  0,
  ...bytes,
];
