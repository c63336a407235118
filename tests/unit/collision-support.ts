import {
  Collider,
  ContactEnter,
  ContactExit,
  Transform,
  Velocity,
  collisions,
  defineGame,
} from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';

/** An empty world at one tick a second, so that a velocity is the distance of one step. */
export async function arena(options = {}, game = {}) {
  const sim = await simulate(
    defineGame({ tickRate: 1, capacity: 4096, plugins: [collisions(options)], ...game }),
  );
  const { world } = sim;
  const spawn = ({ x = 0, y = 0, angle = 0, vx, vy, ...collider }, ...more) =>
    world.spawn(
      Transform({ x, y, angle }),
      Collider(collider),
      ...(vx === undefined && vy === undefined ? [] : [Velocity({ x: vx, y: vy })]),
      ...more,
    );
  return {
    sim,
    world,
    spawn,
    at: (entity) => [world.get(entity, Transform).x, world.get(entity, Transform).y],
    speed: (entity) => [world.get(entity, Velocity).x, world.get(entity, Velocity).y],
    enters: () => world.events(ContactEnter).map(({ a, b }) => [a, b]),
    exits: () => world.events(ContactExit).map(({ a, b }) => [a, b]),
  };
}
