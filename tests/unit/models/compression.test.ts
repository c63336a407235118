import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { model, modelBounds, raycastMeshes } from 'tandem-engine/3d';
import { expect, test } from 'vitest';
import { gltf, utf8 } from '../../support/model-files';
import { corners, expectNear, read, spawned } from './support';

const fixture = (name) => new Uint8Array(readFileSync(join('tests/fixtures/models', name)));

test.each(['draco', 'meshopt'])('a %s model has its shape and colours in simulate()', async (codec) => {
  const { world, root, data } = await spawned(fixture(`tent-${codec}.glb`));
  const { min, max } = modelBounds(world, root);
  expectNear([min, max], [-20, -20, 0, 20, 20, 10], 1);
  const { point } = raycastMeshes(world, { origin: [10, 0, 50], direction: [0, 0, -1] });
  expectNear(point, [10, 0, 5], 1);
  expectNear(corners(data.parts[0].geometry, 'colors'), new Array(12).fill([1, 0, 1, 1]));
  expect(data.warnings).toEqual([]);
});

test.each([
  ['draco', 'Draco meshes is damaged'],
  ['meshopt', 'Meshopt data is damaged'],
])('damaged %s data is refused by name', async (codec, message) => {
  const bytes = fixture(`tent-${codec}.glb`);
  const binary = 28 + new DataView(bytes.buffer).getUint32(12, true);
  await expect(read(bytes.fill(7, binary))).rejects.toThrow(message);
});

test.skipIf(!process.env.TANDEM_SAMPLES)("Khronos' Meshopt cubes unpack to their plain data", async () => {
  const folder = join(process.env.TANDEM_SAMPLES, 'gltf/khronos/MeshoptCubeTest/glTF');
  const path = join(folder, 'MeshoptCubeTest.gltf');
  const json = JSON.parse(readFileSync(path, 'utf8'));
  const files = Object.fromEntries(
    [json.buffers[0], ...json.images].map(({ uri }) => [uri, pathToFileURL(join(folder, uri))]),
  );
  const plain = await spawned(pathToFileURL(path));
  const packed = await spawned(utf8(JSON.stringify({ ...json, extensionsRequired: json.extensionsUsed })), {
    files,
  });
  plain.data.parts.forEach(({ geometry }, i) => {
    for (const name of ['positions', 'normals', 'colors'].filter((each) => geometry[each]))
      expectNear(packed.data.parts[i].geometry[name], [...geometry[name]], 1);
  });
});

const withImage = (bytes) =>
  gltf(({ square, view }) => ({
    extensionsRequired: ['KHR_texture_basisu'],
    meshes: [{ primitives: [{ ...square(), material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ bufferView: view(bytes), name: 'paint' }],
  }));

const [ASTC, BPTC, ETC, S3TC] = [
  ['WEBGL_compressed_texture_astc'],
  ['EXT_texture_compression_bptc'],
  ['WEBGL_compressed_texture_etc'],
  ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'],
];

test.each([
  ['etc1s', [...ASTC, ...ETC], 0x9275, [128, 32, 8, 8, 8]],
  ['etc1s', S3TC, 0x8c4c, [128, 32, 8, 8, 8]],
  ['etc1s', [S3TC[0]], 0x8c43, [1024, 256, 64, 16, 4]],
  ['uastc-alpha', [...ASTC, ...ETC], 0x93d0, [256, 64, 16, 16, 16]],
  ['uastc-alpha', [...S3TC, ...BPTC], 0x8e8d, [256, 64, 16, 16, 16]],
  ['uastc-18', ASTC, 0x8c43, [18 * 18 * 4]],
])('%s.ktx2 on a device with %s becomes format %i', async (name, extensions, format, lengths) => {
  let source;
  await model(withImage(fixture(`${name}.ktx2`))).load({
    name,
    gpuExtensions: async () => extensions,
    addTexture: async (request) => ((source = request.source), { id: 1 }),
  });
  expect([source.format, source.levels.map(({ length }) => length)]).toEqual([format, lengths]);
});

test('simulate() takes a KTX2 texture, and refuses one that no browser could show', async () => {
  const good = fixture('etc1s.ktx2');
  expect((await spawned(withImage(good))).data.parts[0].material.maps.color.texture).toBeGreaterThan(0);
  const patched = (at, ...bytes) =>
    Object.assign(good.slice(), Object.fromEntries(bytes.map((b, i) => [at + i, b])));
  for (const [bytes, message] of [
    [good.subarray(0, 500), 'the image 0 (paint), but it is a KTX2 file that is cut short'],
    [patched(12, 43), 'not Basis Universal'],
    [patched(36, 6), 'cube map'],
    [patched(20, 0, 0, 1), '65536×16, which is too large'],
  ])
    await expect(spawned(withImage(bytes))).rejects.toThrow(message);
});
