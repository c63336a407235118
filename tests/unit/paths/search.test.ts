import fc from 'fast-check';
import { Transform } from 'tandem-engine';
import { PathGrid, findPath, flowField, isPathClear, pathCellAt, setPathCost } from 'tandem-engine/paths';
import { expect, test } from 'vitest';
import { CELL, anyCosts, dijkstra, isInWall, middle, placesOf, spawnGrid, start } from './support';

const { world } = await start({ capacity: 1024 });
const radius = fc.constantFrom(0, 5, 8, 9, 16, 20);
const pick = fc.noBias(fc.nat(9999));
const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-5 * b;

/** Runs a check on random grids, with the places where an agent of a random size fits. */
function onGrids(check) {
  const property = fc.property(
    anyCosts,
    radius,
    fc.tuple(pick, pick, pick),
    fc.boolean(),
    (costs, radius, picks, flag) => {
      const places = placesOf(costs, Math.max(1, Math.ceil((2 * radius) / CELL)));
      fc.pre(places.length > 0);
      const grid = spawnGrid(world, costs);
      check({ costs, radius, places, grid, flag }, ...picks.map((i) => places[i % places.length]));
      world.despawn(grid);
    },
  );
  fc.assert(property, { numRuns: 100 });
}

test('a path costs what a plain Dijkstra finds, and exists when that finds one', () =>
  onGrids(({ radius, places, grid, flag: diagonals }, from, to) => {
    const wanted = dijkstra(places, [from], diagonals).get(to);
    const options = { radius, diagonals, smooth: false };
    expect(isClose(findPath(world, grid, from, to, options)?.cost ?? Infinity, wanted)).toBe(true);
    if (!wanted || wanted === Infinity) return;
    expect(findPath(world, grid, from, to, { ...options, maxCost: wanted * 0.999 })).toBe(null);
    expect(findPath(world, grid, from, to, { ...options, maxCost: wanted * 1.001 })).not.toBe(null);
  }));

test('a smoothed path keeps the body out of walls, and costs no more', () =>
  onGrids(({ costs, radius, grid }, a, b) => {
    const play = (Math.max(1, Math.ceil((2 * radius) / CELL)) * CELL) / 2 - Math.max(radius, 1);
    const [from, to] = [
      { x: a.x + play * 0.9, y: a.y - play * 0.3 },
      { x: b.x - play, y: b.y + play * 0.7 },
    ];
    const [rough, smooth] = [false, true].map((smooth) =>
      findPath(world, grid, from, to, { radius, smooth }),
    );
    if (!rough) return expect(smooth).toBe(null);
    const { points, cost } = smooth;
    expect([points[0], points.at(-1)]).toEqual([from, to]);
    expect(cost).toBeLessThanOrEqual(rough.cost * (1 + 1e-6));
    const along = points.slice(1).flatMap((end, i) =>
      Array.from({ length: 200 }, (_, t) => ({
        x: end.x + ((points[i].x - end.x) * t) / 200,
        y: end.y + ((points[i].y - end.y) * t) / 200,
      })),
    );
    expect(along.filter((point) => isInWall(costs, point, Math.max(radius, 0.04)))).toEqual([]);
  }));

test('with `closest`, a path ends at the nearest place that can be reached', () =>
  onGrids(({ radius, places, grid, costs }, from, { column, row }) => {
    const to = middle((column * 7) % (costs[0].length + 3), row);
    const path = findPath(world, grid, from, to, { radius, closest: true });
    if (path.reached) return expect(findPath(world, grid, from, to, { radius })).toEqual(path);
    const gap = ({ x, y }) => Math.hypot(x - to.x, y - to.y);
    const reached = [...dijkstra(places, [from])].filter(([, cost]) => cost < Infinity);
    expect(gap(path.points.at(-1))).toBeCloseTo(Math.min(...reached.map(([place]) => gap(place))));
  }));

test('a flow field has the costs of a plain Dijkstra, in whatever order it is asked', () =>
  onGrids(({ radius, places, grid, flag }, a, b, first) => {
    const wanted = dijkstra(places, [a, b]);
    if (flag) flowField(world, grid, [b, a], { radius }).cost(first.x, first.y);
    for (const maxCost of flag ? [Infinity, 50.5] : [50.5, Infinity]) {
      const field = flowField(world, grid, [a, b], { radius, maxCost });
      const wrong = [...wanted].filter(
        ([{ x, y }, cost]) => !isClose(field.cost(x, y), cost > maxCost ? Infinity : cost),
      );
      expect(wrong).toEqual([]);
    }
  }));

test('open ground gives one straight line, and mud is gone round only when that is cheaper', () => {
  const across = (rows) => findPath(world, spawnGrid(world, rows), middle(0, 0), middle(6, 1));
  expect(across(['.......', '.......']).points).toEqual([middle(0, 0), middle(6, 1)]);
  expect(across(['...2...', '...2...', '...2...', '...2...', '.......']).cost).toBeCloseTo(
    (Math.hypot(96, 16) * 7) / 6,
  );
  const round = across(['...9...', '...9...', '...9...', '.......']);
  expect(round.cost).toBeCloseTo(round.length);
  expect(Math.min(...round.points.map(({ y }) => y))).toBe(-56);
});

test('equal ways are told apart by a fixed rule', () => {
  const grid = spawnGrid(world, ['...', '.#.', '...']);
  const second = (from, to) => findPath(world, grid, from, to, { smooth: false }).points[1];
  expect(second(middle(0, 1), middle(2, 1))).toEqual(middle(0, 0));
  expect(second(middle(1, 2), middle(1, 0))).toEqual(middle(0, 2));
});

test('a body passes a gap of its own width and no narrower, and nothing slips between two corners', () => {
  const grid = spawnGrid(world, ['......', '......', '......', '##..##', '......', '......', '......']);
  const passes = (radius) => !!findPath(world, grid, middle(1, 1), middle(4, 5), { radius });
  expect([16, 16.1].map(passes)).toEqual([true, false]);
  const corners = spawnGrid(world, ['.#', '#.']);
  expect(findPath(world, corners, middle(0, 0), middle(1, 1))).toBe(null);
  expect(isPathClear(world, corners, middle(0, 0), middle(1, 1))).toBe(false);
  expect(isPathClear(world, grid, middle(2, 0), middle(3, 6), { radius: 8 })).toBe(true);
});

test('ends where the body does not fit', () => {
  const grid = spawnGrid(world, ['#...#.', '#...#.']);
  expect(findPath(world, grid, middle(1, 0), { x: 63, y: -8 }, { radius: 6 }).points.at(-1).x).toBeCloseTo(
    58,
  );
  expect(findPath(world, grid, { x: 15, y: -8 }, middle(3, 0)).points[1]).toEqual(middle(1, 0));
  expect(findPath(world, grid, middle(1, 0), middle(4, 0))).toBe(null);
  expect(findPath(world, grid, middle(5, 0), middle(2, 0), { radius: 9 })).toBe(null);
  expect(findPath(world, grid, { x: 1e30, y: 0 }, middle(2, 0))).toBe(null);
  expect(findPath(world, grid, middle(1, 0), { x: 1e300, y: 0 }, { closest: true }).reached).toBe(false);
  expect(flowField(world, grid, []).direction(24, -8)).toEqual({ x: 0, y: 0 });
});

test('a grid that is moved, turned and scaled', () => {
  const grid = spawnGrid(
    world,
    ['..', '#.'],
    Transform({ x: 100, angle: Math.PI / 2, scaleX: 2, scaleY: 2 }),
  );
  expect(pathCellAt(world, grid, { x: 150, y: 10 })).toEqual({
    column: 0,
    row: 1,
    x: 148,
    y: 16,
    cost: Infinity,
  });
  expect(findPath(world, grid, { x: 116, y: 16 }, { x: 148, y: 48 }, { radius: 16 }).length).toBe(64);
  expect(flowField(world, grid, { x: 148, y: 48 }, { radius: 16 }).direction(116, 16)).toEqual({
    x: 0,
    y: 1,
  });
});

test.each([
  [(grid) => findPath(world, grid, middle(0, 0), 7), /goal of a path is 7.*worldPose/],
  [(grid) => findPath(world, grid, { x: NaN, y: 0 }, middle(0, 0)), /start of a path is x NaN/],
  [(grid) => flowField(world, grid, [], { radius: -1 }), /radius of a path is -1/],
  [(grid) => flowField(world, grid, [], { maxCost: NaN }), /maxCost/],
  [(grid) => setPathCost(world, grid, { column: 2, row: 0 }, 1), /columns 0 to 1/],
  [(grid) => setPathCost(world, grid, { column: 0, row: 0 }, 0), /is 0. Give a cost/],
  [() => flowField(world, world.spawn(), []), /no cells/],
  [() => flowField(world, world.spawn(PathGrid({ columns: 4, rows: 4 })), []), /cellSize/],
  [
    () => flowField(world, world.spawn(PathGrid({ columns: 1e6, rows: 1e6, cellSize: 1 })), []),
    /limit is 4194304/,
  ],
  [() => flowField(world, spawnGrid(world, ['.'], Transform({ scaleX: 2 })), []), /both axes/],
])('a mistake is named: %#', (call, message) =>
  expect(() => call(spawnGrid(world, ['..']))).toThrow(message),
);
