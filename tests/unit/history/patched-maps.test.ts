import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import {
  Collider,
  Transform,
  collisions,
  component,
  defineGame,
  resource,
  tag,
  worldPose,
} from 'tandem-engine';
import { BodyShape, physics } from 'tandem-engine/physics';
import { goToScene, scenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { MapCollider, MapLayer, MapObject, TileSprite, Tilemap, getTile, mapData } from 'tandem-engine/tiled';
import { mapLayer, mapObject, setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { describe, expect, test } from 'vitest';
import * as flat from '../../fixtures/formats/every-plugin/flat';
import { blank, mapJson, objectLayer, tileLayer, tileset, utf8 } from '../../support/tiled-maps';

const Coin = component('Coin', { worth: 1 });

const Hero = tag('Hero');
const Tally = resource('SpawnTally', { spawned: 0 });

const gameOf = (file, more) =>
  defineGame({
    capacity: 500,
    plugins: [tilemaps(), collisions(), physics(), mapBodies()],
    assets: {
      level: tilemap(utf8(file), { files: { 'tiles.png': blank(64, 64), 'more.png': blank(32, 32) } }),
    },
    setup(world) {
      const layers = { Ground: [MapCollider, MapBody] };
      spawnMap(world, 'level', { layers, objects: { coin: (world, entity) => world.add(entity, Coin) } });
    },
    ...more,
  });

const ground = (rows) => tileLayer(rows, { id: 1 });
const coin = (id, x, y = 0) => ({ id, name: `coin ${id}`, type: 'coin', x, y, width: 8, height: 8 });
const things = (objects) => objectLayer(objects, { id: 2 });

/** Plays on the old map, and loads the save into the game with the new one. */
async function patch(before, after, play) {
  const old = (await simulate(gameOf(before))).step();
  play?.(old.world);
  const sim = await (await simulate(gameOf(after))).load(await old.step().save());
  return sim.step().world;
}

const layerOf = (world, name = 'Ground') => mapLayer(world, world.single(Tilemap), name);
const rowOf = (world, columns, name = 'Ground') =>
  Array.from({ length: columns }, (_, column) => getTile(world, layerOf(world, name), column, 0)?.gid ?? 0);
const boxes = (world, Shape) =>
  world
    .query(Shape)
    .map((e) =>
      [
        worldPose(world, e).x,
        worldPose(world, e).y,
        world.get(e, Shape).width,
        world.get(e, Shape).height,
      ].join(),
    )
    .sort();

/** All that a player could tell of a map, with its layers and objects in drawing order. */
function describeMap(world) {
  const map = mapData(world, world.single(Tilemap));
  const inOrder = [...world.query(Transform)].sort(
    (a, b) => world.entities.spawnOrder[a] - world.entities.spawnOrder[b],
  );
  const drawn = inOrder.flatMap((e) => {
    if (world.has(e, MapLayer)) return map.layers[world.get(e, MapLayer).index].name;
    if (!world.has(e, MapObject)) return [];
    const { x, y } = worldPose(world, e);
    return {
      id: world.get(e, MapObject).id,
      x,
      y,
      isCoin: world.has(e, Coin),
      isTile: world.has(e, TileSprite),
    };
  });
  return {
    drawn,
    tiles: rowOf(world, 6),
    colliders: boxes(world, Collider),
    bodies: boxes(world, BodyShape),
  };
}

const anyMap = fc
  .record({
    columns: fc.integer({ min: 2, max: 6 }),
    cells: fc.array(fc.nat(2), { minLength: 12, maxLength: 12 }),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    kept: fc.subarray([2, 3]),
    ids: fc.shuffledSubarray([1, 2, 3, 4]),
    places: fc.array(fc.nat(2), { minLength: 5, maxLength: 5 }),
  })
  .map(({ columns, cells, order, kept, ids, places }) => {
    const rows = [cells.slice(0, columns), cells.slice(6, 6 + columns)];
    const object = (id) =>
      id === 4 ? { id, gid: 3, x: places[id] * 9, y: 16, width: 16, height: 16 } : coin(id, places[id] * 9);
    const scenery = (name, id) => tileLayer(rows.toReversed(), { name, id });
    const layers = [ground(rows), things(ids.map(object)), scenery('Sky', 3), scenery('Fog', 4)];
    const listed = order.filter((index) => index < 2 || kept.includes(index));
    return mapJson(
      listed.map((index) => layers[index]),
      { width: columns, height: 2 },
    );
  });

test('after any edit, a save that changed nothing loads as the new map would spawn', () =>
  fc.assert(
    fc.asyncProperty(anyMap, anyMap, async (before, after) => {
      const fresh = (await simulate(gameOf(after))).step(3);
      expect(describeMap(await patch(before, after))).toEqual(describeMap(fresh.world));
    }),
    { numRuns: 40 },
  ));

test('cells that the game has set keep their tiles, and the others follow the file', async () => {
  const world = await patch(mapJson([ground(['111.'])]), mapJson([ground(['12..2'])]), (world) => {
    setTile(world, layerOf(world), 0, 0, null);
    setTile(world, layerOf(world), 3, 0, 5);
  });
  expect(rowOf(world, 5)).toEqual([0, 2, 0, 5, 2]);
  expect(boxes(world, Collider)).toEqual(['24,-8,16,16', '64,-8,32,16']);
});

test('a tile that the game has set is the same tile after a tileset is put before its own', async () => {
  const tilesets = [tileset({ name: 'more', image: 'more.png' }), tileset({ firstgid: 5 })];
  const dig = (world) => setTile(world, layerOf(world), 1, 0, 3);
  const world = await patch(mapJson([ground(['1.'])]), mapJson([ground(['5.'])], { tilesets }), dig);
  expect(rowOf(world, 2)).toEqual([5, 7]);
});

test('objects follow the file, except in what the game has done to them', async () => {
  const before = mapJson([ground(['1.']), things([coin(1, 0), coin(2, 10), coin(3, 20), coin(4, 30)])]);
  const after = mapJson([ground(['1.']), things([coin(1, 1), coin(2, 11, 50), coin(4, 31), coin(5, 40)])]);
  const world = await patch(before, after, (world) => {
    const find = (id) => mapObject(world, world.single(Tilemap), `coin ${id}`);
    world.despawn(find(1));
    world.set(find(2), Transform, { x: 99 });
    world.set(find(4), Coin, { worth: 7 });
  });
  const coins = world.query(Coin).map((e) => {
    const { x, y } = worldPose(world, e);
    return [world.get(e, MapObject).id, [x, y, world.get(e, Coin).worth]];
  });
  expect(Object.fromEntries(coins)).toEqual({ 2: [99, -4, 1], 4: [35, -4, 7], 5: [44, -4, 1] });
});

test('a save of version 0.1.0 follows a map that has gained a layer and moved a wall', async () => {
  const save = readFileSync(new URL('../../fixtures/formats/every-plugin/flat-v1-2.save', import.meta.url));
  const level = flat.levelFile();
  const [walls] = level.layers;
  [walls.data[29], walls.data[30]] = [0, 2];
  level.layers.unshift({ ...walls, id: 9, name: 'Sky', data: walls.data.map(() => 4) });
  const open = async (file) => (await (await simulate(flat.createGame(file))).load(save)).step().world;
  const [world, unpatched] = [await open(level), await open(flat.levelFile())];

  const gids = (world, name, row) =>
    Array.from({ length: 12 }, (_, column) => getTile(world, layerOf(world, name), column, row)?.gid ?? 0);
  expect(gids(world, 'Sky', 0)).toEqual(Array(12).fill(4));
  expect(gids(world, 'Ground', 5)).toEqual(gids(unpatched, 'Ground', 5));
  expect(world.has(layerOf(world, 'Walls'), MapCollider)).toBe(true);
  expect(world.has(layerOf(world, 'Sky'), MapCollider)).toBe(false);
  expect(boxes(world, Collider)).toContain('104,-40,16,16');
  expect(boxes(world, Collider)).not.toContain('88,-40,16,16');
});

test("an edited object's components follow its size and properties, except where the game has changed them", async () => {
  const zone = (id, width, worth) => ({
    ...coin(id, 0),
    width,
    properties: [{ name: 'worth', type: 'int', value: worth }],
  });
  const file = (...values) => mapJson([ground(['..']), things([zone(1, ...values), zone(2, ...values)])]);
  const objects = {
    coin(world, entity, { width, properties: { worth } }) {
      world.resource(Tally).spawned++;
      world.add(entity, Coin({ worth }), Collider({ width, height: 8, sensor: true }));
    },
  };
  const game = (map) => gameOf(map, { setup: (world) => spawnMap(world, 'level', { objects }) });
  const old = await simulate(game(file(8, 1)));
  old.world.set(old.world.query(Coin)[1], Coin, { worth: 0 });
  old.world.set(old.world.query(Coin)[1], Transform, { angle: 1 });
  const { world } = await (await simulate(game(file(64, 5)))).load(await old.save());
  const values = (e) => [world.get(e, Coin).worth, world.get(e, Collider).width, world.get(e, Transform).x];
  expect(world.query(Coin).map(values)).toEqual([
    [5, 64, 32],
    [0, 64, 32],
  ]);
  expect(world.resource(Tally).spawned).toBe(2);
});

test('collision follows the name when two layers swap theirs, and cells outside a shrunk map go', async () => {
  const before = mapJson([ground(['1...']), tileLayer(['.1..'], { id: 5, name: 'Draft' })]);
  const after = mapJson([tileLayer(['1.'], { id: 1, name: 'Old' }), tileLayer(['.1'], { id: 5 })]);
  const world = await patch(before, after, (world) => setTile(world, layerOf(world, 'Draft'), 3, 0, 1));
  expect(boxes(world, Collider)).toEqual(['24,-8,16,16']);
});

test('a cell that the game set takes its collider with it when the map shrinks', async () => {
  const dig = (world) => setTile(world, layerOf(world), 3, 0, 1);
  const world = await patch(mapJson([ground(['1...'])]), mapJson([ground(['1.'])]), dig);
  expect([boxes(world, Collider), boxes(world, BodyShape).length]).toEqual([['8,-8,16,16'], 1]);
});

describe("a new object gets its own map's function", () => {
  const objects = { coin: (world, entity) => world.add(entity, Coin) };
  const spawn = (world) => spawnMap(world, 'level', { objects });
  const files = [[coin(1, 0)], [coin(1, 0), coin(2, 9)]].map((coins) =>
    mapJson([ground(['1.']), things(coins)]),
  );
  async function coinsAfterPatch(parts) {
    const old = (await simulate(gameOf(files[0], parts))).step(20);
    return (await (await simulate(gameOf(files[1], parts))).load(await old.save())).world.query(Coin).length;
  }
  function enter(world) {
    world.spawn(Hero);
    world.single(Hero);
    spawn(world);
  }
  const late = (options) => ({
    setup() {},
    systems: [(world) => world.tick === 10 && spawnMap(world, 'level', options)],
  });

  test.each(
    Object.entries({
      'a system keeps it in place': {
        setup() {},
        systems: [(world) => world.tick > 10 && !world.query(Tilemap).length && spawn(world)],
      },
      'it is spawned again as a minimap': { setup: (world) => [spawn(world), spawnMap(world, 'level')] },
      'a later scene enters it': {
        setup() {},
        plugins: [
          tilemaps(),
          scenes({
            title: { systems: [(world) => world.tick === 10 && goToScene(world, 'cave')] },
            cave: { enter },
          }),
        ],
      },
      'the plugin has the function': { ...late(), plugins: [tilemaps({ objects })] },
    }),
  )('when %s', async (_, parts) => expect(await coinsAfterPatch(parts)).toBe(2));

  test('or the save is refused, where that cannot be found', () =>
    expect(coinsAfterPatch(late({ objects }))).rejects.toThrow(
      /"level" has a new or edited "coin".*tilemaps\(\{ objects \}\)/,
    ));
});
