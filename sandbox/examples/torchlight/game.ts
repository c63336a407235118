import {
  Camera,
  Circle,
  Collider,
  type Entity,
  Layer,
  Sprite,
  Transform,
  Velocity,
  type World,
  childOf,
  collisions,
  defineGame,
  math,
  tag,
} from 'tandem-engine';
import { Darkness, Light, MapShadows, ShadowCaster, lighting, normalMap } from 'tandem-engine/light';
import {
  MapCollider,
  cellAt,
  getTile,
  mapBounds,
  mapData,
  setTile,
  spawnMap,
  tilemaps,
} from 'tandem-engine/tiled';
import { art } from './art';
import { level } from './level';

const SPEED = 70;
const Hero = tag('Hero');
const Flame = tag('Flame');

/** A dot on the layer that darkness leaves alone. */
const glow = (world: World, parent: Entity, color: string, y = 0): Entity =>
  world.spawn(childOf(parent), Transform({ y }), Layer({ name: 'glow' }), Circle({ radius: 2.5, color }));

function setup(world: World): void {
  world.spawn(Darkness({ ambient: '#2e3252', layers: ['world'] }));
  const map = spawnMap(world, level, {
    layers: { Walls: [MapCollider, MapShadows({ depth: 20 })] },
    objects: {
      pillar: (world, entity) =>
        world.add(entity, Sprite({ image: 'pillar' }), Collider({ radius: 7 }), ShadowCaster),
      crate: (world, entity) =>
        world.add(entity, Sprite({ image: 'crate' }), Collider({ width: 14, height: 14 }), ShadowCaster),
      torch(world, entity) {
        world.add(entity, Flame, Light({ color: '#ffa04d', radius: 150, softness: 10 }));
        glow(world, entity, '#ffe0a0', 4);
      },
      gem(world, entity) {
        world.add(entity, Light({ color: '#4dffc3', radius: 110, intensity: 1.1, softness: 10 }));
        glow(world, entity, '#d8fff0');
      },
      beacon(world, entity) {
        const beam = Light({
          color: '#ff5470',
          radius: 230,
          intensity: 1.5,
          spread: 1.3,
          direction: 2.2,
          softness: 4,
        });
        world.add(entity, Velocity({ spin: 0.6 }), beam);
        world.spawn(childOf(entity), Light({ color: '#a060ff', radius: 100, intensity: 0.7 }));
        glow(world, entity, '#ffd0d8');
      },
      hero(world, entity) {
        const lamp = Light({ color: '#d8e8ff', radius: 170, intensity: 0.9, spread: 1.2, softness: 6 });
        world.add(entity, Hero, Velocity, Sprite({ image: 'hero' }), lamp);
        world.add(entity, Collider({ radius: 5.5, response: 'push' }), ShadowCaster);
        world.spawn(childOf(entity), Light({ color: '#d8e8ff', radius: 36, intensity: 0.6 }));
      },
    },
  });
  const { x, y, width, height } = mapBounds(world, map);
  world.spawn(Transform({ x, y }), Camera({ width, height, zoom: 1.013 }));
}

function walk(world: World): void {
  const hero = world.single(Hero);
  const [x, y] = [world.input.axis('across'), world.input.axis('up')];
  world.set(hero, Velocity, { x: x * SPEED, y: y * SPEED });
  if (!x && !y) return;
  const { angle } = world.get(hero, Transform);
  const turn = math.atan2(y, x) - angle;
  world.set(hero, Transform, { angle: angle + math.atan2(math.sin(turn), math.cos(turn)) * 0.2 });
}

function flicker(world: World): void {
  for (const flame of world.query(Flame)) {
    const time = world.time + world.get(flame, Transform).x;
    world.set(flame, Light, { intensity: 1.15 + 0.08 * math.sin(time * 9) + 0.05 * math.sin(time * 23) });
  }
}

function digOrBuild(world: World): void {
  if (!world.input.justPressed('edit')) return;
  const walls = world.single(MapShadows);
  const { column, row } = cellAt(world, walls, world.input.pointer);
  const { columns, rows } = mapData(world, walls).area;
  if (column < 1 || row < 1 || column >= columns - 1 || row >= rows - 1) return;
  setTile(world, walls, column, row, getTile(world, walls, column, row) ? null : { id: 2 });
}

export default defineGame({
  plugins: [tilemaps(), collisions(), lighting()],
  layers: { glow: {} },
  assets: {
    level,
    levelNormals: normalMap(level, art.tiles.normals),
    pillar: art.pillar.image,
    pillarNormals: normalMap(art.pillar.image, art.pillar.normals),
    crate: art.crate.image,
    crateNormals: normalMap(art.crate.image, art.crate.normals),
    hero: art.hero.image,
    heroNormals: normalMap(art.hero.image, art.hero.normals),
  },
  actions: {
    across: { negative: ['ArrowLeft', 'KeyA'], positive: ['ArrowRight', 'KeyD'], gamepad: 'LeftX' },
    up: { negative: ['ArrowDown', 'KeyS'], positive: ['ArrowUp', 'KeyW'], gamepad: 'LeftY' },
    edit: ['MouseLeft', 'Touch'],
  },
  setup,
  systems: [walk, flicker, digOrBuild],
});
