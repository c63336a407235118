import { Transform, defineGame } from 'tandem-engine';
import { BodyShape, Character, physics } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { MapSolid, mapLayer, setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { expect, test } from 'vitest';
import { blank, mapJson, tileLayer, tileset, utf8 } from '../../support/tiled-maps';

test('a layer is solid for physics by its shapes and classes, and follows changed tiles', async () => {
  const polygon = [
    { x: 0, y: 16 },
    { x: 16, y: 0 },
    { x: 16, y: 16 },
  ];
  const tiles = [
    { id: 1, objectgroup: { type: 'objectgroup', objects: [{ id: 1, x: 0, y: 0, polygon }] } },
    { id: 2, type: 'ledge' },
    { id: 3, type: 'grass' },
  ];
  const file = mapJson([tileLayer(['3....', '..2.4', '11111'])], { tilesets: [tileset({ tiles })] });
  const level = tilemap(utf8(file), { files: { 'tiles.png': blank(64, 64) } });
  const plugins = [tilemaps(), physics({ scale: 16, gravity: { y: -900 } }), mapBodies()];
  const sim = await simulate(defineGame({ capacity: 64, plugins, assets: { level } }));
  const { world } = sim;
  const body = MapBody({ shape: { friction: 0.25 }, classes: { ledge: { oneWay: true }, grass: null } });
  const map = spawnMap(world, level, { with: [Transform({ x: 100 })], layers: { Ground: [body] } });
  const layer = mapLayer(world, map, 'Ground');
  const ledge = world.query(MapSolid).find((e) => world.get(e, MapSolid).class === 'ledge');
  expect(world.get(ledge, BodyShape)).toMatchObject({ oneWay: true, friction: 0.25 });

  const walkers = [108, 138, 172].map((x) =>
    world.spawn(Transform({ x, y: 10 }), Character, BodyShape({ width: 4, height: 4, offsetY: 2 })),
  );
  const heights = () => walkers.map((e) => Math.round(world.get(e, Transform).y));
  sim.step(30);
  // On the ledge, half way up the slope, and through the grass.
  expect(heights()).toEqual([0, -24, -32]);

  setTile(world, layer, 2, 1, null);
  sim.step(30);
  expect(heights()).toEqual([0, -32, -32]);
  expect(world.get(walkers[0], Character).ground).toBe(ledge);

  world.remove(layer, MapBody);
  expect(world.query(MapSolid)).toHaveLength(0);
});
