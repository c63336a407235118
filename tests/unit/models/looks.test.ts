import { Transform, Visibility, defineGame } from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { faceFile } from '../../support/face-file';
import { gltf, utf8 } from '../../support/model-files';
import { expectNear, gameWith, read, spawned } from './support';

const isHatShown = (world) => world.get(D.findNode(world, 1, 'Hat'), Visibility).visible;

test("morph weights start as the node's or else the mesh's, and move the bounds", async () => {
  const mesh = { weights: [0.5, 0] };
  expect(D.morphWeights((await spawned(faceFile({ mesh }))).world, 1)).toEqual({ right: 0.5, up: 0 });
  const { world, root } = await spawned(faceFile({ mesh, head: { weights: [0, 0.25] } }));
  D.setMorphWeights(world, root, { right: 2 });
  expect(D.morphWeights(world, root)).toEqual({ right: 2, up: 0.25 });
  expectNear(D.modelBounds(world, root).max, [45, 10, 0]);
  expect(() => D.setMorphWeights(world, root, { smile: 1 })).toThrow(/smile.*right/s);
  expect(() => D.setMorphWeights(world, root, { up: NaN })).toThrow('The weight of "up" is NaN');
});

test.each([1, 2])(
  'a clip drives the weights of a node with %i meshes, and a restore undoes it',
  async (primitives) => {
    const { sim, world, root } = await spawned(faceFile({ primitives }));
    D.playAnimation(world, root, 'Talk');
    const snapshot = sim.step(15).snapshot();
    const weights = () => world.query(D.Morph).map((e) => Object.values(world.get(e, D.Morph).weights));
    sim.step(15);
    expectNear(weights(), new Array(primitives).fill([0.5, 0.5]));
    await sim.restore(snapshot);
    expectNear(weights(), new Array(primitives).fill([0.25, 0.75]));
    D.stopAnimation(world, root);
    expect(D.morphWeights(sim.step().world, root)).toEqual({ right: 0, up: 0 });
  },
);

test('a hidden node is shown by its clip, and hidden again at rest', async () => {
  const { sim, world, root } = await spawned(faceFile());
  D.playAnimation(world, root, 'Blink');
  expect([25, 10].map((ticks) => isHatShown(sim.step(ticks).world))).toEqual([false, true]);
  D.stopAnimation(world, root);
  expect(isHatShown(sim.step().world)).toBe(false);
});

test('a save keeps weights, variants and changes by name, and follows what a patch shows', async () => {
  const { sim, world, root } = await spawned(faceFile());
  D.setMorphWeights(world, root, { up: 1 });
  D.setModelMaterial(world, root, 'Felt', { color: 'red' });
  D.setVariant(world, root, 'Ill');
  D.setModelMaterial(world, root, 'Felt', { opacity: 0.5 });
  const mesh = { extras: { targetNames: ['up', 'right'] } };
  const patched = await simulate(gameWith(faceFile({ mesh, hatShown: true })));
  await patched.load(await sim.save());
  expectNear(D.modelBounds(patched.world, root).max, [25, 5, 0]);
  expect(isHatShown(patched.world)).toBe(true);
  expect(patched.world.get(root, D.ModelLook)).toEqual({
    variant: 'Ill',
    materials: new Map([['Felt', { color: 'red', opacity: 0.5 }]]),
  });
});

test('materials are found by name, in the variant that is worn', async () => {
  const { world, root, data } = await spawned(faceFile());
  const head = D.findNode(world, root, 'Head');
  const wearers = () => ['Skin', 'Pale'].map((name) => D.modelMeshes(world, root, name));
  expect([[...data.materials.keys()], data.variants]).toEqual([['Skin', 'Pale', 'Felt'], ['Ill']]);
  expect(wearers()).toEqual([[head], []]);
  D.setVariant(world, root, 'Ill');
  expect(wearers()).toEqual([[], [head]]);
  expect(() => D.setVariant(world, root, 'Well')).toThrow(/Well.*Ill/s);
  expect(() => D.setModelMaterial(world, root, 'Fur', {})).toThrow(/Fur.*Skin/s);
  expect(() => D.setModelMaterial(world, 'thing', 'Skin', { metallic: 1 })).toThrow('metallic');
  const obj = await read(utf8('v 0 0 0\nv 1 0 0\nv 0 1 0\nmtllib a.mtl\nusemtl Oak\nf 1 2 3'), {
    'a.mtl': 'newmtl Oak',
  });
  expect([...obj.materials.keys()]).toEqual(['Oak']);
});

test("a model's Mesh names its part, and a copy has that shape, also after a load", async () => {
  const { sim, world, root } = await spawned(faceFile());
  const values = world.get(D.findNode(world, root, 'Hat'), D.Mesh);
  expect(values.geometry).toBe('thing#1');
  const copy = world.spawn(D.Mesh(values), Transform({ x: 100 }));
  const other = await simulate(
    gameWith(faceFile(), {}, { assets: { a: D.model(faceFile()), thing: D.model(faceFile()) }, setup() {} }),
  );
  await other.load(await sim.save());
  for (const each of [world, other.world]) {
    expect(each.get(copy, D.Mesh).geometry).toBe('thing#1');
    expectNear(D.raycastMeshes(each, { origin: [104, 4, 9], direction: [0, 0, -1] }).point, [104, 4, 0]);
  }
  expect(() => world.spawn(D.Mesh({ geometry: 'other#1' }))).toThrow(/other.*thing/s);
});

test('the extras of the file, its scene, meshes and materials can be read', async () => {
  const { extras } = await read(
    gltf(({ square }) => ({
      extras: 1,
      scenes: [{ nodes: [0], extras: { music: 'cave' } }],
      meshes: [{ primitives: [{ ...square(), material: 0 }], extras: 2 }],
      materials: [{ name: 'Ice', extras: { friction: 0 } }],
    })),
  );
  expect([extras.file, extras.scene, [...extras.meshes], [...extras.materials]]).toEqual([
    1,
    { music: 'cave' },
    [['0', 2]],
    [['Ice', { friction: 0 }]],
  ]);
});

test('weights and looks reach every player of a match with latency', async () => {
  const game = defineGame({
    players: { min: 2, max: 2 },
    plugins: [D.meshes()],
    assets: { face: D.model(faceFile()) },
    actions: { ail: ['Space'] },
    setup: (world) => D.spawnModel(world, 'face'),
    systems: [
      (world) => {
        if (!world.players.some(({ input }) => input.justPressed('ail'))) return;
        D.setVariant(world, world.single(D.Model), 'Ill');
        D.playAnimation(world, world.single(D.Model), ['Talk', 'Blink'], { loop: false });
      },
    ],
    local: {
      plugins: [D.meshes()],
      setup: (world) => D.setModelMaterial(world, 'face', 'Felt', { color: 'red' }),
    },
  });
  const match = await simulateMatch(game, { players: 2, roundTrip: 150, jitter: 20 });
  await match.step(30);
  match.clients[0].press('Space');
  await match.step(150);
  expect(match.clients[1].net.rollbacks).toBeGreaterThan(0);
  for (const { net, local } of match.clients) {
    const face = local.single(D.Model);
    expect([net.desyncs, D.morphWeights(local, face)]).toEqual([0, { right: 1, up: 0 }]);
    expect(D.modelMeshes(local, face, 'Pale')).toHaveLength(1);
  }
});
