import { Collider, Transform, Visibility, childOf, collisions, defineGame } from 'tandem-engine';
import { Darkness, Light, MapShadows, ShadowCaster, lighting, normalMap } from 'tandem-engine/light';
import { BodyShape, physics } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { expect, test } from 'vitest';
import { EDGE_SHIFT, REPEATED } from '../../src/frame/features/light';
import { MediaIds } from '../../src/frame/media-ids';
import { Extraction } from '../../src/systems/core/extraction/extraction';
import { lightExtractor } from '../../src/systems/2d/lights/extractor';
import { blank, mapJson, objectLayer, tileLayer, tileset, utf8 } from '../support/tiled-maps';

/** A world with one far-reaching light, and a function that gives the edges which it meets, as x, y, x, y. */
async function lit(game = {}) {
  const sim = await simulate(
    defineGame({ capacity: 2048, ...game, plugins: [lighting(), ...(game.plugins ?? [])] }),
  );
  const { world } = sim;
  world.spawn(Light({ radius: 2000 }));
  const buffers = { take: (bytes) => new ArrayBuffer(bytes), give() {} };
  const scene = new Extraction(world, [lightExtractor], new MediaIds(), buffers);
  const edges = () => {
    sim.step();
    const viewport = { width: 100, height: 100, pixelRatio: 1 };
    const { cameras, segmentPatches } = scene.extract({ viewport, textureSlots: 16, resend: true });
    const { segment, batches } = cameras[0].spans.at(-1);
    const { buffer } = segmentPatches.find((patch) => patch.segment === segment).words;
    const pairs = [...new Uint32Array(buffer, batches[0].firstPair * 4, batches[0].pairs)].filter(
      (pair) => !(pair & REPEATED),
    );
    return pairs.map((pair) =>
      [...new Float32Array(buffer, (pair >> EDGE_SHIFT) * 16, 4)].map((n) => Math.round(n * 100) / 100 + 0),
    );
  };
  return { sim, world, edges };
}

/** It is above 0 only if the edges run anticlockwise. */
const areaOf = (edges) => edges.reduce((sum, [x, y, toX, toY]) => sum + (x * toY - toX * y) / 2, 0);
const boundsOf = (edges) =>
  [Math.min, Math.max].flatMap((most) => [0, 1].map((axis) => most(...edges.map((edge) => edge[axis]))));
const CLOCKWISE = [
  [0, 0],
  [0, 10],
  [10, 0],
];

test.each([
  ['a box', Collider({ width: 10, height: 4, offsetX: 1 }), [88, -2, 108, 2], 80],
  ['a circle', Collider({ radius: 5 }), [90, -10, 110, 10], 314],
  ['a polygon', Collider({ points: CLOCKWISE }), [80, 0, 100, 10], 100],
  ["a body's box", BodyShape({ width: 10, height: 4 }), [90, -2, 110, 2], 80],
  ['a capsule', BodyShape({ radius: 2, height: 20 }), [96, -10, 104, 10], 146],
  ['a polyline', BodyShape({ shape: 'polyline', points: CLOCKWISE }), [80, 0, 100, 10], 0],
  ['its own shape', ShadowCaster({ points: CLOCKWISE, offsetY: 1 }), [80, 1, 100, 11], 100],
])('a mirrored and stretched caster takes %s', async (_, shape, bounds, area) => {
  const { world, edges } = await lit({
    plugins: shape.component === BodyShape ? [physics()] : [collisions()],
  });
  const caster = world.spawn(Transform({ x: 100, scaleX: -2 }), shape);
  if (shape.component !== ShadowCaster) {
    expect(edges()).toEqual([]);
    world.add(caster, ShadowCaster);
  }
  expect(boundsOf(edges())).toEqual(bounds);
  expect(Math.abs(areaOf(edges()) - area)).toBeLessThanOrEqual(area / 50);
  world.add(caster, Visibility({ visible: false }));
  expect(edges()).toEqual([]);
});

test('tiles join across chunks, and the outline follows edits, restores and settings', async () => {
  const objects = objectLayer([{ id: 1, x: 0, y: 100, width: 20, height: 10, rotation: 90 }]);
  const file = mapJson([tileLayer(['1'.repeat(70), '1'.repeat(70)]), objects]);
  const level = tilemap(utf8(file), { files: { 'tiles.png': blank(64, 64) } });
  const { sim, world, edges } = await lit({ plugins: [tilemaps()], assets: { level } });
  const scene = world.spawn();
  const map = spawnMap(world, level, { with: [childOf(scene)], layers: { Ground: [MapShadows] } });
  const ground = world.single(MapShadows);
  const shape = () => [edges().length, areaOf(edges()) / 256];
  expect(shape()).toEqual([4, 140]);
  const whole = sim.snapshot();
  setTile(world, ground, 32, 0, null);
  expect(shape()).toEqual([8, 139]);
  sim.restore(whole);
  expect(shape()).toEqual([4, 140]);
  world.set(ground, MapShadows, { tiles: 'shaped' });
  expect(edges()).toEqual([]);
  world.add(world.children(map)[1], MapShadows);
  expect(boundsOf(edges())).toEqual([-10, -120, 0, -100]);
  world.add(scene, Visibility({ visible: false }));
  expect(edges()).toEqual([]);
});

test('mistakes are named, with their remedies', async () => {
  const { world, edges } = await lit();
  expect(() => world.spawn(Darkness({ layers: ['wrld'] }))).toThrow(/layer.*"wrld".*world/s);
  expect(() => world.spawn(Light({ layers: ['ui'] }))).toThrow('"ui" is in screen space');
  expect(() => world.spawn(Light({ layers: 'world' }))).toThrow('a list of layers');
  expect(() => world.spawn(Light({ radius: -1 }))).toThrow('0 or above');
  world.spawn(ShadowCaster, MapShadows);
  expect([...lighting().advise(world)]).toEqual([
    expect.stringContaining('has no shape'),
    expect.stringContaining('Put it on a tile or object layer'),
  ]);
  for (let i = 0; i < 220; i++) world.spawn(Light, Transform({ x: i / 10 }), ShadowCaster({ radius: 1 }));
  expect(edges).toThrow('more than 1,000,000 edges');
});

test('a normal map that does not fit is refused', async () => {
  const image = blank(4, 4);
  const tilesets = [tileset(), tileset({ firstgid: 17, name: 'more', image: 'more.png' })];
  const files = { 'tiles.png': blank(64, 64), 'more.png': blank(32, 32) };
  const level = tilemap(utf8(mapJson([], { tilesets })), { files });
  const load = (normals) => simulate(defineGame({ assets: { image, level, normals } }));
  await expect(load(normalMap(image, blank(8, 4)))).rejects.toThrow(/"normals".*8×4, and its image is 4×4/s);
  await expect(load(normalMap(level, blank(64, 64)))).rejects.toThrow('by the names of their tilesets');
  await expect(load(normalMap(level, { mor: blank(32, 32) }))).rejects.toThrow(/"mor".*more/s);
  await load(normalMap(level, { more: blank(32, 32) }));
  expect(() => normalMap('hero.png', 'normals.png')).toThrow('Give the image, sheet or map');
  expect(() => normalMap(image, undefined)).toThrow('Give a URL');
});
