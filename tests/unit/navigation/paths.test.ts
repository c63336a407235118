import { Transform, childOf } from 'tandem-engine';
import { Mesh, Orientation, Passable, euler, findNode, model, spawnModel } from 'tandem-engine/3d';
import {
  NavIgnored,
  NavMesh,
  PathObstacle3D,
  findPath3D,
  isPathClear3D,
  navMeshGeometry,
  nearestNavPoint,
} from 'tandem-engine/navigation';
import { expect, test } from 'vitest';
import { gltf } from '../../support/model-files';
import { expectNear } from '../space/support';
import { block, floor, navigating, rooms, shut } from './support';

const [WEST, EAST] = [
  [-4, 0, -3],
  [4, 0, -3],
];

test('a path is straight across open ground, and goes through a doorway while its door is up', async () => {
  const { world } = await navigating();
  const [level, door] = rooms(world);
  expectNear(findPath3D(world, level, [-5, 0, -5], [-1, 0, 5]).points.flat(), [-5, 0, -5, -1, 0, 5]);
  const path = findPath3D(world, level, WEST, EAST);
  // Round the end of the wall, which is at z = 2, with 0.4 to spare.
  const least = 2 * Math.hypot(4, 5.4);
  expect(path.length).toBeGreaterThan(least);
  expect(path.length).toBeLessThan(least + 1);
  expect(path.cost).toBeCloseTo(path.length, 1);
  expect(findPath3D(world, level, WEST, EAST, { maxCost: least })).toBeNull();
  expect([WEST, [-4, 0, 3]].map((from) => isPathClear3D(world, level, from, [4, 0, 3]))).toEqual([
    false,
    true,
  ]);

  shut(world, door);
  expect(findPath3D(world, level, WEST, EAST)).toBeNull();
  const near = findPath3D(world, level, WEST, EAST, { closest: true });
  expect(near.reached).toBe(false);
  expectNear(near.points.at(-1), [-0.7, 0, -3], 0.15);
  world.set(door, Transform, { y: -1.25 });
  expect(findPath3D(world, level, WEST, EAST)).toEqual(path);

  const ogres = world.spawn(NavMesh({ level, radius: 1.1 }));
  expect(findPath3D(world, ogres, WEST, EAST)).toBeNull();
  expect(findPath3D(world, ogres, WEST, [-4, 0, 3]).length).toBeCloseTo(6);
});

test('it climbs steps and ramps within the limits, and tells a bridge from the floor below', async () => {
  const { world } = await navigating();
  const level = floor(world);
  block(world, level, [3, 2.3, 0], [4, 0.2, 4]);
  const top = [3, 2.5, 0];
  expect(findPath3D(world, level, [3, 0, 0], top)).toBeNull();
  expect(isPathClear3D(world, level, [3, 0, -5], [3, 0, 5])).toBe(true);
  const ramp = Transform({ x: -1, y: 1.25, scaleX: Math.hypot(4, 2.5), scaleZ: 3 });
  world.spawn(
    childOf(level),
    Mesh({ geometry: 'plane' }),
    ramp,
    Orientation(euler({ roll: Math.atan2(2.5, 4) })),
  );
  const { points } = findPath3D(world, level, [3, 0, 0], top);
  expectNear(points.at(-1), top);
  expect(Math.min(...points.map(([x]) => x))).toBeLessThan(-2);
  expect(isPathClear3D(world, level, [3, 0, 0], top)).toBe(false);
  world.set(level, NavMesh, { maxSlope: 0.5 });
  expect(findPath3D(world, level, [3, 0, 0], top)).toBeNull();

  const step = block(world, level, [-3, 0, -4], [3, 0.3, 3]);
  expectNear(findPath3D(world, level, [3, 0, -4], [-3, 0.3, -4]).points.at(-1), [-3, 0.3, -4]);
  world.set(step, Transform, { y: 0.35 });
  expect(findPath3D(world, level, [3, 0, -4], [-3, 0.5, -4])).toBeNull();
});

test('dear ground is avoided only where that pays, and ignored meshes are no walls', async () => {
  const { world } = await navigating();
  const level = floor(world);
  block(world, level, [2, 0, 0], [1, 3, 12], NavIgnored);
  block(world, level, [-2, 0, 0], [1, 3, 12], Passable);
  const mud = world.spawn(PathObstacle3D({ width: 2, depth: 3, cost: 10 }));
  const across = () => findPath3D(world, level, [-4, 0, 0], [4, 0, 0]);
  expect(across().length).toBeGreaterThan(8.5);
  expect(across().cost).toBeLessThan(9.5);
  world.set(mud, PathObstacle3D, { depth: 14 });
  expect(across().cost).toBeGreaterThan(6 + 20 - 0.1);
  expect(across().cost).toBeLessThan(5.6 + 24 + 1);
  world.set(mud, PathObstacle3D, { cost: Infinity });
  expect(across()).toBeNull();
  world.despawn(mud);
  expectNear(nearestNavPoint(world, level, [900, 50, 0]), [5.5, 0, 0], 0.15);
  const { positions } = navMeshGeometry(world, level);
  expectNear([Math.min(...positions), Math.max(...positions)], [-5.5, 5.5], 0.15);
});

test('a level may be a model, with one of its nodes as the door', async () => {
  const file = gltf(({ list }) => ({
    meshes: [
      {
        primitives: [
          {
            attributes: {
              POSITION: list(3, [-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1]),
            },
          },
        ],
      },
    ],
    nodes: [
      { mesh: 0, scale: [6, 1, 6] },
      {
        name: 'Door',
        mesh: 0,
        translation: [0, 1, 0],
        rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
        scale: [1, 1, 6],
      },
    ],
    scenes: [{ nodes: [0, 1] }],
  }));
  const { world } = await navigating({ assets: { level: model(file) } });
  const level = spawnModel(world, 'level', NavMesh);
  const door = findNode(world, level, 'Door');
  expect(findPath3D(world, level, WEST, EAST)).toBeNull();
  world.add(door, PathObstacle3D);
  expect(findPath3D(world, level, WEST, EAST)).toBeNull();
  world.set(door, PathObstacle3D, { cost: 1 });
  expect(findPath3D(world, level, WEST, EAST).length).toBeCloseTo(8);
});

test('mistakes are named, and a mesh with a NaN is left out', async () => {
  const { world } = await navigating();
  const level = floor(world);
  const wall = block(world, level, [0, 0, 0], [1, 3, 14], PathObstacle3D);
  world.columns(Transform).x[wall] = world.columns(Transform).x[block(world, level, [0, 0, 0], [1, 3, 14])] =
    NaN;
  expect(findPath3D(world, level, WEST, EAST).length).toBeCloseTo(8);
  expect(findPath3D(world, level, WEST, [1e300, 0, 0])).toBeNull();
  expect(() => findPath3D(world, wall, WEST, EAST)).toThrow(/has no NavMesh/);
  expect(() => findPath3D(world, level, { x: 0, y: 0 }, EAST)).toThrow(/three finite numbers/);
  expect(() => world.set(level, NavMesh, { maxSlope: 45 })).toThrow(/radians/);
  block(world, level, [0, -5, 0], [1e5, 1, 1e5]);
  for (let i = 0; i < 2; i++)
    expect(() => findPath3D(world, level, WEST, EAST)).toThrow(/4096 tiles.*NavIgnored/);
});
