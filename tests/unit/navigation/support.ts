import { Transform, childOf } from 'tandem-engine';
import { Mesh, worldPosition } from 'tandem-engine/3d';
import { NavMesh, PathObstacle3D, navigation } from 'tandem-engine/navigation';
import { space } from '../space/support';

/** A box that stands on `y`. */
export const block = (world, level, [x, y, z], [scaleX, scaleY, scaleZ], ...parts) =>
  world.spawn(childOf(level), Mesh, Transform({ x, y: y + scaleY / 2, z, scaleX, scaleY, scaleZ }), ...parts);

/** A floor of 12 by 12 about the origin. Its cells are coarse, to keep the tests quick. */
export function floor(world, settings = {}) {
  const level = world.spawn(NavMesh({ radius: 0.4, ...settings }));
  world.spawn(childOf(level), Mesh({ geometry: 'plane' }), Transform({ scaleX: 12, scaleZ: 12 }));
  return level;
}

/** A wall along x = 0, with a doorway from z = 2 to 4. Returns the level and the door, which is open. */
export function rooms(world, settings = {}) {
  const level = floor(world, settings);
  block(world, level, [0, 0, -2], [0.4, 3, 8]);
  block(world, level, [0, 0, 5], [0.4, 3, 2]);
  return [level, block(world, level, [0, 3, 3], [0.05, 2.5, 2], PathObstacle3D)];
}

export const shut = (world, door, isShut = true) => world.set(door, Transform, { y: isShut ? 1.25 : 4.25 });

export const navigating = (game = {}) => space({ capacity: 128, plugins: [navigation()], ...game });

export function gapOf(world, a, b) {
  const [p, q] = [a, b].map((one) => (typeof one === 'number' ? worldPosition(world, one) : one));
  return Math.hypot(p[0] - q[0], p[2] - q[2]);
}
