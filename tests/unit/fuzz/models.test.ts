import { Camera, Transform } from 'tandem-engine';
import { meshes, model, playAnimation, spawnModel } from 'tandem-engine/3d';
import { expect, it } from 'vitest';
import { bufferOf, dataUri, glb, gltfJson, utf8 } from '../../support/model-files';
import { smallSim } from '../ecs/small-world';
import { png, read } from '../models/support';
import { damagedBytes, damagedData, damagedText } from './damage';
import { expectFinite, fuzz, playAndDraw } from './harness';

const obj = `mtllib a.mtl
o one
v 0 0 0 1 0 0
v 1 0 0
v 1 1 1
v 0 1 0
v 0.5 0.5 0
vt 0 1
vn 0 0 1
usemtl m
s 1
f 1/1/1 2/1/1 3//1
g two
usemtl n
f -1 -2 -3 -4 -5
l 1 2 \\
 3
p 4
`;
const mtl = `newmtl m
Kd 1 0.5 0
Ke 0 0 2
Ks 1 1 1
Ns 10
d 0.5
map_Kd -s 2 2 -o 1 1 -clamp on t.png
newmtl n
Pr 0.5
Pm 1
Tr 0.1
norm -bm 2 t.png
`;
const gltf = gltfJson(({ square, list, view, raw }) => {
  const skinning = { JOINTS_0: list(4, new Uint8Array(16)), WEIGHTS_0: list(4, new Array(16).fill(0.25)) };
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const sparse = {
    count: 1,
    indices: { bufferView: view(Uint8Array.of(1)), componentType: 5121 },
    values: { bufferView: view(Float32Array.of(1, 2, 3)) },
  };
  const places = raw({ type: 'VEC3', componentType: 5126, count: 3, sparse });
  const extensions = { KHR_texture_transform: { offset: [0, 1], scale: [2, 2], rotation: 1 } };
  return {
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: {
      KHR_lights_punctual: {
        lights: [{ type: 'spot', color: [1, 1, 0], intensity: 2, range: 5, spot: { outerConeAngle: 1 } }],
      },
    },
    meshes: [
      { primitives: [{ ...square(1, skinning), material: 0, mode: 4 }] },
      { primitives: [{ attributes: { POSITION: places }, mode: 5 }] },
    ],
    materials: [
      {
        pbrMetallicRoughness: {
          baseColorFactor: [1, 1, 1, 1],
          baseColorTexture: { index: 0, texCoord: 0, extensions },
        },
        emissiveFactor: [0, 2, 0],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 2 } },
      },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    images: [{ uri: dataUri(png) }],
    cameras: [
      { perspective: { yfov: 1, znear: 1, zfar: 9 } },
      { orthographic: { ymag: 1, znear: 0, zfar: 9 } },
    ],
    nodes: [
      { name: 'a', mesh: 0, skin: 0, children: [1, 2] },
      {
        scale: [1, 1, 1],
        rotation: [0, 0, 0, 1],
        camera: 0,
        extensions: { KHR_lights_punctual: { light: 0 } },
      },
      {
        matrix: identity,
        mesh: 1,
        camera: 1,
        extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: places } } },
      },
    ],
    skins: [{ joints: [1], inverseBindMatrices: list(16, identity) }],
    scenes: [{ nodes: [0] }],
    animations: [
      {
        name: 'turn',
        samplers: [{ input: list(1, [0, 1]), output: list(4, [0, 0, 0, 1, 0, 1, 0, 0]) }],
        channels: [{ sampler: 0, target: { node: 1, path: 'rotation' } }],
      },
    ],
  };
});

function readModel(file, library = mtl) {
  const files = { 'a.mtl': utf8(library), 't.png': png };
  const bytes = typeof file === 'string' ? utf8(file) : file;
  return smallSim({ capacity: 2000, plugins: [meshes()], assets: { it: model(bytes, { files }) } });
}

function use(sim) {
  const { world } = sim;
  const data = world.assets.get('it');
  expectFinite(data);
  for (const { geometry, material } of data.parts) {
    expect(geometry.indices.every((index) => index * 3 < geometry.positions.length)).toBe(true);
    expect(Object.values(material.maps).every(({ uvSet }) => uvSet === 0 || uvSet === 1)).toBe(true);
  }
  expect(data.nodes.every(({ parent }, index) => parent < index)).toBe(true);
  if (data.nodes.length > 500) return;
  const eye = world.spawn(Camera({ projection: 'perspective' }), Transform({ z: 5 }));
  const root = spawnModel(world, 'it');
  for (const name of data.animations.keys()) playAnimation(world, root, name);
  playAndDraw(sim);
  const cameras = world.query(Camera).filter((camera) => camera !== eye);
  for (const camera of cameras.slice(0, 2)) world.set(camera, Camera, { active: true });
  playAndDraw(sim);
}

fuzz('OBJ', { runs: 100, damage: () => damagedText(obj), read: readModel, use });
fuzz('MTL', { runs: 50, damage: () => damagedText(mtl), read: (file) => readModel(obj, file), use });
fuzz('glTF', {
  runs: 100,
  damage: () => damagedData(gltf),
  read: (json) => readModel(JSON.stringify(json)),
  use,
});
fuzz('GLB', { runs: 50, damage: () => damagedBytes(glb(gltf)), read: readModel, use });
fuzz("glTF's buffer", {
  runs: 50,
  damage: () => damagedBytes(bufferOf(gltf), 6),
  read: (bytes) => readModel(JSON.stringify({ ...gltf, buffers: [{ uri: dataUri(bytes) }] })),
  use,
});

it('very long lines and crowded vertices are read', async () => {
  const long = 300_000;
  const fan = Array.from({ length: 20_000 }, (_, i) => `vn 0 ${i} 1\nf 1//-1 2//-1 3//-1`).join('\n');
  const obj = `mtllib a.mtl${' '.repeat(long)}b\nusemtl m${' '.repeat(long)}#\nv 0 0 0\nv 1 0 0\nv 0 1 0\n${'\\\n'.repeat(long)}${fan}`;
  const mtl = `newmtl m\nmap_Kd -s${' '.repeat(long)}x${' -o 1'.repeat(long / 5)} ${'.abc '.repeat(long / 5)}`;
  const { parts } = await read(obj, { 'a.mtl': mtl }, { allowMissing: true });
  expect(parts[0].geometry.indices).toHaveLength(60_000);
});
