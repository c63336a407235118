import { Camera, Collider, Transform, collisions, defineGame, math, pixels } from 'tandem-engine';
import { MapCollider, mapBounds, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { serve } from 'tandem-engine/worker';
import { boot } from '../../../sandbox/shared/boot.page.ts';

const query = new URLSearchParams(location.search);
const [width, height] = query.get('cells').split('x').map(Number);
/** Pixels. The camera circles this far from the map's middle. */
const RADIUS = 64;

const layer = (name, tileAt) => ({
  type: 'tilelayer',
  name,
  data: Array.from({ length: width * height }, (_, i) => tileAt(i % width, Math.floor(i / width))),
});
const file = {
  ...{ width, height, tilewidth: 16, tileheight: 16 },
  tilesets: [{ image: 'tiles.png', tilewidth: 16, tileheight: 16 }],
  layers: [
    layer('Floor', (x, y) => 1 + ((x * 7 + y * 3) % 16)),
    layer('Walls', (x, y) => Number(y % 6 === 0 && x % 12 < 8)),
  ],
};
const image = pixels({ width: 64, height: 64, data: new Uint8Array(64 * 64 * 4).fill(255) });
const level = tilemap(new TextEncoder().encode(JSON.stringify(file)), { files: { 'tiles.png': image } });

function setup(world) {
  spawnMap(world, level, { layers: { Walls: query.has('solid') ? [MapCollider({ range: 0 })] : [] } });
  world.spawn(Camera({ width: 800, height: 600 }), Collider({ radius: 8 }));
}

function circle(world) {
  const { x, y } = mapBounds(world, 1);
  const angle = world.time * 4;
  world.set(world.single(Camera), Transform, {
    x: x + RADIUS * math.cos(angle),
    y: y + RADIUS * math.sin(angle),
  });
}

const game = defineGame({ plugins: [tilemaps(), collisions()], assets: { level }, setup, systems: [circle] });

/** The worker's end runs on the page's thread here, so that one clock counts the tick, the packing and the drawing. */
function worker() {
  const { port1, port2 } = new MessageChannel();
  serve(game, port2);
  port1.start();
  return Object.assign(port1, { terminate: () => port2.close() });
}

await boot({ worker });
