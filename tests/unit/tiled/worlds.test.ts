import { readFileSync } from 'node:fs';
import { Collider, collisions, defineGame, worldPose } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import {
  MapCollider,
  getTile,
  mapLayer,
  setTile,
  spawnMap,
  spawnedLevel,
  tiledWorld,
  tilemap,
  tilemaps,
} from 'tandem-engine/tiled';
import { expect, test } from 'vitest';
import { blank, mapJson, tileLayer, tileset, utf8 } from '../../support/tiled-maps';
import { load } from './support';

const room = (more?) => utf8(mapJson([tileLayer(['1.', '..'])], more));
const assetOf = (file, files = {}, maps?) =>
  tiledWorld(file instanceof Uint8Array ? file : utf8(file), {
    maps,
    files: { 'tiles.png': blank(64, 64), ...files },
  });
const places = ({ levels }) =>
  levels.map(({ name, x, y, width, height }) => [name, x, y, width, height].join());
const patterned = (regexp, more = {}) => ({
  patterns: [{ regexp, multiplierX: 32, multiplierY: 32, ...more }],
});

test('places listed maps, each with paths that count from itself, and finds their neighbours', async () => {
  const maps = [
    { fileName: 'a.tmj', x: 0, y: 0 },
    { fileName: 'cave/a.tmj', x: 32, y: 8, width: 40, height: 24 },
    { fileName: 'b.tmj', x: -32, y: 32 },
    { fileName: 'far.tmj', x: 500, y: 0 },
  ];
  const files = {
    'a.tmj': room(),
    'cave/a.tmj': room(),
    'b.tmj': room(),
    'far.tmj': room(),
    'cave/tiles.png': blank(16, 16),
  };
  const world = await load(
    assetOf({ type: 'world', maps, properties: [{ name: 'act', type: 'int', value: 2 }] }, files),
  );
  expect(places(world)).toEqual([
    'a.tmj,0,0,32,32',
    'cave/a.tmj,32,-8,40,24',
    'b,-32,-32,32,32',
    'far,500,0,32,32',
  ]);
  expect(world.levels.map(({ map }) => map.tiles.size)).toEqual([16, 1, 16, 16]);
  expect(world.levels[0].neighbours.map(({ name, direction }) => `${name} ${direction}`)).toEqual([
    'cave/a.tmj east',
    'b southwest',
  ]);
  expect(world.properties).toEqual({ act: 2 });
});

test('tries patterns on the names in `files` and in `maps`', async () => {
  const file = patterned('r(-?\\d+)_(-?\\d+)\\.tmj', { offsetX: 5, mapHeight: 20 });
  const files = { './maps/r1_-2.tmj': room(), './maps/r0_0.tmj': room(), './maps/other.tmj': room() };
  expect(places(await load(assetOf(file, files)))).toEqual(['r0_0,5,0,32,20', 'r1_-2,37,64,32,20']);
  await expect(load(assetOf(file, files, ['r3_3.tmj']))).rejects.toThrow('it needs r3_3.tmj');
});

test.skipIf(!process.env.TANDEM_SAMPLES)('reads the sample worlds', async () => {
  const sample = (name) =>
    new Uint8Array(readFileSync(`${process.env.TANDEM_SAMPLES}/tiled/rs-tiled/world/${name}.world`));
  const listed = await load(assetOf(sample('world_basic'), { 'map01.tmx': room(), 'map02.tmx': room() }));
  expect(places(listed)).toEqual(['map01,0,0,960,640', 'map02,960,0,960,640']);
  const matched = await load(assetOf(sample('world_pattern'), { 'map-x04-y04-plains.tmx': room() }));
  expect(places(matched)).toEqual(['map-x04-y04-plains,2800,-1680,640,480']);
  await expect(load(assetOf(sample('world_pattern'), { 'OVERFLOW-x099-y099.tmx': room() }))).rejects.toThrow(
    'would lie at',
  );
});

test.each([
  [{ maps: [] }, /has no maps/],
  [{ maps: [{ x: 0 }] }, /maps\[0\], "fileName" is missing/],
  [{ maps: [{ fileName: 'bad.tmj' }] }, /in bad.tmj, at layers\[0\], there are 1 cells/],
  [{ maps: Array.from({ length: 4001 }, (_, i) => ({ fileName: `${i}` })) }, /limit of 4000 levels/],
  [patterned('r(\\d)_(\\d)'), /match none.*give the maps' names as `maps`/],
  [patterned('r(\\d)'), /captures 1 groups/],
  [patterned('r(\\d)('), /not a regular expression/],
  [patterned('(a+)+(b)'), /could take too long/],
  [patterned('(.*.*.*.*)(.*.*.*)x'), /could take too long/],
  [patterned('(b)(a)d'), /bad.tmj would lie at NaN/],
  [mapJson([]), /a "map", not a Tiled world/],
])('refuses a broken world, %#', async (file, message) => {
  const bad = utf8(mapJson([tileLayer(['1.'], { data: [1] })]));
  await expect(load(assetOf(file, { 'bad.tmj': bad }))).rejects.toThrow(message);
});

test('tilemap() points to tiledWorld()', () =>
  expect(load(tilemap(utf8({ type: 'world', maps: [] })))).rejects.toThrow('Load it with tiledWorld()'));

test("a save follows a map that was moved, and renumbers only that map's tiles", async () => {
  const gameOf = (x, b) =>
    defineGame({
      plugins: [tilemaps(), collisions()],
      assets: {
        land: assetOf(
          { maps: [{ fileName: 'a.tmj' }, { fileName: 'b.tmj', x }, { fileName: 'bare.tmj' }] },
          { 'a.tmj': room(), 'b.tmj': b, 'bare.tmj': utf8(mapJson([])) },
        ),
      },
      setup(world) {
        for (const level of ['a', 'b', 'bare'])
          spawnMap(world, 'land', { level, layers: { Ground: [MapCollider] } });
      },
    });
  const ground = (world, name) => mapLayer(world, spawnedLevel(world, 'land', name), 'Ground');
  const old = await simulate(gameOf(32, room()));
  for (const name of 'ab') setTile(old.world, ground(old.world, name), 1, 1, 3);
  const shifted = utf8(
    mapJson([tileLayer(['..', '..'])], { tilesets: [tileset({ name: 'new' }), tileset({ firstgid: 17 })] }),
  );
  const { world } = await (await simulate(gameOf(100, shifted))).load(await old.save());
  expect([...'ab'].map((name) => getTile(world, ground(world, name), 1, 1).gid)).toEqual([3, 19]);
  expect(
    world
      .query(Collider)
      .map((e) => worldPose(world, e).x)
      .sort(),
  ).toEqual([124, 24, 8]);
});
