import { Camera, Transform, tag } from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import { goToScene, popScene, pushScene, scenes } from 'tandem-engine/scenes';
import { describe, expect, test } from 'vitest';
import { gltf } from '../../support/model-files';
import { patch } from '../../support/patches';

const Ring = tag('Ring');
/** Half of each mesh's width, and its materials. */
const MESHES = { small: [1, 'A'], large: [5, 'B'], both: [1, 'AB'], swapped: [1, 'BA'] };

/** `clips` lists the nodes that each one moves, to about 7, 7, 7. */
const fileOf = (nodes, clips = {}) =>
  gltf(({ square, list }) => ({
    nodes: nodes.map((node) => ({ ...node, mesh: node.mesh && Object.keys(MESHES).indexOf(node.mesh) })),
    materials: [{ name: 'A' }, { name: 'B' }],
    meshes: Object.values(MESHES).map(([half, names]) => ({
      primitives: [...names].map((name) => ({ ...square(half), material: 'AB'.indexOf(name) })),
    })),
    cameras: [1, 0.5].map((yfov) => ({ type: 'perspective', perspective: { yfov, znear: 0.1 } })),
    animations: Object.entries(clips).map(([name, moved]) => ({
      name,
      samplers: [{ input: list(1, [0, 1], { min: [0], max: [1] }), output: list(3, [7, 7, 7, 8, 8, 8]) }],
      channels: moved.map((node) => ({
        sampler: 0,
        target: { node: nodes.indexOf(node), path: 'translation' },
      })),
    })),
  }));
const spawn = (world) => D.spawnModel(world, 'thing');
const gameOf = (nodes, clips, options) => ({
  plugins: [D.meshes()],
  assets: { thing: D.model(fileOf(nodes, clips), options) },
  setup: spawn,
});
const node = (world, name) => D.findNode(world, world.single(D.Model), name);
const widthAt100 = (world) =>
  [4, 0].map((x) => !!D.raycastMeshes(world, { origin: [100 + x, 0, 9], direction: [0, 0, -1] }));

const a = { name: 'a', mesh: 'small' };
const b = { name: 'b', mesh: 'large', translation: [0, 2, 0] };

describe('a node', () => {
  test('that is renamed keeps its entity', async () => {
    const { load, played } = await patch(gameOf([a, b]), gameOf([{ ...b, name: 'c' }, a]), (world) => {
      world.add(node(world, 'b'), Ring);
      return node(world, 'b');
    });
    const { world } = await load();
    expect([node(world, 'c'), world.single(Ring)]).toEqual([played, played]);
  });

  test('that the game despawned stays away when a namesake comes before it', async () => {
    const coins = (...xs) => gameOf(xs.map((x) => ({ name: 'coin', mesh: 'small', translation: [x, 0, 0] })));
    const { load } = await patch(coins(1, 2), coins(9, 1, 2), (world) => world.despawn(node(world, 'coin')));
    const { world } = await load();
    expect(
      world
        .query(D.Mesh)
        .map((e) => world.get(e, Transform).x)
        .sort(),
    ).toEqual([2, 9]);
  });

  test("that the game moved follows the file's scale and camera", async () => {
    const [before, after] = [
      { ...b, camera: 0 },
      { ...b, camera: 1, scale: [3, 3, 3] },
    ];
    const move = (world) => world.set(node(world, 'b'), Transform, { x: 4 });
    const { world } = await (await patch(gameOf([before]), gameOf([after]), move)).load();
    expect(world.get(node(world, 'b'), Transform)).toMatchObject({ x: 4, scaleX: 3 });
    expect(world.get(node(world, 'b'), Camera).fov).toBe(0.5);
  });

  test.each([
    ['load', { go: [a], other: [b] }],
    ['hotReload', {}],
  ])('that the playing clip no longer moves is at rest after a %s', async (way, clips) => {
    const play = (world) => D.playAnimation(world, world.single(D.Model), 'go');
    const { world } = await (await patch(gameOf([a, b], { go: [a, b] }), gameOf([b, a], clips), play))[way]();
    expect(D.worldPosition(world, node(world, 'b'))).toEqual([0, 2, 0]);
  });

  test('that is new belongs to the scene of its model', async () => {
    const staged = (nodes) => ({
      ...gameOf(nodes),
      plugins: [scenes({ level: { enter: spawn }, pause: {}, end: {} }), D.meshes()],
    });
    const sim = await (await patch(staged([a]), staged([a, b]), (world) => pushScene(world, 'pause'))).load();
    popScene(sim.world);
    expect(sim.step(2).world.query(D.Mesh).length).toBe(4);
    goToScene(sim.world, 'end');
    expect(sim.step(2).world.query(D.Mesh).length).toBe(2);
  });
});

describe("a node's part", () => {
  const wearing = (world, material) => D.modelMeshes(world, world.single(D.Model), material);
  function colors(world) {
    const colorOf = (e) => world.get(e, D.Mesh).color;
    const tinted = wearing(world, 'B');
    return [
      world
        .query(D.Mesh)
        .filter((e) => !tinted.includes(e))
        .map(colorOf),
      tinted.map(colorOf),
    ];
  }

  test.each([
    ['both', 'swapped', ['#ffffff']],
    ['large', 'both', ['#ffffff']],
    ['both', 'large', []],
  ])('keeps its tint from %s to %s', async (before, after, others) => {
    const tint = (world) => world.set(wearing(world, 'B')[0], D.Mesh, { color: 'red' });
    const { load } = await patch(gameOf([{ mesh: before }]), gameOf([{ mesh: after }]), tint);
    expect(colors((await load()).world)).toEqual([others, ['#ff0000']]);
  });

  test('stays away if the game despawned it', async () => {
    const strip = (world) => world.despawn(wearing(world, 'B')[0]);
    const { load } = await patch(gameOf([{ mesh: 'both' }]), gameOf([{ mesh: 'swapped' }]), strip);
    expect(colors((await load()).world)).toEqual([['#ffffff'], []]);
  });
});

describe.each([
  ['copied', (world, mesh) => world.spawn(D.Mesh(world.get(mesh, D.Mesh)))],
  ['detached', (world, mesh) => (world.setParent(mesh, null), mesh)],
])('a mesh that the game has %s', (_, take) => {
  function play(world) {
    world.set(take(world, node(world, 'b')), Transform, { x: 100, y: 0 });
    world.despawn(world.single(D.Model));
  }

  test('keeps its shape when the meshes are reordered', async () => {
    const { world } = await (await patch(gameOf([a, b]), gameOf([b, a]), play)).load();
    expect(widthAt100(world)).toEqual([true, true]);
  });

  test('is refused by name when it is gone, and a hot reload drops it', async () => {
    const { expectRefusal, hotReload } = await patch(gameOf([b, a]), gameOf([a]), play);
    await expectRefusal('node "b"');
    expect(widthAt100((await hotReload()).world)).toEqual([false, false]);
  });
});

test('a lazy model that was released in the save follows its file once it is loaded', async () => {
  const lazy = (nodes) => ({
    ...gameOf(nodes, {}, { lazy: true }),
    setup: (world) => world.assets.load('thing'),
  });
  const { load } = await patch(lazy([a, b]), lazy([b, a]), (world) => {
    spawn(world);
    world.assets.release('thing');
  });
  const sim = await load();
  const { world } = sim;
  world.assets.load('thing');
  await sim.loadAssets();
  const heights = () => world.query(D.Model).map((e) => D.worldPosition(world, D.findNode(world, e, 'b'))[1]);
  sim.step();
  expect(heights()).toEqual([2]);
  spawn(world);
  await sim.load(await sim.save());
  expect(heights()).toEqual([2, 2]);
});
