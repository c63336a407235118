import { defineGame, image, pageImage, pixels } from 'tandem-engine';
import { model } from 'tandem-engine/3d';
import { gridSheet, sheet } from 'tandem-engine/sheets';
import { simulate } from 'tandem-engine/testing';
import { tilemap } from 'tandem-engine/tiled';
import { describe, expect, it } from 'vitest';
import { imageHeaders, withOrientation } from '../support/image-files';
import { dataUri, gltf } from '../support/model-files';
import { mapJson, objectLayer, tileLayer, tmx, utf8 } from '../support/tiled-maps';
import { load } from './tiled/support';

const start = async (it) =>
  (await simulate(defineGame({ capacity: 4, assets: { it } }))).world.assets.get('it');

describe('an image', () => {
  it.each(imageHeaders(20_000, 300))('in %s is refused from its header', async (_, file) => {
    await expect(start(image(file))).rejects.toThrow(/"it".* is 20000×300, .*at most 16384×16384. Shrink/);
  });

  it('may be as large as the limit', async () => {
    const [[, png]] = imageHeaders(16_384, 16_384);
    expect(await start(image(png))).toMatchObject({ width: 16_384, height: 16_384 });
  });

  const [[, tall]] = imageHeaders(1, 16_385);
  const files = { 'tiles.png': tall, 'a.mtl': utf8('newmtl a\nmap_Kd tiles.png') };
  const textured = gltf(({ square }) => ({
    meshes: [{ primitives: [{ ...square(), material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: dataUri(tall) }],
  }));
  it.each([
    ['pixels', pixels({ width: 1, height: 16_385, data: new Uint8Array(4 * 16_385) })],
    ['the page', pageImage({ width: 1, height: 16_385 })],
    ['a grid', gridSheet(tall, { width: 1, height: 1 })],
    ['a sheet', sheet(utf8({ frames: [], meta: { image: 'tiles.png' } }), { files })],
    ['a map', tilemap(utf8(mapJson([])), { files })],
    ['an OBJ', model(utf8('mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'), { files })],
    ['a glTF', model(textured)],
  ])('is refused when it comes with %s', async (_, asset) => {
    await expect(start(asset)).rejects.toThrow('it is 1×16385, which is too large');
  });

  it('is turned by its EXIF orientation alone, but not in a sheet', async () => {
    const photo = withOrientation(new Map(imageHeaders(8, 2)).get('jpeg'), 6);
    expect(await start(image(photo))).toMatchObject({ width: 2, height: 8 });
    const json = { frames: [{ frame: { x: 0, y: 0, w: 8, h: 2 } }], meta: { image: 'a.jpg' } };
    const { frames } = await start(sheet(utf8(json), { files: { 'a.jpg': photo } }));
    expect(frames[0].texture).toMatchObject({ width: 8, height: 2 });
  });
});

// Each file below also has a fault that reading it would meet first, so only a count can give the limit's message.
describe('a count refuses', () => {
  it.each([
    ['30000000 face corners', () => `P${' 1'.repeat(15_000_000)}\\\r\n${' 1'.repeat(15_000_001)}`],
    ['10000 corners in one face', () => `\tf${' 1'.repeat(10_001)}`],
    ['30000000 positions', () => 'v\n'.repeat(30_000_001)],
    ['100000 nodes', () => Array.from({ length: 100_001 }, (_, i) => `g ${i}\rf 1 1 1\r`).join('')],
  ])('an OBJ file of more than %s', async (limit, body) => {
    await expect(load(model(utf8(`f x y z\n${body()}`)))).rejects.toThrow(`the limit of ${limit}`);
  });

  it('no OBJ file for its comments, or for groups that come again', async () => {
    const faces = 'g a\nf 1 2 3\ng b\nf 1 2 3\n'.repeat(50_001);
    const file = `v 0 0 0\nv 1 0 0\nv 0 1 0\n${faces}f 1 2 3 #${' 1'.repeat(10_001)}`;
    expect((await load(model(utf8(file)))).parts).toHaveLength(2);
  });

  const instanced = { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: 1 } } } };
  it.each([
    ['200000000 numbers in its meshes', 3_000_000, 17, [{ mesh: 0 }]],
    ['100000 nodes', 3, 1, [instanced, instanced]],
    ['200000 meshes to spawn', 3, 4, [instanced]],
  ])('a glTF file of more than %s', async (limit, count, primitives, nodes) => {
    const file = utf8({
      asset: { version: '2.0' },
      nodes,
      meshes: [{ primitives: Array(primitives).fill({ attributes: { POSITION: 0 } }) }],
      accessors: [count, 60_000].map((count) => ({
        bufferView: 0,
        componentType: 5126,
        type: 'VEC3',
        count,
      })),
      bufferViews: [{ buffer: 0, byteLength: 36_000_000 }],
      buffers: [{ uri: 'missing.bin', byteLength: 36_000_000 }],
    });
    await expect(load(model(file))).rejects.toThrow(`the limit of ${limit}`);
  });

  it.each([
    ['32000000 cells', () => mapJson(Array(3).fill(tileLayer(['1'], { width: 4000, height: 4000 })))],
    ['100000 objects', () => mapJson([objectLayer(Array(100_001).fill({}))])],
    ['130000 chunks', () => mapJson([tileLayer(['1'], { chunks: Array(130_001).fill({}) })])],
    ['2000000 properties, points', () => mapJson([objectLayer([{ polygon: Array(2_000_001).fill(0) }])])],
    ['100000 objects', () => tmx(`<unclosed>${'<object/>'.repeat(100_001)}`)],
    ['2000000 properties, points', () => tmx(`<unclosed><polygon points="${'0,0 '.repeat(2_000_001)}"/>`)],
  ])('a map of more than %s', async (limit, file) => {
    await expect(load(tilemap(utf8(file())))).rejects.toThrow(`the limit of ${limit}`);
  });

  it('no map for what is in a comment', async () => {
    const [[, png]] = imageHeaders(64, 64);
    const file = tmx(`<!-- ${'<layer/>'.repeat(1001)} --><objectgroup/>`);
    expect((await load(tilemap(utf8(file), { files: { 'tiles.png': png } }))).layers).toHaveLength(1);
  });
});
