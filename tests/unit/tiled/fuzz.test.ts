import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { sheet } from 'tandem-engine/sheets';
import { tilemap } from 'tandem-engine/tiled';
import { expect, it } from 'vitest';
import { blank, mapJson, objectLayer, tileLayer, tileset, tmx, utf8 } from '../../support/tiled-maps';
import { load, zstd } from './support';

const RUNS = { numRuns: Number(process.env.TANDEM_FUZZ_RUNS ?? 400) };
const ODD = [
  null,
  -1,
  0,
  0.5,
  1e9,
  1e300,
  0xffffffff,
  '',
  'x',
  '__proto__',
  true,
  [],
  [null],
  {},
  [[]],
  [{}],
  { 0: 1 },
];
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
const files = {
  'tiles.png': blank(64, 64),
  'a.tx': utf8('<template><object type="a" width="2"/></template>'),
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

function places(value, found = []) {
  for (const key of value && typeof value === 'object' ? Object.keys(value) : []) {
    found.push([value, key]);
    places(value[key], found);
  }
  return found;
}

const withOddValues = (original) =>
  fc.array(fc.tuple(fc.nat(9999), fc.constantFrom(...ODD)), { minLength: 1, maxLength: 2 }).map((edits) => {
    const copy = JSON.parse(JSON.stringify(original));
    const all = places(copy);
    for (const [at, value] of edits) all[at % all.length][0][all[at % all.length][1]] = value;
    return copy;
  });

const withOddText = (original) =>
  fc
    .tuple(
      fc.nat(original.length),
      fc.nat(3),
      fc.constantFrom(...'<>"&-,9A/ ', '', '1e9', ' layers="1" ', '<tile/>'),
    )
    .map(([at, length, text]) => original.slice(0, at) + text + original.slice(at + length));

it.each([
  ['a JSON map', tilemap, json, withOddValues],
  ['a TMX map', tilemap, xml, withOddText],
  ['a sheet', sheet, atlas, withOddValues],
])(
  'reads %s with random damage to finite numbers, or refuses it with the place',
  async (_, declare, original, damage) => {
    const read = (file) => load(declare(utf8(file), { files }));
    const isSound = (data) => {
      let sound = true;
      JSON.stringify(data, (key, value) => {
        if (typeof value === 'number' && key !== 'repeat') sound &&= Number.isFinite(value);
        return value instanceof Map ? [...value] : ArrayBuffer.isView(value) ? null : value;
      });
      return sound;
    };
    expect(isSound(await read(original))).toBe(true);
    await fc.assert(
      fc.asyncProperty(damage(original), (file) =>
        read(file).then(
          isSound,
          ({ message }) =>
            void expect(message).toMatch(/^(at .+, |it needs |it is not valid (XML: .*line \d|JSON))/s),
        ),
      ),
      RUNS,
    );
  },
);
