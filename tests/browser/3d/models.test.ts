import { Transform } from 'tandem-engine';
import { DirectionalLight, Orientation, euler, model, playAnimation, spawnModel } from 'tandem-engine/3d';
import { expect, it } from 'vitest';
import { withOrientation } from '../../support/image-files';
import { UNLIT, dataUri, gltf, utf8 } from '../../support/model-files';
import { expectColor, look } from '../../support/stage';
import { darkroom, draw3d, grey, launch3d } from '../../support/stage-3d';

const [BLACK, WHITE, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

async function png(width, texels) {
  const canvas = new OffscreenCanvas(width, texels.length / width);
  const data = new Uint8ClampedArray(texels.flatMap((rgb) => [...rgb, 255]));
  canvas.getContext('2d').putImageData(new ImageData(data, width), 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

const show = (file, more, options) =>
  draw3d(
    (world) => {
      darkroom(world);
      spawnModel(world, 'thing');
      more?.(world);
    },
    { assets: { thing: model(file, options) } },
  );

const unlit = (pbrMetallicRoughness, more) => ({ pbrMetallicRoughness, extensions: UNLIT, ...more });
const inRow = (count) =>
  Array.from({ length: count }, (_, mesh) => ({ mesh, translation: [mesh * 25 - 37, 0, 0] }));
const textured = (bytes) => ({
  textures: [{ source: 0, sampler: 0 }],
  samplers: [{ magFilter: 9728, minFilter: 9728 }],
  images: [{ uri: dataUri(bytes) }],
});

it('an unlit base colour factor of 0.5 is linear light, and an sRGB texel comes back as it is', async () => {
  const image = await png(1, [[128, 128, 128]]);
  const { at } = await show(
    gltf(({ square }) => ({
      nodes: inRow(4),
      meshes: [0, 1, 2, 3].map((material) => ({ primitives: [{ ...square(10), material }] })),
      materials: [
        unlit({ baseColorFactor: [0.5, 0.5, 0.5, 0.1] }),
        unlit({ baseColorTexture: { index: 0 } }),
        unlit({ baseColorFactor: [1, 1, 1, 0.4] }, { alphaMode: 'BLEND' }),
        unlit({ baseColorFactor: [1, 1, 1, 0.6] }, { alphaMode: 'MASK', alphaCutoff: 0.7 }),
      ],
      ...textured(image),
    })),
  );
  [188, 128, 102, 0].forEach((level, i) => expectColor(at(i * 25 - 37, 0), [level, level, level]));
});

it.each(['png', 'jpeg', 'webp'])('a %s texture is not turned by its EXIF orientation', async (format) => {
  const pen = new OffscreenCanvas(64, 32).getContext('2d');
  [RED, GREEN, BLUE, WHITE].forEach((rgb, i) => {
    pen.fillStyle = `rgb(${rgb})`;
    pen.fillRect((i % 2) * 32, (i >> 1) * 16, 32, 16);
  });
  const blob = await pen.canvas.convertToBlob({ type: `image/${format}`, quality: 1 });
  const image = withOrientation(new Uint8Array(await blob.arrayBuffer()), 6);
  const { at } = await show(
    gltf(({ square }) => ({
      meshes: [{ primitives: [{ ...square(20), material: 0 }] }],
      materials: [unlit({ baseColorTexture: { index: 0 } })],
      ...textured(image),
    })),
  );
  [RED, GREEN, BLUE, WHITE].forEach((rgb, i) => expectColor(at(i % 2 ? 10 : -10, i < 2 ? 10 : -10), rgb, 4));
});

it('a map follows its UV set and its texture transform', async () => {
  const image = await png(2, [RED, GREEN, BLUE, WHITE]);
  const transformed = (KHR_texture_transform) => ({ extensions: { KHR_texture_transform } });
  const uses = [
    {},
    { texCoord: 1 },
    transformed({ offset: [0.5, 0] }),
    transformed({ rotation: Math.PI / 2 }),
  ];
  const { at } = await show(
    gltf(({ square, list }) => ({
      nodes: inRow(4),
      meshes: uses.map((_, material) => ({
        primitives: [{ ...square(10, { TEXCOORD_1: list(2, new Array(8).fill(0.75)) }), material }],
      })),
      materials: uses.map((use) => unlit({ baseColorTexture: { index: 0, ...use } })),
      ...textured(image),
    })),
  );
  // Turned, the top left quarter's middle (0.25, 0.25) reads (0.25, -0.25), which repeats as the bottom left.
  [RED, WHITE, GREEN, BLUE].forEach((color, i) => expectColor(at(i * 25 - 37 - 5, 5), color));
});

it('a mirrored node keeps its front, and both sides of a double-sided one are lit alike', async () => {
  const halfTurn = [0, 1, 0, 0];
  const { at } = await show(
    gltf(({ square }) => ({
      nodes: [
        { mesh: 0, translation: [-30, 30, 0] },
        { mesh: 0, translation: [0, 30, 0], scale: [-1, 1, 1] },
        { children: [3], translation: [30, 30, 0], scale: [1, -1, 1] },
        { mesh: 0, scale: [-1, 1, 1] },
        { mesh: 0, translation: [-30, 0, 0], scale: [1, 1, -1] },
        { mesh: 0, translation: [0, 0, 0], scale: [-1, -1, -1], rotation: halfTurn },
        { mesh: 1, translation: [-30, -30, 0], scale: [1, 1, -1] },
        { mesh: 1, translation: [0, -30, 0], scale: [-1, 1, 1] },
      ],
      meshes: [0, 1].map((material) => ({ primitives: [{ ...square(10), material }] })),
      materials: [false, true].map((doubleSided) => ({
        doubleSided,
        pbrMetallicRoughness: { metallicFactor: 0 },
      })),
    })),
    (world) => world.spawn(DirectionalLight({ intensity: 0.5 })),
  );
  const front = at(-30, 30);
  expectColor(front, grey(0.5), 6);
  for (const [x, y] of [
    [0, 30],
    [30, 30],
    [0, 0],
    [-30, -30],
    [0, -30],
  ])
    expectColor(at(x, y), front);
  expectColor(at(-30, 0), BLACK);
});

it.each([
  // The scale in x of the two joints, that of their inverse bind matrices, and the joint that carries the mesh.
  ['bound to a mirrored joint', [-1, 1], [-1, 1], 0],
  ['bound beside a mirrored first joint', [-1, 1], [-1, 1], 1],
  ['whose unused first joint is mirrored later', [-1, 1], [1, 1], 1],
  ['whose joint is mirrored later', [1, -1], [1, 1], 1],
  ['mirrored by its bind matrices alone', [1, 1], [-1, -1], 0],
])('a skin %s shows its front', async (_, scales, binds, joint) => {
  const matrixOf = (x) => [x, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const file = gltf(({ square, list }) => {
    const JOINTS_0 = list(4, new Uint8Array(16).fill(joint));
    const WEIGHTS_0 = list(4, new Array(4).fill([1, 0, 0, 0]).flat());
    return {
      nodes: [{ mesh: 0, skin: 0 }, ...scales.map((x) => ({ scale: [x, 1, 1] }))],
      skins: [{ joints: [1, 2], inverseBindMatrices: list(16, binds.flatMap(matrixOf)) }],
      meshes: [{ primitives: [{ ...square(10, { JOINTS_0, WEIGHTS_0 }), material: 0 }] }],
      materials: [{ pbrMetallicRoughness: { metallicFactor: 0 } }],
    };
  });
  const { at } = await show(file, (world) => {
    world.spawn(DirectionalLight({ intensity: 0.5 }));
    world.set(spawnModel(world, 'thing'), Transform, { x: 30, scaleY: -1 });
  });
  for (const x of [0, 30]) expectColor(at(x, 0), grey(0.5), 6);
});

it("a normal map leans along the file's tangents, or without them along the UVs", async () => {
  // 45° towards the bitangent, which is up the image.
  const image = await png(1, [[128, 218, 218]]);
  const tangents = [undefined, [1, 0, 0, 1], [1, 0, 0, -1], [0, 1, 0, 1]];
  const { at } = await show(
    gltf(({ square, list }) => ({
      nodes: inRow(4),
      meshes: tangents.map((tangent) => ({
        primitives: [
          { ...square(10, tangent && { TANGENT: list(4, new Array(4).fill(tangent).flat()) }), material: 0 },
        ],
      })),
      materials: [{ normalTexture: { index: 0 }, pbrMetallicRoughness: { metallicFactor: 0 } }],
      ...textured(image),
    })),
    (world) => world.spawn(DirectionalLight({ intensity: 0.5 }), Orientation(euler({ pitch: -Math.PI / 4 }))),
  );
  [1, 1, 0, 0.5].forEach((cosine, i) => expectColor(at(i * 25 - 37, 0), grey(0.5 * cosine), 8));
});

it('skins follow their own animated joints by their weights, in one draw', async () => {
  const file = gltf(({ square, list }) => {
    const skinning = {
      JOINTS_0: list(4, new Uint8Array(new Array(4).fill([0, 1, 0, 0]).flat())),
      // The bottom stays, and the top goes half as far as the second joint.
      WEIGHTS_0: list(4, [1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0]),
    };
    const shifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];
    return {
      nodes: [{ mesh: 0, skin: 0, translation: [500, 0, 0] }, { children: [2] }, { translation: [0, 10, 0] }],
      meshes: [{ primitives: [{ ...square(10, skinning), material: 0 }] }],
      materials: [unlit({})],
      skins: [{ joints: [1, 2], inverseBindMatrices: list(16, [...shifted(0), ...shifted(-10)]) }],
      animations: [
        {
          name: 'Rise',
          samplers: [{ input: list(1, [0, 1]), output: list(3, [0, 10, 0, 0, 130, 0]) }],
          channels: [{ sampler: 0, target: { node: 2, path: 'translation' } }],
        },
      ],
    };
  });
  const app = await launch3d({
    assets: { thing: model(file) },
    setup(world) {
      darkroom(world);
      for (const speed of [1, 2])
        playAnimation(world, spawnModel(world, 'thing', Transform({ x: speed * 50 - 75 })), 'Rise', {
          speed,
        });
    },
  });
  const extents = () => {
    const { at } = look(app);
    return [-25, 25]
      .map((x) => Array.from({ length: 100 }, (_, i) => i - 50).filter((y) => at(x, y)[0]))
      .map((ys) => [ys[0], ys.at(-1) + 1]);
  };
  expect(extents()).toEqual([
    [-10, 10],
    [-10, 10],
  ]);
  await app.step(10);
  expect(extents()).toEqual([
    [-10, 20],
    [-10, 30],
  ]);
  expect(app.stats.drawCalls).toBe(1);
});

it("an OBJ's texture is the right way up, and its concave face leaves its notch empty", async () => {
  const points = [
    [-40, -40],
    [40, -40],
    [40, 40],
    [0, 0],
    [-40, 40],
  ];
  const obj = `mtllib a.mtl\n${points.map(([x, y]) => `v ${x} ${y} 0\nvt ${x / 80 + 0.5} ${y / 80 + 0.5}\n`).join('')}usemtl m\nf 1/1 2/2 3/3 4/4 5/5`;
  const files = {
    'a.mtl': utf8('newmtl m\nKd 0 0 0\nmap_Ke -clamp on a.png'),
    'a.png': await png(2, [RED, GREEN, BLUE, WHITE]),
  };
  const { at } = await show(utf8(obj), undefined, { files });
  for (const [x, y, color] of [
    [-35, 25, RED],
    [35, 25, GREEN],
    [-30, -30, BLUE],
    [0, 20, BLACK],
    [10, 15, BLACK],
  ])
    expectColor(at(x, y), color);
});
