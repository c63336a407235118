import { Transform } from 'tandem-engine';
import { DirectionalLight, Orientation, euler, findNode, model, spawnModel } from 'tandem-engine/3d';
import { expect, it } from 'vitest';
import { gltf } from '../../support/model-files';
import { look } from '../../support/stage';
import { darkroom, launch3d, wall } from '../../support/stage-3d';

// Two squares of side 20 with their own materials, which hang 100 to the right of their joint once it has shrunk them.
const file = gltf(({ square, list }) => {
  const JOINTS_0 = list(4, new Uint8Array(16));
  const WEIGHTS_0 = list(4, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
  const bind = [4, 0, 0, 0, 0, 4, 0, 0, 0, 0, 4, 0, 200, 0, 0, 1];
  return {
    nodes: [
      { mesh: 0, skin: 0 },
      { name: 'joint', scale: [0.5, 0.5, 0.5] },
    ],
    meshes: [{ primitives: [0, 1].map((material) => ({ ...square(5, { JOINTS_0, WEIGHTS_0 }), material })) }],
    materials: [0, 0.5].map((metallicFactor) => ({
      doubleSided: true,
      pbrMetallicRoughness: { metallicFactor },
    })),
    skins: [{ joints: [1], inverseBindMatrices: list(16, bind) }],
  };
});

function launchWith(setup) {
  const withJointAt = (world, x, y, z = 0) =>
    world.set(findNode(world, spawnModel(world, 'thing', Transform({ x: 5000 })), 'joint'), Transform, {
      x: x - 5000,
      y,
      z,
    });
  return launch3d({
    assets: { thing: model(file) },
    setup(world) {
      darkroom(world);
      setup(world, (...place) => withJointAt(world, ...place));
    },
  });
}

it('draws a skin wherever its joints carry it, and not at all once it is out of sight', async () => {
  const seen = await launchWith((world, jointAt) => {
    world.spawn(DirectionalLight());
    jointAt(-100, 0);
    jointAt(900, 0);
    jointAt(-130, 30);
  });
  const { at } = look(seen);
  expect([at(0, 0), at(-30, 30), at(20, 0)].map(([red]) => red > 100)).toEqual([true, true, false]);
  expect(seen.stats.drawCalls).toBe(2);
  const unseen = await launchWith((_, jointAt) => jointAt(900, 0));
  look(unseen);
  expect(unseen.stats.drawCalls).toBe(0);
});

it('keeps the shadow of a skin that the camera does not see', async () => {
  const app = await launchWith((world, jointAt) => {
    world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ pitch: -Math.PI / 4 })));
    world.spawn(...wall());
    jointAt(-100, 400, 400);
  });
  const { at } = look(app);
  expect([at(0, 0)[0] < 20, at(30, 0)[0] > 100]).toEqual([true, true]);
});
