// Worlds that several suites measure.
import { Collider, Transform, Velocity, collisions } from 'tandem-engine';
import { animate, motion, tweenBy } from 'tandem-engine/motion';
import { BodyShape, RigidBody, physics } from 'tandem-engine/physics';
import { times } from './timing.js';

export const scatter = (world, side) =>
  Transform({ x: world.random.range(-side / 2, side / 2), y: world.random.range(-side / 2, side / 2) });
export const anyWay = (world) => ({ x: world.random.range(-100, 100), y: world.random.range(-100, 100) });

export const WORLDS = {
  '200 awake bodies': {
    plugins: [physics({ gravity: { y: 0 } })],
    setup(world) {
      for (const edge of [-220, 220]) {
        world.spawn(Transform({ x: edge }), BodyShape({ width: 20, height: 460, restitution: 1 }));
        world.spawn(Transform({ y: edge }), BodyShape({ width: 460, height: 20, restitution: 1 }));
      }
      const ball = BodyShape({ radius: 8, restitution: 1, friction: 0 });
      const moving = ({ x, y }) => RigidBody({ vx: x, vy: y });
      times(200, () => world.spawn(scatter(world, 400), moving(anyWay(world)), ball));
    },
  },
  '1,000 tweens': {
    plugins: [motion()],
    setup(world) {
      const sway = tweenBy(Transform, { x: 50 }, { seconds: 1, yoyo: true });
      times(1000, () => animate(world, world.spawn(scatter(world, 400)), sway, { loop: true }));
    },
  },
  '2,000 colliders': {
    plugins: [collisions()],
    setup(world) {
      for (const edge of [-520, 520]) {
        world.spawn(Transform({ x: edge }), Collider({ width: 20, height: 1060 }));
        world.spawn(Transform({ y: edge }), Collider({ width: 1060, height: 20 }));
      }
      const ball = Collider({ radius: 4, response: 'bounce' });
      times(2000, () => world.spawn(scatter(world, 1000), Velocity(anyWay(world)), ball));
    },
  },
};
