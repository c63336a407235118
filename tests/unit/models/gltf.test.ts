import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { mat4, quat, vec3 } from 'gl-matrix';
import { Camera, Transform, worldPose } from 'tandem-engine';
import {
  DirectionalLight,
  Mesh,
  PointLight,
  SpotLight,
  findNode,
  modelBounds,
  modelMeshes,
  spawnModel,
} from 'tandem-engine/3d';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { bufferOf, dataUri, glb, gltf, gltfJson, utf8 } from '../../support/model-files';
import { corners, expectNear, png, read, spawned } from './support';

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});

const oneMesh = (primitive, more) => ({ meshes: [{ primitives: [primitive] }], ...more });
const squareJson = (more) => gltfJson(({ square }) => oneMesh(square(), more));
const fileOf = (json) => utf8(JSON.stringify(json));
const geometryOf = async (file) => (await read(file)).parts[0].geometry;

describe('accessors', () => {
  it('reads the same mesh from embedded, separate and binary files', async () => {
    const json = squareJson();
    const expected = await geometryOf(fileOf(json));
    expectNear(corners(expected).slice(0, 3), [-1, -1, 0, 1, -1, 0, 1, 1, 0]);
    expect(await geometryOf(glb(json))).toEqual(expected);
    expect(await geometryOf(new Uint8Array([0, ...glb(json)]).subarray(1))).toEqual(expected);
    expect(await geometryOf(`\ufeff\r\n${JSON.stringify(json, null, 2)}`)).toEqual(expected);
    for (const uri of ['bin/a b%23.bin', 'bin/a%20b%23.bin', './bin\\a b#.bin']) {
      const { parts } = await read(fileOf({ ...json, buffers: [{ uri }] }), {
        'bin/a b#.bin': bufferOf(json),
      });
      expect(parts[0].geometry).toEqual(expected);
    }
  });

  it('reads interleaved, normalised, quantised, sparse and empty accessors', async () => {
    const geometry = await geometryOf(
      gltf(({ view, raw, list }) => {
        const shorts = new Int16Array([1, 2, 3, 0, 32767, -32768, 4, 5, 6, 0, 0, 0, 7, 8, 9, 0, 0, 32767]);
        const shared = { bufferView: view(shorts, { byteStride: 12 }), componentType: 5122, count: 3 };
        const sparse = (values) => ({
          count: 1,
          indices: { bufferView: view(new Uint8Array([1])), componentType: 5121 },
          values: { bufferView: view(values) },
        });
        const attributes = {
          POSITION: raw({ ...shared, type: 'VEC3' }),
          TEXCOORD_0: raw({
            ...shared,
            type: 'VEC2',
            byteOffset: 8,
            normalized: true,
            sparse: sparse(new Int16Array([-32767, 0])),
          }),
          TEXCOORD_1: raw({
            componentType: 5126,
            count: 3,
            type: 'VEC2',
            sparse: sparse(new Float32Array([5, 6])),
          }),
          COLOR_0: list(3, new Uint8Array([255, 0, 51, 0, 0, 0, 0, 0, 0]), { normalized: true }),
        };
        return oneMesh({ attributes });
      }),
    );
    expectNear(geometry.positions, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expectNear(geometry.uvs, [1, -1, -1, 0, 0, 1]);
    expectNear(geometry.secondUvs, [0, 0, 5, 6, 0, 0]);
    expectNear(geometry.colors.subarray(0, 4), [1, 0, 0.2, 1]);
  });

  it.each([
    [0, 'points', '01234'],
    [1, 'lines', '0123'],
    [2, 'lines', '0112233440'],
    [3, 'lines', '01122334'],
    [4, 'triangles', '012'],
    [5, 'triangles', '012132234'],
    [6, 'triangles', '012023034'],
  ])('reads primitive mode %i', async (mode, drawnAs, order) => {
    const positions = [0, 1, 2, 3, 4].flatMap((x) => [x, 0, 0]);
    const geometry = await geometryOf(
      gltf(({ list }) => oneMesh({ mode, attributes: { POSITION: list(3, positions) } })),
    );
    expect([
      geometry.mode,
      corners(geometry)
        .map(([x]) => x)
        .join(''),
    ]).toEqual([drawnAs, order]);
  });

  it('copies only the vertices that a primitive uses of a shared list', async () => {
    const geometry = await geometryOf(
      gltf(({ square, list }) => oneMesh({ ...square(), indices: list(1, new Uint16Array([3, 1, 2])) })),
    );
    expectNear(geometry.positions, [-1, 1, 0, 1, -1, 0, 1, 1, 0]);
    expectNear(corners(geometry, 'uvs'), [0, 0, 1, 1, 1, 0]);
  });

  it('keeps the four strongest of eight joints', async () => {
    const { joints, weights } = await geometryOf(
      gltf(({ list }) => {
        const attributes = {
          POSITION: list(3, [0, 0, 0]),
          JOINTS_0: list(4, new Uint8Array([0, 1, 2, 3])),
          JOINTS_1: list(4, new Uint8Array([4, 5, 6, 7])),
          WEIGHTS_0: list(4, [0.2, 0.05, 0.1, 0.05]),
          WEIGHTS_1: list(4, [0.05, 0.3, 0.05, 0.2]),
        };
        return oneMesh({ mode: 0, attributes });
      }),
    );
    const byJoint = new Array(8).fill(0);
    joints.forEach((joint, i) => (byJoint[joint] = weights[i]));
    expectNear(byJoint, [0.25, 0, 0.125, 0, 0, 0.375, 0, 0.25]);
  });
});

describe('materials', () => {
  it('uploads an image once for each use, with its sampler, and finds a third UV set', async () => {
    const { parts, textures } = await read(
      gltf(({ square, list }) => ({
        ...oneMesh({ ...square(1, { TEXCOORD_2: list(2, [9, 9, 9, 9, 9, 9, 9, 9]) }), material: 0 }),
        materials: [
          {
            pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
            emissiveTexture: { index: 0 },
            emissiveFactor: [1, 0.5, 0],
            occlusionTexture: { index: 1, texCoord: 2 },
            extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
          },
        ],
        textures: [{ source: 0, sampler: 0 }, { extensions: { EXT_texture_webp: { source: 0 } } }],
        samplers: [{ magFilter: 9728, minFilter: 9729, wrapS: 33648, wrapT: 33071 }],
        images: [{ uri: dataUri(png) }, { uri: 'unused.ktx2' }],
      })),
    );
    expect(textures).toMatchObject([
      {
        content: 'surface',
        filter: 'nearest',
        mipmaps: false,
        wrap: 'mirror',
        wrapY: 'clamp',
        source: { bytes: png },
      },
      { content: 'data', filter: 'linear', mipmaps: true, wrap: 'repeat', wrapY: 'repeat' },
    ]);
    const maps = {
      color: { texture: 1, uvSet: 0 },
      emissive: { texture: 1 },
      occlusion: { texture: 2, uvSet: 1 },
    };
    expect(parts[0].material).toMatchObject({ emissive: [4, 2, 0], metallic: 1, roughness: 1, maps });
    expect(parts[0].geometry.secondUvs[0]).toBe(9);
  });
});

describe('nodes', () => {
  const tree = gltf(({ square }) => ({
    meshes: [{ primitives: [square()] }, { primitives: [square(), square(2)] }],
    nodes: [
      { name: 'Hand', translation: [1, 0, 0], mesh: 0 },
      // A quarter turn about z, mirrored in x and doubled.
      { name: 'Arm', matrix: [0, -2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 10, 0, 1], children: [0] },
      { name: 'Other', mesh: 1 },
    ],
    scenes: [{ name: 'Spare', nodes: [2] }, { nodes: [1] }],
    scene: 1,
  }));

  it("spawns the default scene's tree, and finds each copy's own nodes by name", async () => {
    const { world, root } = await spawned(tree);
    const second = spawnModel(world, 'thing', Transform({ x: 100 }));
    const hand = findNode(world, second, 'Hand');
    expect(world.parent(hand)).toBe(findNode(world, second, 'Arm'));
    expectNear([worldPose(world, hand).x, worldPose(world, hand).y], [100, 8]);
    expectNear(Object.values(modelBounds(world, root)), [-2, 6, 0, 2, 10, 0]);
    expect(() => findNode(world, root, 'Other')).toThrow('no node named "Other". Use one of: Arm, Hand.');
    expect(() => findNode(world, hand, 'Hand')).toThrow('is not a model');
    world.despawn(second);
    expect(world.entityCount).toBe(3);
  });

  it('takes another scene by name, with a mesh for each primitive', async () => {
    const { world, root } = await spawned(tree, { scene: 'Spare' });
    expect(modelMeshes(world, root)).toEqual(world.query(Mesh));
    expect(world.query(Mesh)).toHaveLength(2);
    await expect(spawned(tree, { scene: 5 })).rejects.toThrow('no scene named 5. Use one of: Spare, 1.');
  });

  it('puts every vertex where the matrices of its ancestors do, however they mirror or slant it', async () => {
    const three = (...values) => fc.array(fc.constantFrom(...values), { minLength: 3, maxLength: 3 });
    const pose = fc.record({
      translation: three(0, 1, -2),
      rotation: three(0, 90, 35).map((angles) => quat.fromEuler([], ...angles)),
      scale: three(1, -1, 2, 0.5),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(pose, { minLength: 1, maxLength: 4 }),
        fc.boolean(),
        async (poses, skinned) => {
          const last = poses.length - 1;
          const chain = poses.map((node, i) => ({ ...node, children: i < last ? [i + 1] : [] }));
          const { world, root } = await spawned(
            gltf(({ list }) => {
              const attributes = {
                POSITION: list(3, [1, 2, 3]),
                JOINTS_0: list(4, new Uint8Array(4)),
                WEIGHTS_0: list(4, [1, 0, 0, 0]),
              };
              const nodes = skinned
                ? [...chain, { mesh: 0, skin: 0, translation: [9, 9, 9] }]
                : chain.with(last, { ...poses[last], mesh: 0 });
              return oneMesh({ mode: 0, attributes }, { nodes, skins: [{ joints: [last] }] });
            }),
          );
          const expected = poses.reduceRight(
            (point, { rotation, translation, scale }) =>
              vec3.transformMat4(
                [],
                point,
                mat4.fromRotationTranslationScale([], rotation, translation, scale),
              ),
            [1, 2, 3],
          );
          expectNear(modelBounds(world, root).min, expected, 2);
        },
      ),
      { numRuns: 60 },
    );
  });

  it('leaves nothing behind when the world is too small', async () => {
    const { world } = await spawned(tree, {}, { capacity: 5 });
    expect(() => spawnModel(world, 'thing')).toThrow(expect.objectContaining({ code: 'world-full' }));
    expect(world.entityCount).toBe(3);
  });

  it('spawns instances, lights and cameras', async () => {
    const lit = (light) => ({ extensions: { KHR_lights_punctual: { light } } });
    const lights = [
      { type: 'directional', intensity: Math.PI * 4, color: [0.5, 0, 0.25] },
      { type: 'point', intensity: Math.PI, range: 7 },
      { type: 'spot', spot: { innerConeAngle: 0.25, outerConeAngle: 0.5 } },
    ];
    const { world, root } = await spawned(
      gltf(({ square, list }) => ({
        ...oneMesh(square()),
        nodes: [
          ...[0, 1, 2].map(lit),
          {
            mesh: 0,
            extensions: {
              EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: list(3, [5, 0, 0, 9, 0, 0]) } },
            },
          },
          { name: 'Eye', camera: 0 },
        ],
        cameras: [{ type: 'perspective', perspective: { yfov: 0.5, znear: 1 } }],
        extensions: { KHR_lights_punctual: { lights } },
      })),
    );
    const only = (component) => world.get(world.single(component), component);
    expect(only(DirectionalLight)).toMatchObject({ color: '#ff00bc', intensity: 2 });
    expect(only(PointLight)).toMatchObject({ intensity: 1, constant: 0, quadratic: 1, range: 7 });
    expect(only(SpotLight)).toMatchObject({ innerAngle: 0.25, outerAngle: 0.5 });
    expect(world.get(findNode(world, root, 'Eye'), Camera)).toMatchObject({
      projection: 'perspective',
      fov: 0.5,
      near: 1,
      active: false,
    });
    expectNear(Object.values(modelBounds(world, root)), [4, -1, 0, 10, 1, 0]);
  });
});

describe('refusals', () => {
  const changed = (change) => {
    const json = squareJson();
    change(json);
    return fileOf(json);
  };
  const chain = Array.from({ length: 1001 }, (_, i) => (i < 1000 ? { children: [i + 1] } : {}));

  it.each([
    [
      'requires the glTF extension EXT_lights_ies',
      fileOf(squareJson({ extensionsRequired: ['EXT_lights_ies'], buffers: [{ uri: 'gone.bin' }] })),
    ],
    ['it is glTF 1.0', fileOf({ asset: { version: '1.0' }, buffers: { a: { uri: 'a.bin' } } })],
    ['it is JSON, but not glTF', utf8('{"tiles":[]}')],
    ['it is not valid glTF', utf8('{"asset":')],
    ['cut short: it has 100 of its', glb(squareJson()).subarray(0, 100)],
    ['buffer 0 is cut short', changed((json) => (json.buffers[0].uri = dataUri([1, 2, 3])))],
    ['accessor 0 does not fit in buffer view 0', changed((json) => json.accessors[0].count++)],
    ['lists vertex 3 of a mesh that has 3', changed((json) => json.accessors[0].count--)],
    ['refers to material 4', changed((json) => (json.meshes[0].primitives[0].material = 4))],
    ['is its own ancestor', fileOf(squareJson({ nodes: [{ children: [1] }, { children: [0] }] }))],
    ['limit of 1000 levels of nodes', fileOf(squareJson({ nodes: chain }))],
    [
      'limit of 200000000 numbers',
      changed((json) => json.accessors.push({ componentType: 5126, type: 'VEC3', count: 1e9 })),
    ],
    ['Git LFS pointer', utf8('version https://git-lfs.github.com/spec/v1\noid sha256:1\n')],
    ['neither GLB nor text', utf8('Kaydara FBX Binary  \0')],
  ])('says: %s', async (message, file) => {
    await expect(read(file)).rejects.toThrow(message);
  });

  it('warns of morphed colours and of an optional extension', async () => {
    const { warnings } = await read(
      gltf(({ square }) =>
        oneMesh({ ...square(), targets: [{ COLOR_0: 0 }] }, { extensionsUsed: ['EXT_lights_ies'] }),
      ),
    );
    expect(warnings).toEqual([
      expect.stringContaining('EXT_lights_ies'),
      expect.stringContaining('morph targets'),
    ]);
    expect(warn).toHaveBeenCalledWith(`The model "thing": ${warnings[1]}`);
  });

  it('names a missing buffer or texture with its URL, and a texture that is no image', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'model-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const json = gltfJson(({ square }) => ({
      ...oneMesh({ ...square(), material: 0 }),
      materials: [{ normalTexture: { index: 0 } }],
      textures: [{ source: 0 }],
      images: [{ uri: 'skin%20%231.png' }],
    }));
    writeFileSync(join(folder, 'a.gltf'), fileOf({ ...json, buffers: [{ uri: 'a.bin' }] }));
    const url = pathToFileURL(join(folder, 'a.gltf'));
    await expect(spawned(url)).rejects.toThrow(`it needs ${new URL('a.bin', url)}`);
    writeFileSync(join(folder, 'a.bin'), bufferOf(json));
    await expect(spawned(url)).rejects.toThrow(`it needs ${new URL('skin%20%231.png', url)}`);
    expect((await spawned(url, { allowMissing: true })).data.warnings[0]).toContain('skin%20%231.png');
    writeFileSync(join(folder, 'skin #1.png'), 'not a picture');
    await expect(spawned(url)).rejects.toThrow('it needs the image skin #1.png, but it is damaged');
    writeFileSync(join(folder, 'skin #1.png'), png);
    expect((await spawned(url)).data.parts[0].material.maps.normal.texture).toBeGreaterThan(0);
  });
});
