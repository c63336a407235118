import { Transform } from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import { Shaded, effects, meshShader } from 'tandem-engine/effects';
import { effectsRenderer } from 'tandem-engine/effects/page';
import { meshRenderer } from 'tandem-engine/3d/page';
import { expect, it, onTestFinished, vi } from 'vitest';
import { faceFile } from '../../support/face-file';
import { UNLIT, gltf, utf8 } from '../../support/model-files';
import { expectColor, look, solid } from '../../support/stage';
import { darkroom, draw3d, grey, launch3d, wall } from '../../support/stage-3d';

const [BLACK, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const fixture = async (name) =>
  new Uint8Array(await (await fetch(`/tests/fixtures/models/${name}`)).arrayBuffer());
const show = (file, setup, assets) =>
  draw3d(
    (world) => {
      darkroom(world);
      setup(world);
    },
    { assets: { thing: D.model(file), ...assets } },
  );
const spawnAt = (world, x, y = 0) => D.spawnModel(world, 'thing', Transform({ x, y }));

it('each instance has its own weights, and is seen when they bring it into view', async () => {
  const { at, app } = await show(faceFile(), (world) => {
    spawnAt(world, -40);
    D.setMorphWeights(world, spawnAt(world, 0), { right: 0.5, up: 1 });
    D.setMorphWeights(world, spawnAt(world, 1040), { right: -50 });
  });
  expect([at(-40, 0), at(10, 20), at(40, 0)]).toEqual([RED, RED, RED]);
  expect([at(0, 0), at(16, 20), at(-40, -30)]).toEqual([BLACK, BLACK, BLACK]);
  expect(app.canvas.getContext('webgl2').getError()).toBe(0);
});

it('many targets over many vertices move positions and turn normals', async () => {
  const file = gltf(({ list, square }) => {
    const corners = (...offset) => list(3, [offset, offset, offset, offset].flat());
    const step = { POSITION: corners(0.02, 0, 0), NORMAL: corners(0.001, 0, 0) };
    return {
      meshes: [
        {
          primitives: [{ ...square(5), material: 0, targets: new Array(1000).fill(step) }],
          weights: new Array(1000).fill(1),
        },
      ],
      materials: [{ name: 'Chalk', pbrMetallicRoughness: { metallicFactor: 0 } }],
    };
  });
  const { at } = await show(
    file,
    (world) => {
      spawnAt(world, 0);
      world.spawn(D.Mesh({ geometry: 'thing#0', material: 'matt' }), Transform({ y: 20 }));
      world.spawn(D.DirectionalLight({ intensity: 1 }));
    },
    { matt: D.phong({ specular: 'black' }) },
  );
  expectColor(at(20, 20), grey(Math.SQRT1_2), 2);
  expect([at(0, 0), at(26, 0)]).toEqual([BLACK, BLACK]);
});

it('a clip moves the weights and shows a node', async () => {
  const app = await launch3d({
    assets: { thing: D.model(faceFile()) },
    setup(world) {
      darkroom(world);
      D.playAnimation(world, spawnAt(world, 0), ['Talk', 'Blink'], { loop: false });
    },
  });
  expect([look(app).at(0, 20), look(app).at(0, -30)]).toEqual([RED, BLACK]);
  await app.step(70);
  const { at } = look(app);
  expect([at(0, 20), at(20, 0), at(0, -30)]).toEqual([BLACK, RED, BLUE]);
});

it("variants and changes go to one model or to all, and a model's own change wins", async () => {
  const { at } = await show(
    faceFile({ hatShown: true }),
    (world) => {
      const [, ill, blue, mapped, undone] = [-40, -20, 0, 20, 40].map((x) => spawnAt(world, x));
      D.setVariant(world, ill, 'Ill');
      D.setModelMaterial(world, blue, 'Skin', { color: 'blue' });
      D.setModelMaterial(world, mapped, 'Skin', { color: 'white', colorMap: 'green' });
      D.setModelMaterial(world, undone, 'Skin', { color: 'blue' });
      D.setModelMaterial(world, undone, 'Skin', null);
      D.setModelMaterial(world, 'thing', 'Felt', { color: 'lime' });
      D.setModelMaterial(world, undone, 'Felt', { color: 'white', opacity: 0.4 });
      world.spawn(D.Mesh(world.get(D.findNode(world, blue, 'Hat'), D.Mesh)), Transform({ y: 30 }));
    },
    { green: solid([0, 255, 0]) },
  );
  expect([-40, -20, 0, 20, 40].map((x) => at(x, 0))).toEqual([RED, GREEN, BLUE, GREEN, RED]);
  expect([at(-40, -30), at(0, -30), at(4, 34)]).toEqual([GREEN, GREEN, GREEN]);
  expectColor(at(40, -30), [102, 102, 102]);
});

it.each([
  ['etc1s', /./],
  ['etc1s', /s3tc/],
  ['uastc-alpha', /./],
  ['uastc-alpha', /bptc/],
  ['uastc-alpha', /etc/],
  ['uastc-alpha', /s3tc/],
  ['uastc-alpha', /none/],
  ['uastc-18', /./],
])('%s.ktx2 shows its colours with the extensions %s', async (name, allowed) => {
  const { prototype } = WebGL2RenderingContext;
  const list = prototype.getSupportedExtensions;
  const spy = vi.spyOn(prototype, 'getSupportedExtensions').mockImplementation(function () {
    return list.call(this).filter((each) => allowed.test(each));
  });
  onTestFinished(() => spy.mockRestore());
  const bytes = await fixture(`${name}.ktx2`);
  const file = gltf(({ square, view }) => ({
    meshes: [{ primitives: [{ ...square(32), material: 0 }] }],
    materials: [
      { extensions: UNLIT, alphaMode: 'MASK', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
    ],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ bufferView: view(bytes) }],
  }));
  const { at, app } = await show(file, (world) => spawnAt(world, 0));
  const last = name === 'uastc-alpha' ? BLACK : [128, 128, 128];
  [RED, GREEN, BLUE, last].forEach((rgb, i) => expectColor(at(i % 2 ? 20 : -20, i < 2 ? 20 : -20), rgb, 10));
  expect(app.canvas.getContext('webgl2').getError()).toBe(0);
});

it.each(['draco', 'meshopt'])('a %s model has its shape and its colour', async (codec) => {
  const { at } = await show(await fixture(`tent-${codec}.glb`), (world) => {
    spawnAt(world, 0);
    world.spawn(D.DirectionalLight({ intensity: 1 }));
  });
  // It is magenta, and reaches 20 to each side.
  for (const [r, g, b] of [at(-18, 0), at(18, 0), at(0, 18)]) expect(Math.min(r, b) - g).toBeGreaterThan(50);
  expect([at(-22, 0), at(22, 0), at(0, 22)]).toEqual([BLACK, BLACK, BLACK]);
});

it('specular-glossiness reflects as the metal with that colour and roughness does, from factors or a map', async () => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  pen.putImageData(new ImageData(new Uint8ClampedArray([255, 0, 0, 102]), 1), 0, 0);
  const image = new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer());
  const old = (values) => ({
    extensions: { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0, 0, 0, 1], ...values } },
  });
  const file = gltf(({ square, view }) => ({
    extensionsRequired: ['KHR_materials_pbrSpecularGlossiness'],
    nodes: [0, 1, 2, 3].map((mesh) => ({ mesh, translation: [mesh * 20 - 30, 0, 0] })),
    meshes: [0, 1, 2, 3].map((material) => ({ primitives: [{ ...square(8), material }] })),
    materials: [
      { pbrMetallicRoughness: { baseColorFactor: [0.5, 0, 0, 1], roughnessFactor: 0.8 } },
      old({ specularFactor: [0.5, 0, 0], glossinessFactor: 0.2 }),
      old({ specularFactor: [0.5, 1, 1], glossinessFactor: 0.5, specularGlossinessTexture: { index: 0 } }),
      old({ diffuseFactor: [0.5, 0.5, 0.5, 1], specularFactor: [0, 0, 0], glossinessFactor: 0 }),
    ],
    textures: [{ source: 0 }],
    images: [{ bufferView: view(image) }],
  }));
  const { at } = await show(file, (world) => {
    spawnAt(world, 0);
    world.spawn(D.DirectionalLight({ intensity: 1 }));
  });
  // Head on, GGX reflects F / (4 roughness⁴) of a light.
  for (const x of [-30, -10, 10]) expectColor(at(x, 0), [grey(0.5 / (4 * 0.8 ** 4))[0], 0, 0], 3);
  expectColor(at(30, 0), grey(0.5), 3);
});

it("targets apply before the skin and a user's shader, and shadows follow them", async () => {
  // The target moves it 10 right for each unit of weight, which the joint doubles. At rest it is far out of view.
  const file = gltf(({ list, square }) => {
    const skinning = {
      JOINTS_0: list(4, new Uint8Array(16)),
      WEIGHTS_0: list(4, new Array(4).fill([1, 0, 0, 0]).flat()),
    };
    const targets = [{ POSITION: list(3, new Array(4).fill([10, 0, 0]).flat()) }];
    return {
      nodes: [
        { mesh: 0, skin: 0 },
        { translation: [-1000, 0, 20], scale: [2, 2, 2] },
      ],
      skins: [{ joints: [1] }],
      meshes: [{ primitives: [{ ...square(3, skinning), targets, material: 0 }], weights: [49] }],
      materials: [{ extensions: UNLIT, pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
    };
  });
  const lift = meshShader(utf8('void vertex(inout Vertex v) { v.position.y += 5.0; }'), { reach: 5 });
  const { at } = await draw3d(
    (world) => {
      darkroom(world);
      world.spawn(D.DirectionalLight({ shadows: true }), D.Orientation(D.euler({ yaw: -Math.PI / 4 })));
      world.spawn(...wall({ material: 'matt' }));
      world.add(D.modelMeshes(world, spawnAt(world, 0))[0], Shaded({ shader: lift }));
    },
    {
      assets: { thing: D.model(file), lift, matt: D.phong({ specular: 'black' }) },
      plugins: [D.meshes(), effects()],
      renderers: [meshRenderer, effectsRenderer],
    },
  );
  expect([at(-20, 10), at(0, 10)]).toEqual([RED, BLACK]);
  expectColor(at(0, -10), grey(Math.SQRT1_2));
});
