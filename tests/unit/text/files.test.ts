import { deflateSync } from 'node:zlib';

import { Text, defineGame, font } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, it } from 'vitest';
import { compress } from 'woff2-encoder';
import { openFont } from '../../../src/text/fonts/open-font';
import { readTables, writeTables } from '../../../src/text/fonts/sfnt';
import { FILES, bytesOf, finish, lay, open, placings } from '../../support/text-fonts';

const SAMPLE = 'AVé, To 1->2';
const ttfOf = async (file, keep = () => true) => writeTables(await readTables(bytesOf(file)), keep);
const load = (bytes, options) => simulate(defineGame({ assets: { title: font(bytes, options) } }));

function drawn(face) {
  const layout = lay(SAMPLE, face);
  return [placings(layout), layout.glyphs.map(({ id }) => finish(face.draw(id))?.data.join())];
}

function collectionOf(...fonts) {
  const header = Buffer.alloc(12 + 4 * fonts.length);
  header.write('ttcf');
  header.writeUInt32BE(fonts.length, 8);
  let start = header.length;
  const moved = fonts.map((bytes, index) => {
    const copy = Buffer.from(bytes);
    header.writeUInt32BE(start, 12 + 4 * index);
    for (let i = 0; i < copy.readUInt16BE(4); i++)
      copy.writeUInt32BE(copy.readUInt32BE(20 + 16 * i) + start, 20 + 16 * i);
    start += copy.length;
    return copy;
  });
  return new Uint8Array(Buffer.concat([header, ...moved]));
}

describe('font files', () => {
  it('draw the same as TTF, WOFF, WOFF2 and in a collection', async () => {
    const ttf = await ttfOf(FILES.inter);
    const expected = drawn(await openFont(ttf));
    expect(drawn(await open(FILES.inter))).toEqual(expected);
    expect(drawn(await openFont(await compress(ttf)))).toEqual(expected);
    expect(drawn(await openFont(collectionOf(await ttfOf(FILES.pixel), ttf), { index: 1 }))).toEqual(
      expected,
    );
  });

  it('stay apart when several WOFF2 files are opened at once', async () => {
    const [first] = await Promise.all([open(FILES.interWoff2), open(FILES.variable, { weight: 900 })]);
    expect(placings(lay(SAMPLE, first))).toEqual(placings(lay(SAMPLE, await open(FILES.inter))));
  });

  it('grow wider with a variable weight, which is 400 by default', async () => {
    const widths = await Promise.all(
      [100, 400, undefined, 900].map(
        async (weight) => lay('Weight', await open(FILES.variable, { weight })).metrics.width,
      ),
    );
    expect([widths[0] < widths[1], widths[1] === widths[2], widths[2] < widths[3]]).toEqual([
      true,
      true,
      true,
    ]);
  });

  it('take the full shaper only for scripts or contextual forms that need it, or for a variable or very large font', async () => {
    const names = Object.keys(FILES);
    const faces = await Promise.all(names.map((name) => open(FILES[name])));
    expect(names.filter((_, i) => faces[i].bidi)).toEqual([
      'inter',
      'interWoff2',
      'variable',
      'arabic',
      'devanagari',
      'chinese',
    ]);
    expect((await open(FILES.inter, { features: { calt: false } })).bidi).toBeUndefined();
  });

  it.each([
    [
      'a picture',
      async () => Uint8Array.from(Buffer.from('\x89PNG\r\n\x1a\n and so on', 'latin1')),
      /not a font.*TTF/,
    ],
    ['two bytes', async () => new Uint8Array(2), /not a font/],
    ['half a TTF', async () => (await ttfOf(FILES.inter)).slice(0, 20_000), /cut short/],
    ['half a WOFF', async () => bytesOf(FILES.inter).slice(0, 15_000), /cut short/],
    ['half a WOFF2', async () => bytesOf(FILES.interWoff2).slice(0, 10_000), /cut short/],
    ['a WOFF with spoilt data', async () => bytesOf(FILES.inter).fill(7, 9000, 9500), /damaged/],
    ['a font without outlines', () => ttfOf(FILES.inter, (tag) => tag !== 'glyf'), /only bitmaps/],
    ['a WOFF2 that claims 4 GB', async () => bytesOf(FILES.interWoff2).fill(255, 16, 20), /limit of 128 MB/],
  ])('are refused by name when they are %s', async (_, make, cause) => {
    const error = await load(await make()).catch((error) => error);
    expect(error).toMatchObject({ code: 'asset', message: expect.stringMatching(/the font "title"/) });
    expect(error.message).toMatch(cause);
  });

  it('are refused when a WOFF table unpacks to more than it says', async () => {
    const bomb = deflateSync(Buffer.alloc(4_000_000));
    const woff = Buffer.concat([Buffer.alloc(64), bomb]);
    woff.write('wOFF');
    woff.writeUInt16BE(1, 12);
    [64, bomb.length, 50_000].forEach((value, i) => woff.writeUInt32BE(value, 48 + 4 * i));
    await expect(load(new Uint8Array(woff))).rejects.toThrow(/damaged/);
  });

  it('say what they offer when a style is not among it', async () => {
    await expect(load(bytesOf(FILES.variable), { weight: 950 })).rejects.toThrow('wght from 100 to 900');
    await expect(load(bytesOf(FILES.variable), { variations: { wdth: 75 } })).rejects.toThrow(
      'no style with wdth 75',
    );
    await expect(load(bytesOf(FILES.inter), { weight: 700 })).rejects.toThrow('not a variable font');
    await expect(load(bytesOf(FILES.inter), { index: 1 })).rejects.toThrow('no font at index 1');
  });
});

it('refuses wrong options and spans, with the remedy', async () => {
  expect(() => font('a.ttf', { wieght: 700 })).toThrow(/"wieght".*weight/);
  expect(() => font('a.ttf', { weight: 'bold' })).toThrow('Give a number, such as 700');
  expect(() => font('a.ttf', { features: ['tnum'] })).toThrow('{ tnum: true }');
  expect(() => font('a.ttf', { shaper: 'best' })).toThrow('auto, basic, full');
  const { world } = await load(bytesOf(FILES.orbitron));
  expect(() => world.spawn(Text({ spans: ['a'] }))).toThrow('Text.spans: A span has no text');
  expect(() => world.spawn(Text({ spans: [{ text: 'a', colour: 'red' }] }))).toThrow(/"colour".*color/);
  expect(() => world.spawn(Text({ spans: [{ text: 'a', color: 'redd' }] }))).toThrow('not a colour');
  expect(() => world.spawn(Text({ spans: [{ text: 'a', font: 'tilte' }] }))).toThrow('Use one of: title');
});
