import {
  Collider,
  Transform,
  childOf,
  collidersAt,
  collidersInCircle,
  indexColliders,
  nearestCollider,
  raycastAllColliders,
  raycastColliders,
  tag,
} from 'tandem-engine';
import { expect, it } from 'vitest';
import { arena } from './collision-support';

const origin = { x: 0, y: 0 };
const east = { ...origin, directionX: 3, directionY: 0 };

it('sees each spawn, move and despawn at once, in setup too', async () => {
  const seen = [];
  const setup = (world) => {
    const look = () => seen.push(collidersAt(world, origin));
    look();
    const entity = world.spawn(Collider({ radius: 1 }));
    look();
    world.columns(Transform).x[entity] = 5;
    look();
    world.columns(Collider).radius[entity] = 6;
    look();
    world.despawn(entity);
    look();
  };
  await arena({}, { setup });
  expect(seen).toEqual([[], [1], [], [1], []]);
});

it("gives a ray's point, normal and distance", async () => {
  const { world, spawn } = await arena();
  const entity = spawn({ x: 10, y: 3, radius: 5 });
  expect(raycastColliders(world, east)).toEqual({
    entity,
    x: 6,
    y: 0,
    normalX: -0.8,
    normalY: -0.6,
    distance: 6,
  });
  expect(raycastColliders(world, { ...east, maxDistance: 5.9 })).toBeNull();
  expect(raycastColliders(world, { ...east, y: 3, radius: 2 })).toMatchObject({ x: 5, y: 3, distance: 3 });
  expect(raycastColliders(world, { ...east, x: 9 })).toMatchObject({ x: 9, y: 0, distance: 0 });
});

it('measures the nearest by outline, not by centre', async () => {
  const { world, spawn } = await arena();
  spawn({ x: 10, radius: 1 });
  const entity = spawn({ x: 400, y: 5, width: 1000, height: 2 });
  expect(nearestCollider(world, origin)).toEqual({
    entity,
    x: 0,
    y: 4,
    normalX: 0,
    normalY: -1,
    distance: 4,
  });
  expect(nearestCollider(world, { ...origin, maxDistance: 3 })).toBeNull();
});

it.each([(world) => world, indexColliders])(
  'filters by layer, sensor, component and family',
  async (sourceOf) => {
    const Enemy = tag('Enemy');
    const { world, spawn } = await arena({ layers: ['wall', 'coin'] });
    const self = spawn({ radius: 1 });
    spawn({ x: 2, radius: 1 }, childOf(self));
    spawn({ x: NaN, radius: 1 });
    const coin = spawn({ x: 5, radius: 1, layer: 'coin', sensor: true });
    const enemy = spawn({ x: 10, radius: 1 }, Enemy);
    const wall = spawn({ x: 20, radius: 1, layer: 'wall', hits: [] });
    const source = sourceOf(world);
    const along = (filter) => raycastAllColliders(source, east, filter).map(({ entity }) => entity);
    expect(along({ ignore: self })).toEqual([enemy, wall]);
    expect(along({ layers: ['coin', 'wall'] })).toEqual([coin, wall]);
    expect(along({ only: Enemy })).toEqual([enemy]);
    expect(nearestCollider(source, origin, { ignore: self }).entity).toBe(coin);
    expect(nearestCollider(source, origin, { ignore: self, sensors: false }).entity).toBe(enemy);
    expect(nearestCollider(source, { x: NaN, y: 0 })).toBeNull();
    world.despawn(enemy);
    expect(along({ ignore: self })).toEqual([wall]);
  },
);

it('refuses an index from an earlier tick, and says what is wrong with a query', async () => {
  const { sim, world } = await arena({ layers: ['wall'] });
  const index = indexColliders(world);
  sim.step();
  expect(() => collidersAt(index, origin)).toThrow('out of date');
  expect(() => collidersAt(world, origin, { layers: 'wal' })).toThrow(/"wal".*default, wall/);
  expect(() => collidersAt(world, origin, { layer: 'wall' })).toThrow(/"layer".*layers/);
  expect(() => collidersAt(world, origin, 'wall')).toThrow('Give an object');
  expect(() => collidersAt(world, 1, 2)).toThrow('x is undefined');
  expect(() => collidersInCircle(world, origin)).toThrow('radius is undefined');
  expect(() => raycastColliders(world, { ...east, length: 5 })).toThrow(/"length".*maxDistance/);
});
