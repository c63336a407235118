import { Transform, defineGame } from 'tandem-engine';
import { type Vec3, worldPosition } from 'tandem-engine/3d';
import { BodyShape3D, Character3D, RigidBody3D, physics3D } from 'tandem-engine/3d/physics';
import { simulate } from 'tandem-engine/testing';

export { expectNear } from '../space/support';
export const cube = (side: number) => ({ width: side, height: side, depth: side });
export const sized = ([width, height, depth]: Vec3) => ({ width, height, depth });

/** An empty world with a gravity of 10, and short ways to fill and read it. */
export async function stage(options = {}, game = {}) {
  const plugin = physics3D({ gravity: { y: -10 }, layers: ['ghost'], ...options });
  const sim = await simulate(defineGame({ capacity: 256, history: false, plugins: [plugin], ...game }));
  const { world } = sim;
  const solid = ([x, y, z]: Vec3, shape, ...more) =>
    world.spawn(Transform({ x, y, z }), BodyShape3D(shape), ...more);
  return {
    sim,
    world,
    solid,
    /** Its top is at 0. */
    floor: (shape = {}) => solid([0, -0.5, 0], { ...sized([100, 1, 100]), ...shape }),
    crate: (at: Vec3, body = {}, shape = {}) => solid(at, { ...cube(1), ...shape }, RigidBody3D(body)),
    hero: (at: Vec3, values = {}, shape = {}) => solid(at, shape, Character3D(values)),
    at: (e) => worldPosition(world, e),
  };
}
