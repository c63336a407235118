import { readFileSync } from 'node:fs';
import { Transform, childOf, defineGame, tag } from 'tandem-engine';
import {
  Model,
  PointLight,
  findNode,
  meshes,
  model,
  playAnimation,
  spawnModel,
  worldPosition,
} from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, test } from 'vitest';
import { armFile, createGame } from '../../fixtures/formats/every-plugin/spatial';
import { gltf } from '../../support/model-files';

const Ring = tag('Ring');
const gameOf = (file, clip = 'Left') =>
  defineGame({
    capacity: 64,
    plugins: [meshes()],
    assets: { arm: model(file) },
    setup: (world) => clip && playAnimation(world, spawnModel(world, 'arm'), clip),
  });
const node = ({ world }, name) => findNode(world, world.single(Model), name);
const placeOf = (sim, name) => worldPosition(sim.world, node(sim, name)).map((x) => expect.closeTo(x, 4));

const skin = { name: 'skin', mesh: 0, skin: 0 };
const [elbow, hand] = ['elbow', 'hand'].map((name) => ({ name, translation: [0, 1, 0] }));
const EDITS = {
  'a node comes first': [{ name: 'new' }, skin, { ...elbow, children: [3] }, hand],
  'the nodes are reordered': [hand, { ...elbow, children: [0] }, skin],
  'a node comes between two': [
    skin,
    { ...elbow, children: [3] },
    hand,
    { name: 'new', translation: [1, 0, 0], children: [2] },
  ],
  'a namesake comes elsewhere': [skin, { ...elbow, children: [2] }, hand, { name: 'hand' }],
  'a node is moved': [skin, { ...elbow, children: [2] }, { ...hand, translation: [0, 3, 0] }],
};

describe.each(Object.entries(EDITS))('when %s', (_, nodes) => {
  test.each(['the edit', 'undoing it'])('a save from before %s moves as the new model does', async (when) => {
    const files = [armFile(), armFile(nodes)];
    const [before, after] = when === 'the edit' ? files : files.reverse();
    const old = await simulate(gameOf(before));
    old.world.add(node(old, 'hand'), Ring);
    const held = old.world.spawn(Transform, childOf(node(old, 'hand')));
    const sim = (await (await simulate(gameOf(after))).load(await old.step(10).save())).step(10);
    const fresh = (await simulate(gameOf(after))).step(20);

    expect(worldPosition(sim.world, held)).toEqual(placeOf(fresh, 'hand'));
    expect(sim.world.single(Ring)).toBe(node(sim, 'hand'));
    expect(sim.world.query(Transform).length).toBe(fresh.world.query(Transform).length + 1);
  });
});

test('a save of version 0.1.0 follows a model that has gained a node', async () => {
  const save = readFileSync(
    new URL('../../fixtures/formats/every-plugin/spatial-v1-1.save', import.meta.url),
  );
  const open = async (file) => (await (await simulate(createGame(file))).load(save)).step(5);
  const [sim, unpatched] = [await open(armFile(EDITS['a node comes first'])), await open(armFile())];
  expect(worldPosition(sim.world, node(sim, 'hand'))).toEqual(placeOf(unpatched, 'hand'));
  expect(sim.view).toEqual(unpatched.view);
  expect(sim.world.isAlive(node(sim, 'new'))).toBe(true);
});

test('a save that plays a clip which is gone is refused by name', async () => {
  const save = await (await simulate(gameOf(armFile()))).step().save();
  const still = gltf(() => ({ nodes: [{ ...elbow, children: [1] }, hand] }));
  await expect((await simulate(gameOf(still, null))).load(save)).rejects.toMatchObject({
    code: 'file',
    message: expect.stringMatching(/"Left".*migrate/s),
  });
});

test('an edited light follows the file, and what hung on a node that is gone stays in its place', async () => {
  const lamp = { name: 'lamp', extensions: { KHR_lights_punctual: { light: 0 } } };
  const game = (intensity, ...nodes) => {
    const extensions = {
      KHR_lights_punctual: { lights: [{ type: 'point', intensity: intensity * Math.PI }] },
    };
    return {
      ...gameOf(gltf(() => ({ nodes: [lamp, ...nodes], extensions }))),
      setup: (world) => spawnModel(world, 'arm'),
    };
  };
  const old = await simulate(game(1, hand));
  const held = old.world.spawn(Transform({ x: 2 }), childOf(node(old, 'hand')));
  const { world } = await (await simulate(game(9))).load(await old.save());
  expect(world.get(world.single(PointLight), PointLight).intensity).toBeCloseTo(9);
  expect(worldPosition(world, held)).toEqual([2, 1, 0]);
});
