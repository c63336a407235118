import interUrl from '@fontsource/inter/files/inter-latin-400-normal.woff?url';
import { LoopingSound, Sprite, Text, Transform, font, image, sound } from 'tandem-engine';
import { Animator, meshes, model, spawnModel } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { SheetSprite, gridSheet, sheets } from 'tandem-engine/sheets';
import { spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { expect, test, vi } from 'vitest';
import { AudioOutput } from '../../../src/app/audio/audio-output';
import { UNLIT, dataUri, gltf } from '../../support/model-files';
import { expectSamePixels, launch, look, solid } from '../../support/stage';
import { mapJson, tileLayer, utf8 } from '../../support/tiled-maps';
import { fileUrl, spy } from './support';
import { wav } from './wav';

const pen = new OffscreenCanvas(64, 64).getContext('2d');
pen.fillStyle = 'red';
pen.fillRect(0, 0, 64, 64);
const red = new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer());

const square = gltf(({ square }) => ({
  meshes: [{ primitives: [{ ...square(10), material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: UNLIT }],
  textures: [{ source: 0 }],
  images: [{ uri: dataUri(red) }],
}));

const USES = {
  image: [() => image(red), (world) => world.spawn(Sprite({ image: 'it' }))],
  sheet: [
    () => gridSheet(red, { width: 8, height: 8, clips: { all: { from: 0 } } }),
    (world) => world.spawn(SheetSprite({ sheet: 'it', clip: 'all' })),
    { plugins: [sheets()] },
  ],
  font: [() => font(interUrl), (world) => world.spawn(Text({ text: 'I', font: 'it' }))],
  map: [
    () => tilemap(utf8(mapJson([tileLayer(['1'])])), { files: { 'tiles.png': red } }),
    (world) => spawnMap(world, 'it'),
    { plugins: [tilemaps()] },
  ],
  model: [
    () => model(square),
    (world) => spawnModel(world, 'it', Transform, Animator),
    { plugins: [meshes()] },
    { renderers: [meshRenderer] },
  ],
};

/** A paused game whose `order` runs a function in its next tick, and whose view is the status of the asset `it`. */
async function direct(game, options) {
  const orders = [];
  const systems = [(world) => orders.splice(0).forEach((run) => run(world))];
  const view = (world) => world.assets.status('it');
  const app = await launch(
    { ...game, systems, view },
    { width: 32, height: 32, antialias: false, ...options },
  );
  const order = (run) => (orders.push(run), app.step());
  const until = (read) => expect.poll(async () => (await app.step(), read()), { interval: 1 }).toBe(true);
  return { app, order, until };
}

/** Counts the GPU's textures and buffers that exist. */
function countGpuObjects() {
  const { prototype } = WebGL2RenderingContext;
  const [made, deleted] = ['create', 'delete'].map((verb) =>
    ['Texture', 'Buffer'].map((kind) => spy(prototype, verb + kind)),
  );
  return () => {
    const gone = new Set(deleted.flatMap(({ mock }) => mock.calls.flat()));
    return made.flatMap(({ mock }) => mock.results).filter(({ value }) => !gone.has(value)).length;
  };
}

test.each(Object.keys(USES))(
  'a released %s leaves the picture and the GPU, and comes back the same',
  async (kind) => {
    const [declare, setup, game, options] = USES[kind];
    const gpuObjects = countGpuObjects();
    const assets = { it: declare(), other: solid([0, 255, 0], { lazy: true }) };
    const { app, order, until } = await direct({ ...game, assets, setup }, options);
    const isDrawn = () => look(app).colors().length > 1 || look(app).at(0, 0)[0] === 255;
    await until(isDrawn);
    const before = look(app);
    const counts = [];
    for (let round = 0; round < 2; round++) {
      // Another image takes the freed room, and must not show in its place.
      await order(({ assets }) => (assets.release('it'), assets.load('other')));
      await app.step(2);
      expect(look(app).colors()).toEqual(['0,0,0']);
      await order(({ assets }) => (assets.release('other'), assets.load('it')));
      await order(({ assets }) => assets.release('it'));
      await order(({ assets }) => assets.load('it'));
      await until(() => app.view === 'ready' && isDrawn());
      expectSamePixels(look(app), before);
      counts.push(gpuObjects());
    }
    // Geometry is kept for some frames, in case it is used again.
    await until(() => gpuObjects() <= counts[0]);
  },
);

test('a released sound stops looping and is freed, and loops again once it is back', async () => {
  const reconcile = spy(AudioOutput.prototype, 'reconcile');
  const setup = (world) => world.spawn(LoopingSound({ sound: 'it' }));
  const { app, order, until } = await direct({ assets: { it: sound(fileUrl(wav(0.1))) }, setup });
  const state = () => [reconcile.mock.lastCall[0].length, reconcile.mock.contexts[0].buffers.size];
  await order((world) => (world.playSound('it'), world.assets.release('it'), world.playSound('it')));
  expect(state()).toEqual([0, 0]);
  await order(({ assets }) => assets.load('it'));
  await until(() => app.view === 'ready');
  expect(state()).toEqual([1, 1]);
});

test('the worker ends the request of an asset that is released, and reports nothing', async () => {
  const fetched = spy(window, 'fetch').mockImplementation(
    (_, { signal }) => new Promise((_, reject) => (signal.onabort = () => reject(signal.reason))),
  );
  const onError = vi.fn();
  const { app, order } = await direct({ assets: { it: image('/late.png', { lazy: true }) } }, { onError });
  await order(({ assets }) => assets.load('it'));
  const [, { signal }] = fetched.mock.lastCall;
  expect(signal.aborted).toBe(false);
  await order(({ assets }) => assets.release('it'));
  await app.step();
  expect([signal.aborted, app.view, onError.mock.calls]).toEqual([true, 'unloaded', []]);
});
