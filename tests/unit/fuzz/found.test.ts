// One small case for each kind of fault that fuzzing found, and the bombs that chance would never build.
import { gzipSync } from 'node:zlib';
import { event, font, measureText } from 'tandem-engine';
import { quadShader, uniform } from 'tandem-engine/effects';
import { sheet } from 'tandem-engine/sheets';
import { tilemap } from 'tandem-engine/tiled';
import { describe, expect, test } from 'vitest';
import { readTables, viewOf, writeTables } from '../../../src/text/fonts/sfnt';
import { gltf } from '../../support/model-files';
import { FILES, bytesOf } from '../../support/text-fonts';
import { blank, tmx, utf8 } from '../../support/tiled-maps';
import { smallSim } from '../ecs/small-world';
import { read } from '../models/support';
import { load } from '../tiled/support';

const files = { 'tiles.png': blank(64, 64) };
const many = (count, ...values) => Array(count).fill(values).flat();
/** Big-endian numbers of 16 bits. */
const table = (...words) => viewOf(Buffer.from(Uint16Array.from(words.flat()).buffer).swap16());

test.each([
  ['a number beyond a float', () => ({ nodes: [{ translation: [1e39, 0, 0] }] }), 'translation'],
  [
    'a glow beyond a float',
    () => ({
      materials: [
        {
          emissiveFactor: [3e38, 0, 0],
          extensions: { KHR_materials_emissive_strength: { emissiveStrength: 9 } },
        },
      ],
    }),
    'times its strength',
  ],
  [
    'a skin with NaN',
    ({ list }) => ({
      nodes: [{ mesh: 0, skin: 0 }],
      skins: [{ joints: [0], inverseBindMatrices: list(16, many(16, NaN)) }],
    }),
    'skin 0 has a matrix',
  ],
])('glTF with %s is refused', async (_, parts, cause) => {
  const file = gltf((tools) => ({
    meshes: [{ primitives: [{ ...tools.square(), material: 0 }] }],
    materials: [{}],
    ...parts(tools),
  }));
  await expect(read(file)).rejects.toThrow(cause);
});

test('a glTF camera that ends before it begins takes a usual depth', async () => {
  const file = gltf(() => ({
    nodes: [{ camera: 0 }],
    cameras: [{ perspective: { znear: 10, zfar: 9, yfov: 7 } }],
  }));
  expect((await read(file)).nodes[0].camera).toMatchObject({ near: 10, far: 1e6, fov: 3.14 });
});

test('a frame of almost no size is refused', async () => {
  const file = utf8({ frames: [{ frame: { x: 0, y: 0, w: 1e-45, h: 1 } }], meta: { image: 'tiles.png' } });
  await expect(load(sheet(file, { files }))).rejects.toThrow('"w" is 1e-45, but must be from 1');
});

test('a map in another encoding is refused, and not read with wrong names', async () => {
  const text = tmx('<objectgroup name="Forêt"/>');
  for (const file of [Buffer.from(text, 'latin1'), Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    await expect(load(tilemap(file, { files }))).rejects.toThrow('save it as UTF-8');
  }
});

test('a layer that unpacks to megabytes is stopped at its size', async () => {
  const data = gzipSync(Buffer.alloc(8e6)).toString('base64');
  const file = utf8(tmx(`<layer><data encoding="base64" compression="gzip">${data}</data></layer>`));
  await expect(load(tilemap(file, { files }))).rejects.toThrow('more than the 16 bytes');
});

test('uniforms that GLSL cannot hold are refused', () => {
  const declare = (a) => () => quadShader('a.glsl', { uniforms: { a } });
  expect(declare(uniform.float(1e39))).toThrow('Give a finite number');
  expect(declare({ ...uniform.float(), length: 0.5 })).toThrow('Declare it with');
  expect(declare({ ...uniform.float(), type: { toString: 0 } })).toThrow('Declare it with');
});

test('a leap in game time stops the game by name, and does not fill the memory with timer events', async () => {
  const sim = await smallSim({ setup: (world) => world.timers.every(1, event('Beat')) });
  sim.world.timeScale = 1e30;
  expect(() => sim.step()).toThrow('Lower world.timeScale');
});

describe('a font', () => {
  async function withTable(file, tag, view, options) {
    const tables = new Map(await readTables(bytesOf(file))).set(tag, view);
    const { world } = await smallSim({
      assets: {
        it: font(
          writeTables(tables, () => true),
          options,
        ),
      },
    });
    return measureText(world, { text: 'abcdefghij'.repeat(20), font: 'it' }).width;
  }
  /** A default script that has one feature, `liga`, so many times. Every lookup is the one in `lookup`. */
  function gsub({ features = 1, lookups = 1, lookup }) {
    const scripts = [1, 0x4446, 0x4c54, 8, 4, 0, 0, 0xffff, features, ...many(features, 0)];
    const featureList = [1, 0x6c69, 0x6761, 8, 0, lookups, ...Array(lookups).keys()];
    const lookupList = [lookups, ...many(lookups, 2 + 2 * lookups)];
    const featuresAt = 10 + 2 * scripts.length;
    return table(
      1,
      0,
      10,
      featuresAt,
      featuresAt + 2 * featureList.length,
      scripts,
      featureList,
      lookupList,
      lookup,
    );
  }
  const repeated = (count, ...subtable) => [count, ...many(count, 6 + 2 * count), ...subtable];
  const EVERY_GLYPH = [2, 1, 0, 0xffff, 0];
  /** Every glyph starts 30,000 ligatures, none of which fits. */
  const ligatures = [
    1,
    1006,
    500,
    ...many(500, 1016),
    ...EVERY_GLYPH,
    30_000,
    ...many(30_000, 60_002),
    7,
    2,
    0xffff,
  ];

  test.each([
    ['features times lookups', { features: 15_000, lookups: 15_000, lookup: [1, 0, 0] }],
    [
      'lookups times subtables',
      { lookups: 15_000, lookup: [1, 0, ...repeated(30_000, 1, 6, 0, ...EVERY_GLYPH)] },
    ],
    ['subtables times ligatures', { lookup: [4, 0, ...repeated(30_000, ...ligatures)] }],
  ])('whose %s make hundreds of millions is laid out without them', async (_, parts) => {
    const basic = { shaper: 'basic' };
    const plain = await withTable(FILES.orbitron, 'GSUB', table(1, 0, 0, 0, 0), basic);
    expect(await withTable(FILES.orbitron, 'GSUB', gsub(parts), basic)).toBe(plain);
  });

  test('with an axis map that is cut short is laid out as with an empty one', async () => {
    const widthWith = (avar) => withTable(FILES.variable, 'avar', avar, { weight: 700 });
    expect(await widthWith(table(1, 0))).toBe(await widthWith(table(1, 0, 0, 0)));
  });
});
