import fc from 'fast-check';
import { Collider, Transform, childOf } from 'tandem-engine';
import {
  Chase,
  ChaseTarget,
  PathGrid,
  PathLayer,
  PathObstacle,
  WalkTo,
  findPath,
  pathCellAt,
  setPathCost,
} from 'tandem-engine/paths';
import { physics } from 'tandem-engine/physics';
import {
  MapCollider,
  Tilemap,
  cellCenter,
  fillTiles,
  mapLayer,
  setTile,
  spawnMap,
} from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { afterEach, expect, test, vi } from 'vitest';
import { MapCosts } from '../../../src/systems/2d/paths/map-costs';
import { Search } from '../../../src/systems/2d/paths/search';
import { mapJson, objectLayer, tileLayer, tileset } from '../../support/tiled-maps';
import { levelOf, middle, pictureOf, start, startOnMap } from './support';

afterEach(() => void vi.restoreAllMocks());

const POST = { objects: [{ id: 1, x: 0, y: 0, width: 4, height: 16 }] };
const tiles = [
  ...['wall', 'mud', 'grass', 'door'].map((type, id) => ({ id, type })),
  { id: 4, objectgroup: POST },
];
const fileOf = (rows, more = {}, ...layers) =>
  mapJson([tileLayer(rows), ...layers], { tilesets: [tileset({ tiles })], ...more });
const empty = (side) => Array(side).fill('.'.repeat(side));

test.each([
  ['nothing', [], '......'],
  ['a collider', [MapCollider], '#####.'],
  ['its classes', [MapCollider({ classes: { grass: null, mud: { sensor: true } } })], '#..##.'],
  ['a sensor', [MapCollider({ sensor: true, classes: { wall: { sensor: false } } })], '#.....'],
  ['shaped tiles', [MapCollider({ tiles: 'shaped' })], '....#.'],
  ['costs', [PathLayer({ cost: 2, classes: { wall: Infinity, mud: 5 } })], '#5222.'],
  ['a door', [MapCollider, PathLayer({ classes: { door: 3 } })], '###3#.'],
])('a layer with %s', async (_, Ground, picture) => {
  const { world, map } = await startOnMap(fileOf(['12345.']), { Ground });
  expect(pictureOf(world, map, 7, 2)).toEqual([`${picture}#`, '#######']);
});

test('a layer with a MapBody', async () => {
  const Ground = [MapBody({ classes: { grass: null, mud: { sensor: true } } })];
  const { world, map } = await startOnMap(
    fileOf(['123.']),
    { Ground },
    { plugins: [physics(), mapBodies()] },
  );
  expect(pictureOf(world, map, 4, 1)).toEqual(['#...']);
});

test('higher layers, own costs and obstacles each go over what is below', async () => {
  const file = fileOf(['222222'], {}, tileLayer(['.1....'], { name: 'Bridge', offsetx: 16 }));
  const { world, map } = await startOnMap(file, {
    Ground: [PathLayer({ cost: 5 })],
    Bridge: [PathLayer({ cost: 2 })],
  });
  setPathCost(world, map, { column: 3, row: 0, columns: 2 }, 1);
  const gate = world.spawn(Transform({ x: 80, y: -8 }), Collider({ width: 32, height: 4 }), PathObstacle);
  world.spawn(Transform({ x: 32, y: -8 }), PathObstacle({ width: 8, height: 8, cost: 3 }));
  expect(pictureOf(world, map, 6, 1)).toEqual(['553.##']);
  world.remove(gate, PathObstacle);
  setPathCost(world, map, { column: 3, row: 0 }, null);
  expect(pictureOf(world, map, 6, 1)).toEqual(['5535.5']);
});

test('objects take the cells that they reach into', async () => {
  const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
  const things = objectLayer([
    { id: 1, x: 0, y: 0, polygon: points([0, 0], [64, 0], [0, 64]) },
    { id: 2, x: 80, y: 0, width: 32, height: 32, ellipse: true },
    { id: 3, x: 66, y: 80, polyline: points([0, 0], [20, 0]) },
  ]);
  const { world, map } = await startOnMap(fileOf(empty(7), {}, things), { Things: [MapCollider] });
  expect(pictureOf(world, map, 7, 6)).toEqual([
    '####.##',
    '###..##',
    '##.....',
    '#......',
    '....##.',
    '....##.',
  ]);
});

test('smaller cells find the way past a thin wall', async () => {
  const { world, map } = await startOnMap(fileOf(['.', '5', '.']));
  const find = (radius) => findPath(world, map, middle(0, 0), middle(0, 2), { radius });
  expect(find(0)).toBe(null);
  world.add(map, PathGrid({ cellSize: 4 }));
  expect([!!find(6), !!find(7)]).toEqual([true, false]);
});

test.each([
  { orientation: 'isometric', tilewidth: 32 },
  { orientation: 'hexagonal', hexsidelength: 8, staggeraxis: 'y', staggerindex: 'odd' },
  { tilewidth: 24 },
])('a map of %o', async (grid) => {
  const { world, map } = await startOnMap(fileOf(['..1..', '..1..', '..1..', '..1..'], grid));
  const find = () => findPath(world, map, cellCenter(world, map, 0, 1), cellCenter(world, map, 4, 1));
  expect(find()).toBe(null);
  setTile(world, mapLayer(world, map, 'Ground'), 2, 1, null);
  expect(find().reached).toBe(true);
});

test('an infinite map grows with what is painted', async () => {
  const chunks = [{ x: -2, y: 0, width: 3, height: 1, data: [1, 0, 1] }];
  const { world, map } = await startOnMap(
    mapJson([{ type: 'tilelayer', name: 'Ground', chunks }], { infinite: true }),
  );
  const costs = () => [-2, -1, 50].map((column) => pathCellAt(world, map, middle(column, 0)).cost);
  expect(costs()).toEqual([Infinity, 1, Infinity]);
  setTile(world, mapLayer(world, map, 'Ground'), 51, 0, 1);
  expect(costs()).toEqual([Infinity, 1, 1]);
});

test('one grid over several maps', async () => {
  const { world } = await start({ assets: { level: levelOf(fileOf(['.1', '..'])) } });
  const grid = world.spawn(PathGrid);
  const place = (x, y) =>
    spawnMap(world, 'level', {
      with: [childOf(grid), Transform({ x, y })],
      layers: { Ground: [MapCollider] },
    });
  const [first] = [place(0, 0), place(32, -16)];
  expect(pictureOf(world, first, 4, 3)).toEqual(['.###', '...#', '##..']);
});

test('after any edits and restores, the costs are those of the tiles, and paths those of a fresh world', async () => {
  const setup = (world) =>
    spawnMap(world, 'level', {
      layers: { Ground: [MapCollider({ range: 0 }), PathLayer({ classes: { mud: 4 } })] },
    });
  const rules = { assets: { level: levelOf(fileOf(empty(40))) }, setup };
  const sim = await start(rules);
  const clean = sim.snapshot();
  const near = fc.constantFrom(0, 14, 15, 16, 30, 31, 32, 36);
  const edit = fc.record({
    column: near,
    row: near,
    columns: fc.constantFrom(1, 4),
    rows: fc.constantFrom(1, 4),
    tile: fc.nat(2),
    back: fc.nat(12),
    looks: fc.boolean(),
  });
  const find = ({ world }) =>
    findPath(world, world.single(Tilemap), middle(10, 10), middle(39, 39), { radius: 9, closest: true });
  const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 10 }), async (edits) => {
    const { world } = sim.restore(clean);
    let cells = empty(40).map((row) => [...row]);
    const past = [];
    for (const { tile, back, looks, ...area } of edits) {
      past.push([sim.snapshot(), structuredClone(cells)]);
      fillTiles(world, world.single(MapCollider), area, tile);
      for (const row of cells.slice(area.row, area.row + area.rows))
        row.fill('.#4'[tile], area.column, area.column + area.columns);
      if (looks) find(sim);
      if (!past[back]) continue;
      sim.restore(past[back][0]);
      cells = structuredClone(past[back][1]);
    }
    const costs = [0, 3, 15, 16, 17, 31, 32, 33].flatMap((x, _, all) =>
      all.map((y) => [pathCellAt(world, world.single(Tilemap), middle(x, y)).cost, cells[y][x]]),
    );
    expect(costs.filter(([cost, cell]) => cost !== { '.': 1, '#': Infinity, 4: 4 }[cell])).toEqual([]);
    expect(find(sim)).toEqual(find((await start(rules)).restore(sim.snapshot())));
  });
  await fc.assert(property, { numRuns: 10 });
});

test('a rollback in every tick repeats no work, and an edit only that near it', async () => {
  const { sim, world, map } = await startOnMap(fileOf(empty(48)));
  const ground = mapLayer(world, map, 'Ground');
  setTile(world, ground, 5, 5, 'wall');
  setPathCost(world, map, { column: 9, row: 9 }, 3);
  world.spawn(Transform(middle(20, 20)), PathObstacle);
  world.spawn(Transform(middle(1, 1)), ChaseTarget, WalkTo({ ...middle(40, 1), speed: 120 }));
  world.spawn(Transform(middle(40, 40)), Chase);
  const snapshots = Array.from({ length: 6 }, () => sim.step().snapshot());
  const [builds, searches] = [vi.spyOn(MapCosts.prototype, 'build'), vi.spyOn(Search.prototype, 'begin')];
  const counts = () => [builds, searches].map((spy) => spy.mock.calls.length);
  for (let i = 0; i < 32; i++) snapshots.push(sim.restore(snapshots.at(-5)).step(5).snapshot());
  // The hero has entered four more cells.
  expect(counts()).toEqual([0, 4]);

  setTile(world, ground, 24, 24, 'wall');
  sim.step();
  expect(counts()).toEqual([1, 6]);
  sim.restore(snapshots.at(-1)).step();
  expect(counts()).toEqual([2, 6]);
});

test("a save follows a patch to the map, and keeps the game's own edits", async () => {
  const rules = (rows) => ({
    assets: { level: levelOf(fileOf(rows)) },
    setup: (world) => spawnMap(world, 'level', { layers: { Ground: [MapCollider] } }),
  });
  const old = await start(rules(['....', '....', '....']));
  setPathCost(old.world, old.world.single(Tilemap), { column: 3, row: 0 }, Infinity);
  const walker = old.world.spawn(Transform(middle(0, 1)), WalkTo(middle(3, 1)));
  const sim = await (await start(rules(['..1.', '..1.', '....']))).load(await old.step(2).save());
  expect(pictureOf(sim.world, sim.world.single(Tilemap), 4, 3)).toEqual(['..##', '..#.', '....']);
  sim
    .stepUntil((world) => world.get(walker, Transform).y < -32, 60)
    .stepUntil((world) => !world.has(walker, WalkTo), 60);
});
