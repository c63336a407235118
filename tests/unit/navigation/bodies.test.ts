import { Transform } from 'tandem-engine';
import { worldPosition } from 'tandem-engine/3d';
import { BodyShape3D, Character3D, RigidBody3D, physics3D } from 'tandem-engine/3d/physics';
import { WalkTo3D, isPathClear3D, navigation } from 'tandem-engine/navigation';
import { expect, test } from 'vitest';
import { block, floor, gapOf, navigating } from './support';

test('a dynamic body is no part of the level, and a character is walked by its own physics', async () => {
  const sim = await navigating({ plugins: [navigation(), physics3D()] });
  const { world } = sim;
  const level = floor(world);
  const crate = block(world, level, [0, 0, 4], [1, 1, 1], RigidBody3D, BodyShape3D);
  const isClear = () => isPathClear3D(world, level, [-3, 0, 4], [3, 0, 4]);
  expect(isClear()).toBe(true);
  world.set(crate, RigidBody3D, { type: 'fixed' });
  expect(isClear()).toBe(false);

  // Its ground lies below the meshes, where only physics would put it.
  world.spawn(Transform({ y: -0.7 }), BodyShape3D({ width: 12, height: 1, depth: 12 }));
  const agent = world.spawn(Transform({ x: -2 }), Character3D, WalkTo3D({ x: 2, speed: 6 }));
  await sim.step(50);
  expect([world.has(agent, WalkTo3D), world.get(agent, Character3D).vx]).toEqual([false, 0]);
  expect(gapOf(world, agent, [2, 0, 0])).toBeLessThan(0.05);
  expect(worldPosition(world, agent)[1]).toBeCloseTo(-0.2, 1);
});
