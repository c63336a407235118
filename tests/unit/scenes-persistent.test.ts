import { Layer, Transform, childOf, defineGame, worldPose } from 'tandem-engine';
import { Orientation, euler, forward, meshes, worldPosition } from 'tandem-engine/3d';
import { Persistent, goToScene, scenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

/** Spawns a parent with these parts, a persistent child and its grandchild, and ends their scene. */
async function survivors(parentParts, childParts) {
  const enter = (world) => {
    const child = world.spawn(Persistent, childOf(world.spawn(...parentParts)), ...childParts);
    world.spawn(childOf(child), Transform({ x: 1 }));
  };
  const sim = await simulate(defineGame({ plugins: [meshes(), scenes({ one: { enter }, two: {} })] }));
  goToScene(sim.world, 'two');
  const child = sim.step().world.single(Persistent);
  expect(sim.world.parent(child)).toBe(null);
  return { world: sim.world, child, grandchild: sim.world.children(child)[0] };
}
const near = (values) => values.map((value) => expect.closeTo(value, 5));

test('a persistent child keeps the layer and the pose that it inherited, also without a Transform', async () => {
  const parent = [Layer({ name: 'ui' }), Transform({ x: 5, angle: Math.PI / 2 })];
  const { world, child, grandchild } = await survivors(parent, []);
  const { x, y, angle } = worldPose(world, grandchild);
  expect([world.get(child, Layer).name, x, y, angle]).toEqual(['ui', ...near([5, 1, Math.PI / 2])]);
});

test('and its rotation in space', async () => {
  const turned = [Orientation(euler({ yaw: Math.PI / 2 }))];
  const { world, child, grandchild } = await survivors(turned, [Transform({ x: 2, angle: Math.PI / 2 })]);
  expect(forward(world, child)).toEqual(near([-1, 0, 0]));
  expect(worldPosition(world, grandchild)).toEqual(near([0, 1, -2]));
});
