import { collisions, component, defineGame } from 'tandem-engine';
import { MapCollider, ldtk, mapLayer, spawnMap, spawnedLevel, tilemaps } from 'tandem-engine/ldtk';
import { simulate } from 'tandem-engine/testing';
import { chunkKey, indexInChunk } from '../../../src/assets/tiled/chunks';
import { blank, utf8 } from '../../support/tiled-maps';
import { load } from '../tiled/support';

export const Coin = component('Coin', { worth: 1 });

export const assetOf = (file, files = {}) =>
  ldtk(file instanceof Uint8Array ? file : utf8(file), { files: { 'tiles.png': blank(64, 64), ...files } });

export const OPTIONS = {
  layers: { Walls: [MapCollider] },
  objects: {
    Coin: (world, entity, { properties }) => world.add(entity, Coin({ worth: properties.worth ?? 1 })),
  },
};

/** Spawns every level. */
export const gameOf = (file, options: object = OPTIONS, more = {}) =>
  defineGame({
    capacity: 500,
    plugins: [tilemaps(), collisions()],
    assets: { rooms: assetOf(file) },
    setup(world) {
      for (const level of world.assets.get('rooms').levels) spawnMap(world, 'rooms', { level, ...options });
    },
    ...more,
  });

export const open = async (...parts) => (await simulate(gameOf(...parts))).world;
export const rootOf = (world, level = 'Hall') => spawnedLevel(world, 'rooms', level);
export const layerOf = (world, name = 'Walls', level = 'Hall') => mapLayer(world, rootOf(world, level), name);

/** Each layer that has tiles from rules. `drawn` lists them as in the file, and `redone` as the rules here make them. */
export async function layersOf(file, files = {}) {
  const { levels } = await load(assetOf(file, files));
  return levels.flatMap(({ map }, i) =>
    file.levels[i].layerInstances
      .filter((layer) => layer.autoLayerTiles?.length)
      .map((exported) => {
        const { art, own } = map.layers.find((layer) => layer.name === exported.__identifier);
        // Every cell is "changed" to what it is, so that the rules run everywhere.
        const everywhere = new Map();
        for (let cell = 0; cell < own.area.columns * own.area.rows; cell++) {
          const at = [cell % own.area.columns, Math.floor(cell / own.area.columns)] as const;
          const [key, index] = [chunkKey(...at), indexInChunk(...at)];
          if (!everywhere.has(key)) everywhere.set(key, new Map());
          everywhere.get(key).set(index, map.layers[art.source].chunks.get(key)?.[index] ?? 0);
        }
        const list = (changes) => () =>
          [...everywhere.keys()]
            .flatMap((key) => art.stampsIn(key, new Map(), changes))
            .sort((a, b) => a.order - b.order)
            .map(({ x, y, gid, rule }) =>
              [rule, x, 0 - y, art.tiles.get(gid & 0xfffffff).id, (gid >>> 31) | ((gid >>> 29) & 2)].join(),
            );
        return { exported, hasRules: !!art.tiler, drawn: list(new Map()), redone: list(everywhere) };
      }),
  );
}
