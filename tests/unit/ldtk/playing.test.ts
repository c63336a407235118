import { Collider, Transform, Velocity, collisions, worldPose } from 'tandem-engine';
import * as L from 'tandem-engine/ldtk';
import { BodyShape, physics } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { describe, expect, test } from 'vitest';
import {
  entity,
  field,
  intGrid,
  level,
  project,
  tile,
  tiles,
  tilesetDef,
  twoRooms,
} from '../../support/ldtk-projects';
import { mapJson, objectLayer } from '../../support/tiled-maps';
import { open as openTiled } from '../tiled/support';
import { Coin, OPTIONS, gameOf, layerOf, open, rootOf } from './support';

const boxes = (world, Shape = Collider) =>
  world
    .query(Shape, L.MapSolid)
    .map((e) =>
      [
        world.get(e, L.MapSolid).class,
        worldPose(world, e).x,
        worldPose(world, e).y,
        world.get(e, Shape).width,
        world.get(e, Shape).height,
      ].join(),
    )
    .sort();
const placeOf = (world, e) => [worldPose(world, e).x, worldPose(world, e).y];

test('an IntGrid collides on its own grid and offset, and follows setTile', async () => {
  const walls = intGrid(['112.', '11..'], { __gridSize: 8, __pxTotalOffsetX: 2, __pxTotalOffsetY: 3 });
  const other = intGrid(['1'], { __identifier: 'Zones', layerDefUid: 9, __gridSize: 32 });
  const world = await open(project([level('Hall', [walls, other], { worldX: 100, worldY: 200 })]));
  expect(boxes(world)).toEqual(['wall,110,-211,16,16', 'water,122,-207,8,8']);
  const layer = layerOf(world);
  expect(L.cellAt(world, layer, { x: 119, y: -204 })).toEqual({ column: 2, row: 0 });
  expect(L.getTile(world, layer, 2, 0)).toMatchObject({
    gid: 2,
    id: 2,
    class: 'water',
    properties: { value: 2, group: 'liquids' },
  });
  L.setTile(world, layer, 2, 0, 'wall');
  L.setTile(world, layer, 2, 1, 1);
  L.setTile(world, layer, 3, 1, { id: 2 });
  expect(boxes(world)).toEqual(['wall,114,-211,24,16', 'water,130,-215,8,8']);
  expect(() => L.setTile(world, layer, 4, 0, 1)).toThrow('Keep to columns 0 to 3');
  expect(() => L.setTile(world, layer, 0, 0, 3)).toThrow('no tile with the gid 3');
});

test('a wall stops a body, and MapBody has the same shapes', async () => {
  const layers = { Walls: [L.MapCollider, MapBody] };
  const sim = await simulate(
    gameOf(twoRooms(), { layers }, { plugins: [collisions(), physics(), mapBodies()] }),
  );
  const hero = sim.world.spawn(
    Transform({ x: 40, y: -56 }),
    Velocity({ x: 120 }),
    Collider({ width: 8, height: 8, response: 'push' }),
  );
  expect(sim.step(30).world.get(hero, Transform).x).toBeCloseTo(60, 1);
  expect(boxes(sim.world, BodyShape)).toEqual(['wall,72,-56,16,16', 'wall,8,-40,16,16']);
});

test('a stack gives its top tile that has a tag', async () => {
  const tilesets = [
    tilesetDef({
      enumTags: [{ enumValueId: 'Rock', tileIds: [3] }],
      customData: [{ tileId: 3, data: 'hard' }],
    }),
  ];
  const floor = tiles([tile(3, 0, 0, { f: 1 }), tile(4, 0, 0), tile(4, 16, 0), tile(5, 16, 0)]);
  const world = await open(project([level('Hall', [floor])], { defs: { tilesets } }), {});
  expect([0, 1, 2].map((column) => L.getTile(world, layerOf(world, 'Floor'), column, 0))).toMatchObject([
    {
      id: 3,
      tileset: 'Set',
      class: 'Rock',
      flipX: true,
      flipY: false,
      properties: { tags: ['Rock'], data: 'hard' },
    },
    { id: 5 },
    null,
  ]);
});

test('finds levels, and follows a reference into another', async () => {
  const world = await open(
    twoRooms(),
    {},
    { setup: (world) => L.spawnMap(world, 'rooms', { level: 'Hall', ...OPTIONS }) },
  );
  const hall = rootOf(world);
  const { to } = L.locateObject(world, 'rooms', 'door').object.properties;
  expect([L.mapObject(world, hall, to), rootOf(world, 'Vault')]).toEqual([null, null]);
  const [east] = L.mapLevel(world, L.mapObject(world, hall, 'copper')).neighbours;
  expect([east.direction, L.locateObject(world, 'rooms', to).level.name]).toEqual(['east', 'Vault']);
  const vault = L.spawnMap(world, 'rooms', { level: east, ...OPTIONS, with: [Transform({ z: 1 })] });
  expect(placeOf(world, L.mapObject(world, hall, to))).toEqual([104, -40]);
  expect(L.mapBounds(world, vault)).toMatchObject({ left: 64, top: -16, width: 64 });
  expect([63, 64, 128].map((x) => L.levelAt(world, 'rooms', { x, y: -20 })?.name)).toEqual([
    'Hall',
    'Vault',
    undefined,
  ]);
  expect(placeOf(world, L.spawnMap(world, 'rooms', { level: east, with: [Transform({ x: 0 })] }))).toEqual([
    0, 0,
  ]);
  expect(() => L.spawnMap(world, 'rooms')).toThrow('Give `level` as one of: Hall, Vault');
  expect(() => L.spawnMap(world, 'rooms', { level: 'hall' })).toThrow('no level named "hall"');
});

describe('a function whose class differs only by letter case', () => {
  const nothing = () => {};
  const message = /class "Coin", but the function in `objects` is for "coin"/;

  test('is an error, in a call or in the plugin, even beside "*"', async () => {
    await expect(open(twoRooms(), { objects: { coin: nothing, '*': nothing } })).rejects.toThrow(message);
    await expect(
      open(twoRooms(), {}, { plugins: [L.tilemaps({ objects: { coin: nothing } })] }),
    ).rejects.toThrow(message);
  });

  test('is an error for Tiled too, unless each spelling has a function', async () => {
    const file = mapJson([
      objectLayer([
        { id: 1, type: 'coin' },
        { id: 2, type: 'Coin' },
      ]),
    ]);
    await expect(openTiled(file, { options: { objects: { coin: nothing } } })).rejects.toThrow(message);
    const { world } = await openTiled(file, { options: { objects: { coin: nothing, Coin: nothing } } });
    expect(world.query(L.MapObject)).toHaveLength(2);
  });
});

describe('a save', () => {
  async function patch(edit, play) {
    const old = (await simulate(gameOf(twoRooms()))).step();
    play?.(old.world);
    const file = twoRooms();
    edit(file, file.levels[0], file.levels[1]);
    return (await (await simulate(gameOf(file))).load(await old.step().save())).step().world;
  }
  const find = (world, iid) => L.mapObject(world, world.query(L.Tilemap)[0], iid);

  test('loads to the same state if nothing was edited', async () => {
    const sim = (await simulate(gameOf(twoRooms()))).step();
    L.setTile(sim.world, layerOf(sim.world), 1, 1, 'water');
    const again = await (await simulate(gameOf(twoRooms()))).load(await sim.step().save());
    expect(again.step().hash()).toBe(sim.step().hash());
  });

  test('follows entities by their iids, and keeps what was collected', async () => {
    const world = await patch(
      (_, hall, vault) => {
        hall.layerInstances[0].entityInstances.unshift(entity('Coin', 'new', 16, 0));
        Object.assign(vault.layerInstances[0].entityInstances[0], {
          px: [0, 0],
          fieldInstances: [field('worth', 'Int', 9)],
        });
      },
      (world) => world.despawn(find(world, 'copper')),
    );
    expect([find(world, 'copper'), world.query(Coin).length]).toEqual([null, 2]);
    expect([placeOf(world, find(world, 'new')), placeOf(world, find(world, 'gold'))]).toEqual([
      [24, -8],
      [72, -24],
    ]);
    expect(world.get(find(world, 'gold'), Coin).worth).toBe(9);
  });

  test('follows levels that were renamed, moved and reordered, with new layers and walls under its own changes', async () => {
    const world = await patch(
      (file, hall, vault) => {
        Object.assign(hall, { identifier: 'Lobby', worldX: -100 });
        const floor = tiles([tile(0, 0, 0)]);
        file.defs.layers.push(floor.def);
        for (const room of file.levels) room.layerInstances.push(floor);
        vault.layerInstances[1].intGridCsv[0] = 2;
        file.levels.reverse();
      },
      (world) => {
        L.setTile(world, layerOf(world), 0, 2, null);
        L.setTile(world, layerOf(world), 3, 3, 'water');
      },
    );
    expect(boxes(world)).toEqual(['wall,72,-56,16,16', 'water,-44,-56,16,16', 'water,72,-24,16,16']);
    expect(L.getTile(world, layerOf(world, 'Floor', 'Lobby'), 0, 0).id).toBe(0);
    expect(L.getTile(world, layerOf(world, 'Walls', 'Lobby'), 3, 3).class).toBe('water');
  });

  test('keeps a placed tile when another tileset comes before its own', async () => {
    const fileWith = (...more) =>
      project(
        [
          level('Hall', [tiles([], { __tilesetDefUid: 2 }), ...more]),
          level('Vault', [tiles([], { __tilesetDefUid: 2 })]),
        ],
        {
          defs: { tilesets: [tilesetDef(), tilesetDef({ uid: 2, identifier: 'Later' })] },
        },
      );
    const old = await simulate(gameOf(fileWith(), {}));
    for (const name of ['Hall', 'Vault'])
      L.setTile(old.world, layerOf(old.world, 'Floor', name), 0, 0, { id: 7 });
    const patched = await simulate(gameOf(fileWith(intGrid(['.'], { __tilesetDefUid: 1 })), {}));
    const { world } = await patched.load(await old.save());
    for (const name of ['Hall', 'Vault'])
      expect(L.getTile(world, layerOf(world, 'Floor', name), 0, 0)).toMatchObject({
        tileset: 'Later',
        id: 7,
      });
  });

  test('takes a level that was made again under its name, and is refused for one that is gone', async () => {
    const world = await patch((_, hall) => (hall.iid = 'another'));
    expect([L.mapLevel(world, find(world, 'copper')).id, world.query(L.Tilemap).length]).toEqual([
      'another',
      2,
    ]);
    await expect(patch((file) => file.levels.pop())).rejects.toThrow('the level "Vault" of "rooms"');
  });
});
