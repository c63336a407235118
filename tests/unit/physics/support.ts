import { Transform, defineGame } from 'tandem-engine';
import { BodyShape, Character, RigidBody, physics } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';

export const GRAVITY = 1000;
/** The gap that a character keeps, at 50 units to a metre. */
export const GAP = 0.5;

/** An empty world with physics, and short ways to fill and read it. */
export async function stage(options = {}) {
  const plugin = physics({ gravity: { y: -GRAVITY }, layers: ['ghost'], ...options });
  const sim = await simulate(defineGame({ capacity: 512, plugins: [plugin] }));
  const { world } = sim;
  const solid = (x, y, shape, ...more) => world.spawn(Transform({ x, y }), BodyShape(shape), ...more);
  return {
    sim,
    world,
    solid,
    /** Its top is at 0. */
    floor: (shape = {}) => solid(0, -50, { width: 4000, height: 100, ...shape }),
    crate: (x, y, body = {}, shape = {}) => solid(x, y, { width: 50, height: 50, ...shape }, RigidBody(body)),
    /** 20 by 40, with its position at its feet. */
    hero: (x, y, values = {}, shape: object = { width: 20 }) =>
      solid(x, y, { height: 40, offsetY: 20, ...shape }, Character(values)),
    at: (e) => world.get(e, Transform),
    /** Holds a speed as a player would. */
    run(e, vx, ticks, each = () => {}) {
      for (let i = 0; i < ticks; i++) {
        world.set(e, Character, { vx });
        sim.step();
        each();
      }
    },
  };
}
