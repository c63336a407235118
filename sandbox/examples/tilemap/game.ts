import {
  Camera,
  Circle,
  Collider,
  Lifetime,
  Transform,
  Velocity,
  type World,
  collisions,
  color,
  component,
  defineGame,
  every,
} from 'tandem-engine';
import {
  MapCollider,
  cellAt,
  getTile,
  mapBounds,
  mapData,
  setTile,
  spawnMap,
  tilemap,
  tilemaps,
} from 'tandem-engine/tiled';
import { images } from './art';

const GRAVITY = 400;
const Spring = component('Spring', { color: color() });

const level = tilemap(new URL('./level.tmx', import.meta.url), {
  files: { ...images, 'tiles.tsj': new URL('./tiles.tsj', import.meta.url) },
});

function setup(world: World): void {
  const map = spawnMap(world, level, {
    layers: { Ground: [MapCollider({ restitution: 0 })] },
    objects: {
      spring: (world, entity, { properties }) =>
        world.add(entity, Spring({ color: String(properties.color) })),
    },
  });
  const { x, y, width, height } = mapBounds(world, map);
  world.spawn(
    Transform({ x, y }),
    Camera({ width, height, clearColor: mapData(world, map).backgroundColor }),
  );
}

function pour(world: World): void {
  for (const spring of world.query(Spring)) {
    const { x, y } = world.get(spring, Transform);
    world.spawn(
      Transform({ x: x + world.random.range(-4, 4), y }),
      Velocity,
      Circle({ radius: 4, color: world.get(spring, Spring).color, outline: 1, outlineColor: '#2a1230' }),
      Collider({ radius: 4, response: 'bounce', restitution: 0.55 }),
      Lifetime({ seconds: 8 }),
    );
  }
}

function fall(world: World): void {
  const { y } = world.columns(Velocity);
  for (const ball of world.query(Velocity)) y[ball] -= GRAVITY * world.dt;
}

function digOrBuild(world: World): void {
  if (!world.input.justPressed('edit')) return;
  const ground = world.single(MapCollider);
  const { column, row } = cellAt(world, ground, world.input.pointer);
  const { columns, rows } = mapData(world, ground).area;
  if (column < 0 || row < 0 || column >= columns || row >= rows) return;
  setTile(world, ground, column, row, getTile(world, ground, column, row) ? null : 'brick');
}

export default defineGame({
  plugins: [tilemaps(), collisions()],
  assets: { level },
  actions: { edit: ['MouseLeft', 'Touch'] },
  setup,
  systems: [{ run: pour, when: every(0.25) }, fall, digOrBuild],
});
