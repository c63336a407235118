import {
  Camera,
  Circle,
  Collider,
  type Entity,
  Line,
  Transform,
  type World,
  collisions,
  defineGame,
  not,
  tag,
} from 'tandem-engine';
import { Chase, ChaseTarget, PathLayer, WalkTo, findPath, pathCellAt, paths } from 'tandem-engine/paths';
import { MapCollider, Tilemap, getTile, mapBounds, setTile, spawnMap, tilemaps } from 'tandem-engine/tiled';
import { level } from './level';

const HERO_SPEED = 85;
/** On the hero until the player takes over. */
const Wandering = tag('Wandering');

function creature(world: World, x: number, y: number, radius: number, color: string): Entity {
  return world.spawn(
    Transform({ x, y, z: 2 }),
    Circle({ radius, color, outline: 1, outlineColor: '#14121f' }),
    Collider({ radius, response: 'push', mass: radius * radius }),
  );
}

function setup(world: World): void {
  const map = spawnMap(world, level, {
    layers: { Floor: [PathLayer({ classes: { mud: 5 } })], Walls: [MapCollider] },
  });
  const { x, y, width, height } = mapBounds(world, map);
  world.spawn(Transform({ x, y }), Camera({ width, height, clearColor: '#14121f' }));

  const hero = creature(world, 184, -168, 6, '#ffd75e');
  world.add(hero, ChaseTarget, Wandering, WalkTo({ x: 440, y: -32, speed: HERO_SPEED }));
  // The crowd cannot shove the hero about.
  world.set(hero, Collider, { mass: 100_000 });
  world.add(creature(world, 48, -256, 13, '#e2566b'), Chase({ speed: 40, stopDistance: 24 }));
  for (let i = 0; i < 60; i++) {
    const slime = creature(world, 24 + (i % 10) * 10, -24 - Math.floor(i / 10) * 11, 3.5, '#6fe08a');
    world.add(slime, Chase({ speed: world.random.range(40, 65), stopDistance: 14 }));
  }
}

function wander(world: World): void {
  for (const hero of world.query(Wandering, not(WalkTo))) {
    const [x, y] = [world.random.range(16, 464), world.random.range(-288, -16)];
    world.add(hero, WalkTo({ x, y, speed: HERO_SPEED, closest: true }));
  }
}

function obeyPointer(world: World): void {
  const builds = world.input.justPressed('build');
  if (!builds && !world.input.justPressed('use')) return;
  const [hero, walls] = [world.single(ChaseTarget), world.single(MapCollider)];
  const { column, row, x, y } = pathCellAt(world, walls, world.input.pointer);
  if (column < 1 || row < 1 || column > 28 || row > 17) return;
  if (builds || getTile(world, walls, column, row))
    return setTile(world, walls, column, row, builds ? 'wall' : null);
  world.remove(hero, Wandering);
  world.add(hero, WalkTo({ x, y, speed: HERO_SPEED, closest: true }));
}

/** Draws the way that the hero has left to go. */
function showPath(world: World): void {
  for (const line of world.query(Line)) world.despawn(line);
  for (const hero of world.query(WalkTo)) {
    const [from, to] = [world.get(hero, Transform), world.get(hero, WalkTo)];
    const { points = [] } =
      findPath(world, world.single(Tilemap), from, to, { radius: 6, closest: true }) ?? {};
    points.slice(1).forEach(({ x, y }, i) => {
      const ends = { fromX: points[i].x, fromY: points[i].y, toX: x, toY: y };
      world.spawn(Transform({ z: 1 }), Line({ ...ends, width: 1.5, cap: 'round', color: '#c9a94e' }));
    });
  }
}

export default defineGame({
  plugins: [tilemaps(), collisions(), paths()],
  assets: { level },
  actions: { use: ['MouseLeft', 'Touch'], build: ['MouseRight'] },
  setup,
  systems: [wander, obeyPointer, { run: showPath, stage: 'late', atStart: true }],
});
