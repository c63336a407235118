import PF from 'pathfinding';
import { Random, Transform, collisions, defineGame, pixels } from 'tandem-engine';
import { Chase, ChaseTarget, WalkTo, findPath, pathCellAt, paths } from 'tandem-engine/paths';
import { simulate } from 'tandem-engine/testing';
import { MapCollider, Tilemap, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { times } from '../timing.js';

const SIDE = 256;
const ENEMIES = 1000;
/** Plans in a round. Both sides plan again whenever the hero enters another cell. */
const PLANS = 10;
/** The peer needs seconds for one plan of all enemies, so it is timed for a tenth of them, and that is multiplied. */
const SHARE = ENEMIES / 10;

/** Rooms of 16×16 cells with a door in each wall and some pillars. 1 is solid. */
function dungeon(random) {
  const isWall = (x, y) => (x % 16 === 0 && (y % 16) >> 1 !== 4) || (y % 16 === 0 && (x % 16) >> 1 !== 4);
  const isPillar = (x, y) => x % 2 === 0 && y % 2 === 0 && x % 16 && y % 16 && random.chance(0.3);
  return Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (_, x) => Number(!!(isWall(x, y) || isPillar(x, y)))),
  );
}

function levelOf(cells) {
  const size = { width: SIDE, height: SIDE, tilewidth: 16, tileheight: 16 };
  const file = {
    type: 'map',
    orientation: 'orthogonal',
    ...size,
    tilesets: [{ firstgid: 1, name: 'set', image: 'tile.png', tilewidth: 16, tileheight: 16 }],
    layers: [{ type: 'tilelayer', name: 'Walls', width: SIDE, height: SIDE, data: cells.flat() }],
  };
  const image = pixels({ width: 16, height: 16, data: new Uint8Array(1024) });
  return tilemap(new TextEncoder().encode(JSON.stringify(file)), { files: { 'tile.png': image } });
}

export default async function ({ cpuTime, alternate }) {
  const random = new Random(1);
  const cells = dungeon(random);
  const level = levelOf(cells);
  // Cells with an odd column and row are always open.
  const openPoint = () => ({ x: 32 * random.int(0, 127) + 24, y: -32 * random.int(0, 127) - 24 });
  const setup = (world) => {
    // No entity has a collider, so with a range the map makes none, and the ticks are those of the paths.
    spawnMap(world, level, { layers: { Walls: [MapCollider({ range: 0 })] } });
    world.spawn(Transform(openPoint()), ChaseTarget);
    for (let i = 0; i < ENEMIES; i++) world.spawn(Transform(openPoint()), Chase({ speed: 60, radius: 6 }));
  };
  const sim = await simulate(
    defineGame({ plugins: [tilemaps(), collisions(), paths()], assets: { level }, setup }),
  );
  // As in a production build, which does not watch for NaN and the like.
  sim.simulation.watch = (work) => work();
  const { world } = sim;
  const [map, hero] = [world.single(Tilemap), world.single(ChaseTarget)];
  const cellOf = (entity) => pathCellAt(world, map, world.get(entity, Transform));

  /** Runs until the hero is in another cell. */
  function stepToNextPlan(step) {
    const from = world.get(hero, Transform);
    const isNear = (a, b) => Math.floor(a / 16) === Math.floor(b / 16);
    const { x, y } = world.columns(Transform);
    while (isNear(x[hero], from.x) && isNear(y[hero], from.y)) {
      if (!world.has(hero, WalkTo)) world.add(hero, WalkTo({ ...openPoint(), speed: 120, radius: 6 }));
      step();
    }
  }
  const costOf = (step) => async () =>
    (await cpuTime(() => times(PLANS, () => stepToNextPlan(step)))) / PLANS;
  const plain = costOf(() => sim.step());
  const rolledBack = costOf(() => sim.restore(sim.snapshot()).step());

  const grid = new PF.Grid(cells);
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  /** The peer spoils its grid in each search. Clearing it again is not counted. */
  async function peerPlan() {
    const goal = cellOf(hero);
    let sum = 0;
    for (const enemy of world.query(Chase).slice(0, SHARE)) {
      const { column, row } = cellOf(enemy);
      for (const nodes of grid.nodes) {
        for (const node of nodes) {
          node.opened = node.closed = false;
          node.g = node.f = 0;
          node.h = node.parent = undefined;
        }
      }
      const before = process.cpuUsage();
      const path = finder.findPath(column, row, goal.column, goal.row, grid);
      const { user, system } = process.cpuUsage(before);
      if (!path.length) throw new Error('The peer found no path.');
      sum += (user + system) / 1000;
    }
    return sum * (ENEMIES / SHARE);
  }
  const ownPlan = async () => {
    const [goal, starts] = [world.get(hero, Transform), world.query(Chase).slice(0, SHARE)];
    const search = (enemy) => findPath(world, map, world.get(enemy, Transform), goal, { radius: 6 });
    return (await cpuTime(() => starts.forEach(search))) / SHARE;
  };

  await plain();
  const [ours, peer, restored, single] = await alternate(3, plain, peerPlan, rolledBack, ownPlan);
  if (world.query(Chase).some((enemy) => world.get(enemy, Chase).state === 'lost'))
    throw new Error('An enemy found no path.');
  const [name, peerName] = ['1,000 enemies chasing on a 256×256 map', 'PathFinding.js'];
  return [
    { name: `${name}: all ticks for one plan`, unit: 'ms', ours, peer, peerName, limit: 0.1 },
    {
      name: `${name}: with a restore in every tick`,
      unit: 'ms',
      ours: restored,
      peer: ours,
      peerName: 'without',
      limit: 2,
    },
    { name: 'One smoothed path on that map', unit: 'ms', ours: single, peer: peer / ENEMIES, peerName },
  ];
}
