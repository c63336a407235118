import { tilemap } from 'tandem-engine/ldtk';
import { describe, expect, test } from 'vitest';
import {
  entities,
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
import { blank, mapJson, utf8 } from '../../support/tiled-maps';
import { load } from '../tiled/support';
import { assetOf } from './support';

const read = (file, files?) => load(assetOf(file, files));
const oneLevel = (layers, more?, rest?) => project([level('Hall', layers, more)], rest);
const around = ({ neighbours }) => neighbours.map(({ name, direction }) => `${name} ${direction}`);

test('gives an entity its centre, tags and every type of field', async () => {
  const fieldInstances = [
    ...[
      field('name', 'String', 'Bob'),
      field('hp', 'Int', 0),
      field('speed', 'Float', 1.5),
      field('mad', 'Bool', false),
    ],
    ...[
      field('skin', 'Color', '#FF8800'),
      field('job', 'LocalEnum.Job', 'Cook'),
      field('unset', 'String', null),
    ],
    field('boss', 'EntityRef', { entityIid: 'b', levelIid: 'x' }),
    field('route', 'Array<Point>', [{ cx: 1, cy: 2 }, null]),
    field('icon', 'Tile', { tilesetUid: 1, x: 16, y: 16, w: 16, h: 16 }),
    field('__proto__', 'Int', 3),
  ];
  const bob = entity('Guard', 'a', 24, 48, {
    __pivot: [0.5, 1],
    height: 32,
    __tags: ['actor'],
    fieldInstances,
  });
  const [{ map }] = (await read(oneLevel([entities([bob])]))).levels;
  const [object] = map.objects.values();
  expect(object).toMatchObject({
    iid: 'a',
    name: 'Bob',
    class: 'Guard',
    x: 24,
    y: -32,
    tags: ['actor'],
    pivot: [0.5, 0],
  });
  const { icon, ...others } = object.properties;
  expect(others).toEqual({
    ...{
      name: 'Bob',
      hp: 0,
      speed: 1.5,
      mad: false,
      skin: '#ff8800',
      job: 'Cook',
      boss: 'b',
      ['__proto__']: 3,
    },
    route: [{ column: 1, row: 2, x: 24, y: -40 }],
  });
  expect(map.tiles.get(icon.gid).id).toBe(5);
});

test('reads levels from their own files, whose images count from the project', async () => {
  const whole = oneLevel([intGrid(['12'])], {
    bgRelPath: 'art/sky.png',
    fieldInstances: [field('dark', 'Bool', true)],
  });
  const [hall] = whole.levels;
  const split = {
    ...whole,
    levels: [{ ...hall, layerInstances: null, externalRelPath: 'game\\Hall.ldtkl' }],
  };
  const files = { 'art/sky.png': blank(8, 8), 'game/art/sky.png': blank(4, 4) };
  const marked = utf8(`\ufeff${JSON.stringify(hall, null, 1).replaceAll('\n', '\r\n')}`);
  const [{ map }] = (await read(split, { ...files, 'Hall.ldtkl': marked })).levels;
  expect(map.layers.map(({ name }) => name)).toEqual(['(background)', 'Walls']);
  expect([map.layers[0].image.frame.width, map.properties]).toEqual([8, { dark: true }]);
  await expect(read(split, files)).rejects.toThrow('it needs game/Hall.ldtkl');
  await expect(read(split, { 'Hall.ldtkl': utf8('{\n"a"') })).rejects.toThrow(
    /Hall.ldtkl, but it is not valid JSON at line 2/,
  );
  await expect(read(split, { 'Hall.ldtkl': utf8({ ...hall, iid: 'x' }) })).rejects.toThrow(
    /in game\/Hall.ldtkl.*another level/,
  );
});

test("takes the editor's neighbours, and lays a linear world side by side", async () => {
  const __neighbours = [
    { levelIid: 'iid of B', dir: 'ne' },
    { levelIid: 'iid of C', dir: '<' },
  ];
  const levels = [level('A', [], { __neighbours, worldY: 8 }), level('B', [], { pxWid: 32 }), level('C', [])];
  const free = await read(project(levels));
  expect([around(free.levels[0]), free.levels[0].y]).toEqual([['B northeast', 'C below'], -8]);
  const row = await read(project(levels, { worldLayout: 'LinearHorizontal' }));
  expect([row.levels.map(({ x }) => x), around(row.levels[1])]).toEqual([
    [0, 64, 96],
    ['A west', 'C east'],
  ]);
  const column = await read(project(levels, { worldLayout: 'LinearVertical' }));
  expect([column.levels.map(({ y }) => y), around(column.levels[1])]).toEqual([
    [0, -64, -128],
    ['A north', 'C south'],
  ]);
});

test('keeps several worlds apart', async () => {
  const worlds = ['Up', 'Down'].map((identifier) => ({
    identifier,
    levels: [level('Start', [], { iid: identifier })],
  }));
  const { levels } = await read(project([], { worlds }));
  expect(levels.map(({ name, world, neighbours }) => [name, world, neighbours])).toEqual([
    ['Up/Start', 'Up', []],
    ['Down/Start', 'Down', []],
  ]);
});

test("needs no image that is unused, and none for the editor's icons", async () => {
  const tilesets = [
    tilesetDef({ relPath: 'gone.png' }),
    tilesetDef({ uid: 2, relPath: null, embedAtlas: 'LdtkIcons' }),
  ];
  const icon = entity('Spawn', 'a', 0, 0, { __tile: { tilesetUid: 2, x: 0, y: 0, w: 16, h: 16 } });
  const { levels } = await read(oneLevel([entities([icon])], {}, { defs: { tilesets } }));
  expect([...levels[0].map.objects.values()]).toMatchObject([{ gid: 0, shape: 'rectangle' }]);
});

describe('refuses', () => {
  const huge = { __cWid: 400_000, __cHei: 400_000 };
  const large = (i) => level(`L${i}`, [tiles([], { __cWid: 5000, __cHei: 5000 })]);
  test.each([
    ['a Tiled map', mapJson([]), /no LDtk project.*tilemap\(\)/],
    ['a level alone', level('Hall', []), /single level.*\.ldtk file/],
    ['an old project', { ...twoRooms(), jsonVersion: '0.9.3' }, /LDtk 0\.9\.3.*1\.0 or later/],
    ['no levels', project([]), /no levels/],
    [
      'too few cells',
      oneLevel([intGrid(['11'], { __cWid: 3 })]),
      /levels\[0\]\.layerInstances\[0\], "intGridCsv" has 2 cells/,
    ],
    ['an unknown value', oneLevel([intGrid(['17'])]), /column 1, row 0 has the value 7/],
    [
      'an unknown tile',
      oneLevel([tiles([tile(16, 0, 0)])]),
      /gridTiles\[0\], the tileset "Set" has no tile 16/,
    ],
    ['an unknown tileset', oneLevel([tiles([], { __tilesetDefUid: 9 })]), /no tileset has that uid/],
    ['an unknown kind of layer', oneLevel([tiles([], { __type: 'Sound' })]), /"__type" is "Sound"/],
    [
      'a field of another type',
      oneLevel([], { fieldInstances: [field('hp', 'Int', 'x')] }),
      /"hp" is "x", but must be a number/,
    ],
    [
      'an iid twice',
      oneLevel([entities([entity('A', 'a', 0, 0), entity('A', 'a', 9, 9)])]),
      /iid a is used twice/,
    ],
    ['a vast layer', oneLevel([tiles([], huge)]), /level passes the limit of 32000000 cells/],
    ['vast levels', project([0, 1, 2, 3, 4, 5].map(large)), /project passes the limit of 128000000 cells/],
    [
      'a vast tileset',
      oneLevel([tiles([])], {}, { defs: { tilesets: [tilesetDef({ __cWid: 1e8 })] } }),
      /limit of 1000000 tiles/,
    ],
    ['too many levels', project(Array(4001).fill(level('A', []))), /limit of 4000 levels/],
  ])('%s', (_, file, message) => expect(read(file)).rejects.toThrow(message));

  test('a project given to tilemap()', () =>
    expect(load(tilemap(utf8(twoRooms())))).rejects.toThrow('Load it with ldtk()'));

  test("Aseprite's own file, unless an export stands in for it", async () => {
    const file = oneLevel(
      [tiles([])],
      {},
      { defs: { tilesets: [tilesetDef({ relPath: 'art/set.aseprite' })] } },
    );
    const context = {
      name: 'test',
      fetch: () => Promise.reject(new Error()),
      addTexture: () => Promise.reject(new Error()),
    };
    const asset = assetOf(file, { 'set.aseprite': Uint8Array.of(0, 0, 0, 0, 0xe0, 0xa5) });
    await expect(asset.load(context)).rejects.toThrow(
      /art\/set.aseprite is Aseprite's own file.*Export it as a PNG/,
    );
    expect((await read(file, { 'set.aseprite': blank(32, 16) })).levels[0].map.tiles.size).toBe(2);
  });
});
