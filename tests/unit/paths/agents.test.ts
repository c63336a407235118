import fc from 'fast-check';
import { Collider, Transform, Velocity, childOf, worldPose } from 'tandem-engine';
import { Arrived, Chase, ChaseTarget, PathGrid, PathLayer, PathObstacle, WalkTo } from 'tandem-engine/paths';
import { MapCollider } from 'tandem-engine/tiled';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mapJson, tileLayer } from '../../support/tiled-maps';
import {
  CELL,
  anyCosts,
  dijkstra,
  isInWall,
  middle,
  placesOf,
  spawnGrid,
  start,
  startOnMap,
} from './support';

const gap = (world, entity, { x, y }) =>
  Math.hypot(worldPose(world, entity).x - x, worldPose(world, entity).y - y);
const MAZE = ['.1.....', '.1.111.', '.1.1...', '...1.11', '1111...'];

test('chasers and walkers arrive wherever there is a way, and never touch a wall', async () => {
  const sim = await start();
  const { world } = sim;
  const pick = fc.noBias(fc.nat(9999));
  const property = fc.property(
    anyCosts,
    fc.constantFrom(1, 5, 8, 12, 16),
    fc.constantFrom(130, 400, 3000),
    pick,
    pick,
    (costs, radius, speed, a, b) => {
      const places = placesOf(costs, Math.ceil((2 * radius) / CELL));
      fc.pre(places.length > 0);
      const [{ x, y }, goal] = [a, b].map((i) => places[i % places.length]);
      const cost = dijkstra(places, [places[a % places.length]]).get(goal);
      const grid = spawnGrid(world, costs);
      const target = world.spawn(childOf(grid), Transform({ x: goal.x, y: goal.y }));
      const [chaser, walker] = [
        Chase({ target, radius, speed }),
        WalkTo({ x: goal.x, y: goal.y, radius, speed }),
      ].map((order) => world.spawn(childOf(grid), Transform({ x, y }), order));
      const isBusy = () =>
        world.get(chaser, Chase).state === 'moving' ||
        (world.has(walker, WalkTo) && !world.get(walker, WalkTo).blocked);
      let ticks = 0;
      do {
        sim.step();
        if ([chaser, walker].some((e) => isInWall(costs, world.get(e, Transform), radius)))
          throw new Error('It is in a wall.');
      } while (isBusy() && ++ticks < 2000);
      expect(world.get(chaser, Chase).state).toBe(cost < Infinity ? 'arrived' : 'lost');
      expect(world.has(walker, WalkTo)).toBe(cost === Infinity);
      for (const e of [chaser, walker])
        expect(gap(world, e, cost < Infinity ? goal : { x, y })).toBeLessThan(0.02);
      world.despawn(grid);
    },
  );
  fc.assert(property, { numRuns: 40 });
});

test.each([{ radius: 8 }, { width: 16, height: 16 }, { radius: 5, offsetY: -7 }])(
  'a collider of %o gets through a maze that collides',
  async (shape) => {
    const { sim, world } = await startOnMap(mapJson([tileLayer(MAZE)]));
    const lift = ({ x, y }) => ({ x, y: y - (shape.offsetY ?? 0) });
    for (const order of [
      WalkTo(lift(middle(6, 4))),
      Chase({ target: world.spawn(Transform(middle(6, 4))) }),
    ]) {
      const agent = world.spawn(
        Transform(lift(middle(0, 0))),
        Collider({ ...shape, response: 'push' }),
        order,
      );
      // The way is 20 cells long, which takes 192 ticks.
      sim.stepUntil(() => gap(world, agent, lift(middle(6, 4))) < 0.02, 215);
      world.despawn(agent);
    }
  },
);

test('a crowd that pushes gets through a door', async () => {
  const { sim, world } = await startOnMap(
    mapJson([tileLayer(['....1......', '....1......', '...........', '....1......', '....1......'])]),
  );
  world.spawn(Transform(middle(10, 0)), ChaseTarget);
  const crowd = Array.from({ length: 16 }, (_, i) =>
    world.spawn(
      Transform(middle(i % 4, i >> 2)),
      Collider({ radius: 5, response: 'push' }),
      i % 2 ? Chase : WalkTo({ ...middle(10, 4), stopDistance: 40 }),
    ),
  );
  sim.stepUntil(() => crowd.every((e) => world.get(e, Transform).x > 80), 200);
});

test('a chaser takes the target that is cheapest to reach, within its range, and keeps its distance', async () => {
  const sim = await start();
  const { world } = sim;
  spawnGrid(world, ['.#......', '.#......', '.#......', '........']);
  const [, far] = [0, 7].map((column) => world.spawn(Transform(middle(column, 0)), ChaseTarget));
  const chaser = world.spawn(Transform(middle(2, 0)), Chase({ maxCost: 79, stopDistance: 20 }));
  expect(sim.step().world.get(chaser, Chase).state).toBe('lost');
  world.set(chaser, Chase, { maxCost: 80 });
  expect(sim.step().world.get(chaser, Velocity)).toMatchObject({ x: 100, y: 0 });
  sim.stepUntil(() => world.get(chaser, Chase).state === 'arrived', 40);
  expect(gap(world, chaser, middle(7, 0))).toBeCloseTo(20);
  world.despawn(far);
  world.add(chaser, Chase({ paused: true, maxCost: Infinity }), Velocity({ y: -7 }));
  expect(sim.step().world.get(chaser, Velocity).y).toBe(-7);
  world.set(chaser, Chase, { paused: false });
  expect(sim.step().world.get(chaser, Velocity).x).toBeLessThan(0);
  world.remove(chaser, Chase);
  expect(world.get(chaser, Velocity)).toMatchObject({ x: 0, y: 0 });
});

test('a walker waits at a gate, follows a new goal and a teleport, and says when it is there', async () => {
  const sim = await start();
  const { world } = sim;
  spawnGrid(world, ['..'], Transform({ y: 500 }));
  spawnGrid(world, ['.....', '####.', '.....']);
  const parent = world.spawn(Transform({ angle: 1, scaleX: 2, scaleY: -2 }));
  const entity = world.spawn(childOf(parent), Transform({ x: -1.2, y: 5.5 }), WalkTo(middle(0, 2)));
  sim.step(5);
  const gate = world.spawn(Transform(middle(4, 1)), PathObstacle);
  expect(sim.step().world.get(entity, WalkTo).blocked).toBe(true);
  world.despawn(gate);
  sim.stepUntil(() => worldPose(world, entity).y < -32, 100);
  world.teleport(entity, { x: -1.2, y: 5.5 });
  sim.step(3).world.set(entity, WalkTo, { ...middle(1, 1), y: -30, closest: true });
  sim.stepUntil(() => world.events(Arrived).length, 120);
  expect(world.events(Arrived)).toEqual([{ entity, reached: false }]);
  expect(gap(sim.step(3).world, entity, middle(1, 2))).toBeLessThan(0.02);
});

test('an agent without a grid is warned of', async () => {
  const sim = await start();
  sim.world.spawn(Chase);
  expect(sim.step(61).warnings.join()).toMatch(/nothing to find a path on/);
});

test('a NaN or an infinity in any field stops neither the game nor the other agents', async () => {
  const { sim, world, map } = await startOnMap(mapJson([tileLayer(MAZE)]), {
    Ground: [MapCollider, PathLayer],
  });
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  world.add(map, PathGrid);
  const place = Transform(middle(0, 0));
  const target = world.spawn(Transform(middle(6, 4)), ChaseTarget);
  const other = world.spawn(place, Chase({ target }));
  const subjects = [
    ...[Chase, WalkTo(middle(6, 4))].map((order) => world.spawn(place, order, Collider({ radius: 3 }))),
    world.spawn(Transform(middle(2, 2)), PathObstacle({ cost: 2 })),
  ];
  const healthy = sim.step().snapshot();
  for (const entity of [...subjects, map, world.single(PathLayer)]) {
    for (const kind of [Transform, Chase, WalkTo, PathGrid, PathLayer, PathObstacle].filter((one) =>
      world.has(entity, one),
    )) {
      for (const column of Object.values(world.columns(kind)).filter((one) => one instanceof Float32Array)) {
        for (const value of [NaN, Infinity]) {
          sim.restore(healthy);
          column[entity] = value;
          sim.step();
          if (kind !== PathObstacle && subjects.includes(entity))
            expect(world.get(other, Chase).state).toBe('moving');
        }
      }
    }
  }
});
