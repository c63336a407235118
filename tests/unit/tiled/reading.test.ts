import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { tilemap } from 'tandem-engine/tiled';
import { expect, it, onTestFinished } from 'vitest';
import { blank, mapJson, objectLayer, tileLayer, tileset, tmx, utf8 } from '../../support/tiled-maps';
import { load, open, zstd } from './support';

const read = (file, files) => load(tilemap(utf8(file), { files: { 'tiles.png': blank(64, 64), ...files } }));
const packed = (bytes, compression = '') =>
  tmx(
    `<layer name="Ground"><data encoding="base64" compression="${compression}">\n  ${Buffer.from(bytes).toString('base64')}\n</data></layer>`,
  );
const csv = (text) => tmx(`<layer name="Ground"><data encoding="csv">${text}</data></layer>`);

it('gives the same tiles in every encoding', async () => {
  const cell = fc.tuple(fc.nat(16), fc.nat(7)).map(([gid, flips]) => gid && gid + flips * 0x20000000);
  await fc.assert(
    fc.asyncProperty(fc.array(cell, { minLength: 4, maxLength: 4 }), async (cells) => {
      const bytes = Buffer.from(Uint32Array.from(cells).buffer);
      const rows = [cells.slice(0, 2), cells.slice(2)];
      const files = [
        csv(`\n${rows.join(',\n')}\n`),
        `\ufeff\r\n${csv(`\r\n${rows.join(' ,\r\n')},`)}`,
        tmx(
          `<layer><data>${cells.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data></layer>`,
        ),
        packed(bytes),
        packed(deflateSync(bytes), 'zlib'),
        packed(gzipSync(bytes), 'gzip'),
        packed(zstd(bytes), 'zstd'),
        mapJson([tileLayer(rows)]),
        mapJson([tileLayer(rows, { data: cells.map((gid) => gid | 0) })]),
        mapJson([
          tileLayer(rows, {
            encoding: 'base64',
            compression: 'zlib',
            data: deflateSync(bytes).toString('base64'),
          }),
        ]),
      ];
      for (const file of files) {
        const [chunk = []] = (await read(file)).layers[0].chunks.values();
        expect([0, 1, 32, 33].map((i) => chunk[i] ?? 0)).toEqual(cells);
      }
    }),
    { numRuns: 12 },
  );
});

it('resolves each path from the file that it is written in, and names a missing file', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tandem-maps-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const objects = [
    {
      id: 1,
      template: '../things/chest.tx',
      x: 0,
      y: 16,
      properties: [{ name: 'gold', type: 'int', value: 9 }],
    },
  ];
  const files = {
    'maps/one.tmj': utf8(
      mapJson([tileLayer(['14']), objectLayer(objects)], {
        tilesets: [{ firstgid: 1, source: '..\\sets\\set #1.tsx' }],
      }),
    ),
    'sets/set #1.tsx':
      '<tileset name="one" tilewidth="16" tileheight="16"><image source="art/100% tiles.png"/></tileset>',
    'sets/art/100% tiles.png': PNG.sync.write(new PNG({ width: 32, height: 32 })),
    'things/chest.tx': `<template><tileset firstgid="1" source="own.tsj"/><object name="chest" gid="2147483650" width="8" height="8">
      <properties><property name="gold" type="int" value="1"/><property name="locked" type="bool" value="true"/></properties></object></template>`,
    'things/own.tsj': utf8(
      tileset({ image: '../sets/art/100% tiles.png', tiles: [{ id: 1, class: 'loot' }] }),
    ),
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const url = pathToFileURL(join(folder, 'maps/one.tmj'));
  const { gids, data } = await open(url);
  expect(gids()).toEqual([1, 4]);
  expect(data.objects.get(1)).toMatchObject({
    name: 'chest',
    class: 'loot',
    gid: 0x80000006,
    x: 4,
    y: -12,
    properties: { gold: 9, locked: true },
  });
  writeFileSync(
    join(folder, 'things/own.tsj'),
    utf8(tileset({ image: '../sets/art/100% tiles.png', margin: -1 })),
  );
  await expect(open(url)).rejects.toThrow(
    /one\.tmj: in \.\.\/things\/own\.tsj, at the top level, "margin" is -1/,
  );
  rmSync(join(folder, 'things/own.tsj'));
  await expect(open(url)).rejects.toThrow(`there is no file ${join(folder, 'things/own.tsj')}`);
});

it('takes the listed file whose path ends most like the one that is wanted', async () => {
  const file = mapJson([], { tilesets: [tileset({ image: '../cave/Rock.png' })] });
  const files = { './ice/Rock.png': blank(16, 16), './cave/rock.PNG': blank(32, 16) };
  expect((await read(file, files)).tiles.size).toBe(2);
  await expect(read(file, { './ice/Rock.png': blank(16, 16) })).rejects.toThrow(
    '../cave/Rock.png, which is not among',
  );
  const vague = mapJson([], { tilesets: [tileset({ image: 'Rock.png' })] });
  await expect(read(vague, { 'a/Rock.png': blank(16, 16), 'b/Rock.png': blank(16, 16) })).rejects.toThrow(
    'could be a/Rock.png or b/Rock.png',
  );
});

it('reads every type of property alike from XML and JSON', async () => {
  const xml = tmx(`<properties>
    <property name="note">a &amp; b\r\nc</property><property name="code" value="007"/><property name="__proto__" type="float" value="1e-2"/>
    <property name="ink" type="color" value="#80FF0000"/><property name="door" type="object" value="4"/>
    <property name="stats" type="class"><properties><property name="flies" type="bool" value="true"/></properties></property>
    <property name="drops" type="list"><item type="int" value="2"/><item value="key"/></property></properties>`);
  const list = [
    { type: 'int', value: 2 },
    { type: 'string', value: 'key' },
  ];
  const properties = [
    ['note', 'string', 'a & b\nc'],
    ['code', 'string', '007'],
    ['__proto__', 'float', 0.01],
    ['ink', 'color', '#80ff0000'],
    ['door', 'object', 4],
    ['stats', 'class', { flies: true }],
    ['drops', 'list', list],
  ];
  for (const file of [
    xml,
    mapJson([], { properties: properties.map(([name, type, value]) => ({ name, type, value })) }),
  ]) {
    expect(JSON.stringify((await read(file)).properties)).toBe(
      '{"note":"a & b\\nc","code":"007","__proto__":0.01,"ink":"#ff000080","door":4,"stats":{"flies":true},"drops":[2,"key"]}',
    );
  }
});

it("follows a tileset's margin, spacing, alignment and render size", async () => {
  const set = tileset({
    tilewidth: 8,
    tileheight: 4,
    margin: 1,
    spacing: 2,
    objectalignment: 'topright',
    tilerendersize: 'grid',
    fillmode: 'preserve-aspect-fit',
  });
  const { tiles, objects } = await read(
    mapJson([objectLayer([{ id: 1, gid: 1, x: 20, y: 20 }])], { tilesets: [set] }),
  );
  expect(tiles.get(8)).toMatchObject({ frame: { x: 11, y: 7 }, width: 16, height: 8, offsetY: 4 });
  expect(objects.get(1)).toMatchObject({ x: 16, y: -22, width: 8, height: 4 });
});

const nested = (depth, open, close, inner = '') => open.repeat(depth) + inner + close.repeat(depth);
const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 1 : byte));
const zeros = Buffer.alloc(20_000_000);

it.each([
  ['a cut-off file', csv('1,1,1,1').slice(0, -10), /not valid XML.*line 4/],
  ['a short layer', csv('1,1,1'), /at <layer> on line 4, there are 3 cells, but its width and height make 4/],
  ['a word for a tile', csv('1,x,1,1'), /line 4, cell 1 is "x"/],
  ['an unknown tile', csv('1,1,1,17'), /column 1, row 1 has tile 17/],
  [
    'a decimal comma',
    tmx('<objectgroup>\n<object x="1,5"/></objectgroup>'),
    /<object> on line 5, "x" is "1,5"/,
  ],
  [
    'a wrong value in JSON',
    mapJson([objectLayer([{ polygon: [{ x: 1 }] }])]),
    /at layers\[0\].objects\[0\].polygon\[0\], "y" is missing/,
  ],
  ['a tileset', tileset({ type: 'tileset' }), /there is a "tileset", not a Tiled map/],
  ['an unknown compression', packed([1], 'lzma'), /"compression" is "lzma", but must be one of/],
  [
    'a changed byte',
    packed(flipped(deflateSync(Buffer.alloc(16), { level: 0 }), 7), 'zlib'),
    /line 4, the zlib data is damaged/,
  ],
  ['too little data', packed(gzipSync(Buffer.alloc(12)), 'gzip'), /unpacks to 12 bytes, not the 16/],
  ['a zlib bomb', packed(deflateSync(zeros), 'zlib'), /line 4.*more than the 16 bytes/],
  ['a gzip bomb', packed(gzipSync(zeros), 'gzip'), /line 4.*more than the 16 bytes/],
  [
    'a Zstandard bomb',
    packed([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, 3, 0, 0x10, 0], 'zstd'),
    /line 4.*more than the 16 bytes/,
  ],
  [
    'a huge Zstandard window',
    packed([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 0x83, 0, 0, 0], 'zstd'),
    /asks for 1073741824 bytes/,
  ],
  [
    'a huge layer',
    tmx('<layer><data/></layer>', 'width="400000" height="400000"'),
    /line 4, the map passes the limit of 32000000 cells/,
  ],
  [
    'a far chunk',
    tmx('<layer><data><chunk x="9999999" y="0"/></data></layer>', 'infinite="1"'),
    /<chunk> on line 4, "x" is "9999999"/,
  ],
  [
    'deep groups',
    tmx(nested(70, '<group>', '</group>')),
    /<group> on line 4, the nesting passes the limit of 64/,
  ],
  ['very deep XML', tmx(nested(100_000, '<a>', '</a>')), /limit of 64 levels/],
  [
    'very deep JSON',
    JSON.stringify(mapJson([], { properties: [{ name: 'a', value: '@' }] })).replace(
      '"@"',
      nested(100_000, '[', ']'),
    ),
    /limit of 64 levels/,
  ],
  [
    'entities',
    '<!DOCTYPE map [<!ENTITY a "aaaa">]><map width="&a;"/>',
    /not valid XML: Named entity isn't defined/,
  ],
  ['too many layers', mapJson(Array(1001).fill(objectLayer([]))), /at layers\[1000\].*limit of 1000 layers/],
])('refuses %s, with the place', async (_, file, message) => {
  await expect(read(file)).rejects.toThrow(message);
});

it("finds the range of each layer's tiles, and of an infinite map's", async () => {
  const chunk = (x, y) => ({ ...tileLayer(['..', '.1']), x, y });
  const layers = [[chunk(-40, -2), chunk(0, 4)], [], [chunk(8, 0)]].map((chunks) => ({
    type: 'tilelayer',
    chunks,
  }));
  const map = await read(mapJson(layers, { infinite: true }));
  expect(map.layers[0].area).toEqual({ column: -39, row: -1, columns: 41, rows: 7 });
  expect(map.area).toEqual({ column: -39, row: -1, columns: 49, rows: 7 });
});
