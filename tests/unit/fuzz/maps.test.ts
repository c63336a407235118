import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { collisions } from 'tandem-engine';
import { NineSlice, SheetSprite, TilingSprite, sheet, sheets } from 'tandem-engine/sheets';
import { MapCollider, MapLayer, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { blank, mapJson, objectLayer, tileLayer, tileset, tmx, utf8 } from '../../support/tiled-maps';
import { smallSim } from '../ecs/small-world';
import { zstd } from '../tiled/support';
import { damagedBytes, damagedData, damagedText } from './damage';
import { expectFinite, fuzz, playAndDraw } from './harness';

const bytes = Buffer.from(Uint32Array.of(1, 2, 0, 3).buffer);
const base64 = (data) => Buffer.from(data).toString('base64');
const properties = [
  { name: 'a', type: 'list', value: [{ type: 'color', value: '#ff0000' }] },
  { name: 'b', type: 'class', value: { c: 1 } },
];
const shapes = [
  {
    x: 1,
    y: 2,
    polygon: [
      { x: 0, y: 0 },
      { x: 4, y: 1 },
    ],
  },
  { ellipse: true, width: 3, height: 2, rotation: 5 },
];
const template = `<template><tileset firstgid="1" source="a.tsx"/>
<object type="a" gid="2" width="2" rotation="30"/></template>`;
const external = `<tileset name="a" tilewidth="16" tileheight="16" margin="1" spacing="2" columns="3" tilerendersize="grid">
<tileoffset x="1" y="2"/><grid orientation="isometric" width="16" height="8"/>
<image source="tiles.png" trans="ff00ff"/>
<tile id="1" type="wall"><objectgroup><object x="1" y="1"><polygon points="0,0 4,0 2,1 4,4"/></object></objectgroup>
<animation><frame tileid="0" duration="10"/><frame tileid="2" duration="20"/></animation></tile>
</tileset>`;
const files = {
  'tiles.png': blank(64, 64),
  'a.tx': utf8(template),
  'a.tsx': utf8(external),
};

const json = mapJson(
  [
    tileLayer(['12', '.3'], { tintcolor: '#ff0000', parallaxx: 2 }),
    {
      type: 'group',
      layers: [{ type: 'tilelayer', chunks: [{ x: -2, y: 0, width: 1, height: 1, data: [1] }] }],
    },
    objectLayer([
      ...shapes,
      { gid: 2, properties },
      { template: 'a.tx' },
      { text: { text: 'a', halign: 'right' } },
    ]),
    { type: 'imagelayer', image: 'tiles.png', repeatx: true },
  ],
  {
    orientation: 'isometric',
    tilesets: [
      tileset({
        columns: 4,
        tileoffset: { x: 1 },
        tiles: [{ id: 0, animation: [{ tileid: 1, duration: 5 }], objectgroup: { objects: shapes } }],
      }),
      { firstgid: 20, tiles: [{ id: 0, image: 'tiles.png', x: 2, width: 4 }] },
    ],
  },
);
const xml = tmx(`<group offsetx="2"><layer><data encoding="csv">1,2,0,3</data></layer></group>
<layer><data encoding="base64" compression="zlib">${base64(deflateSync(bytes))}</data></layer>
<layer><data encoding="base64" compression="zstd">${base64(zstd(bytes))}</data></layer>
<objectgroup><object x="1" template="a.tx"><polyline points="0,0 1,2"/><properties><property name="a" type="int" value="1"/></properties></object></objectgroup>`);
const rect = { x: 1, y: 1, w: 4, h: 4 };
const frame = {
  frame: rect,
  rotated: true,
  spriteSourceSize: rect,
  sourceSize: { w: 8, h: 8 },
  pivot: { x: 0, y: 1 },
  duration: 50,
};
const atlas = {
  frames: { a1: frame, a2: { ...frame, borders: { left: 1 } } },
  animations: { run: ['a1', 'a2'] },
  meta: {
    image: 'tiles.png',
    scale: '2',
    related_multi_packs: [],
    frameTags: [{ name: 'go', from: 0, to: 1, direction: 'pingpong', repeat: '2' }],
    slices: [{ name: 's', keys: [{ frame: 0, bounds: rect, center: rect, pivot: { x: 1, y: 1 } }] }],
  },
};

const readMap = (file, more) =>
  smallSim({
    capacity: 20_000,
    plugins: [tilemaps(), collisions()],
    assets: { it: tilemap(utf8(file), { files: { ...files, ...more } }) },
  });
function useMap(sim) {
  const { world } = sim;
  expectFinite(world.assets.get('it'), ['properties']);
  const { layers } = world.assets.get('it');
  spawnMap(world, 'it', { objects: { '*': () => {} } });
  for (const layer of [...world.query(MapLayer)]) {
    if (/tiles|objects/.test(layers[world.get(layer, MapLayer).index].kind)) world.add(layer, MapCollider);
  }
  playAndDraw(sim);
}
const maps = { read: readMap, use: useMap, runs: 60 };

fuzz('a JSON map', {
  ...maps,
  runs: 100,
  damage: () =>
    fc.oneof(
      ...['isometric', 'orthogonal', 'hexagonal', 'oblique'].map((orientation) =>
        damagedData({
          ...json,
          orientation,
          hexsidelength: 4,
          skewx: 2,
          skewy: 1,
          infinite: orientation > 'o',
        }),
      ),
    ),
});
fuzz('a TMX map', { ...maps, damage: () => damagedText(xml) });
fuzz('a tileset', {
  ...maps,
  damage: () => damagedText(external),
  read: (file) => readMap(xml, { 'a.tsx': utf8(file) }),
});
fuzz('a template', {
  ...maps,
  runs: 30,
  damage: () => damagedText(template),
  read: (file) => readMap(xml, { 'a.tx': utf8(file) }),
});
for (const [method, pack] of Object.entries({ zlib: deflateSync, gzip: gzipSync, zstd })) {
  fuzz(`a layer in ${method}`, {
    ...maps,
    runs: 30,
    damage: () =>
      fc.oneof(
        damagedBytes(pack(bytes), 1),
        damagedBytes(bytes, 1).map((make) => () => {
          const { file, edits } = make();
          return { file: pack(file), edits };
        }),
      ),
    read: (file) =>
      readMap(tmx(`<layer><data encoding="base64" compression="${method}">${base64(file)}</data></layer>`)),
  });
}

fuzz('a sheet', {
  runs: 100,
  damage: () => fc.oneof({ weight: 4, arbitrary: damagedData(atlas) }, damagedText(JSON.stringify(atlas))),
  read: (file) => smallSim({ plugins: [sheets()], assets: { it: sheet(utf8(file), { files }) } }),
  use(sim) {
    const data = sim.world.assets.get('it');
    expectFinite(data, ['repeat']);
    for (const clip of [...data.clips.keys()].slice(0, 4))
      sim.world.spawn(SheetSprite({ sheet: 'it', clip }));
    const frame = { sheet: 'it', frame: data.frames.length - 1, width: 50, height: 50 };
    sim.world.spawn(NineSlice(frame));
    sim.world.spawn(TilingSprite(frame));
    playAndDraw(sim);
  },
});
