import { collisions, component, defineGame } from 'tandem-engine';
import { MapCollider, ldtk, mapLayer, spawnMap, spawnedLevel, tilemaps } from 'tandem-engine/ldtk';
import { simulate } from 'tandem-engine/testing';
import { blank, utf8 } from '../../support/tiled-maps';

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
