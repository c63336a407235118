import { Sprite, image, pageImage, sound } from 'tandem-engine';
import { expect, test, vi } from 'vitest';
import { decodeImage } from '../../../src/app/canvas/decode-image';
import { launch, look, painted } from '../../support/stage';
import { failure, fileUrl, spy } from './support';
import { wav } from './wav';

async function redPng() {
  const context = new OffscreenCanvas(8, 8).getContext('2d');
  context.fillStyle = 'red';
  context.fillRect(0, 0, 8, 8);
  return context.canvas.convertToBlob();
}

test('progress counts every asset, never falls, and is complete before the game starts', async () => {
  const assets = {
    a: image(fileUrl(await redPng())),
    b: sound(fileUrl(wav(1))),
    c: image('/no', { lazy: true }),
  };
  const reports = [];
  await launch({ assets }, { onProgress: (progress) => reports.push(progress) });
  expect(reports[0]).toEqual({ loaded: 0, total: 2, fraction: 0 });
  expect(reports.at(-1)).toEqual({ loaded: 2, total: 2, fraction: 1 });
  const fractions = reports.map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
});

const page = '<!doctype html><title>App</title>';
test.each([
  ['a missing image', () => image('/no-such.png'), /image "it" from \/no-such.png.*404/],
  ['a missing sound', () => sound('/no-such.wav'), /sound "it" from \/no-such.wav.*404/],
  ['a damaged image', () => image(fileUrl('PNG?')), /damaged.*Export it again as PNG/],
  ['a damaged sound', () => sound(fileUrl('RIFF?')), /damaged.*Export it again as MP3/],
  ["a dev server's page for an image", () => image(fileUrl(page, 'text/html')), /answered with an HTML page/],
  ["a dev server's page for a sound", () => sound(fileUrl(page, 'text/html')), /answered with an HTML page/],
  ['an image that is too large', () => painted(40_000, 1, () => [0]), /40000×1.*at most \d+×\d+/],
  ['an image that the page did not give', () => pageImage({ width: 1, height: 1 }), /images: { it: canvas }/],
])('%s rejects start with the cause', async (_, declare, cause) => {
  const { code, message } = await failure({ assets: { it: declare() } });
  expect(code).toBe('asset');
  expect(message).toMatch(cause);
});

const stepUntil = (app, status) => expect.poll(async () => (await app.step(), app.view)).toBe(status);

test('a lazy image is drawn once loaded, is freed when released, and returns with a snapshot', async () => {
  let order = 'load';
  const app = await launch({
    assets: { late: image(fileUrl(await redPng()), { lazy: true }) },
    setup: (world) => world.spawn(Sprite({ image: 'late' })),
    systems: [(world) => world.assets[order]('late')],
    view: (world) => world.assets.status('late'),
  });
  expect([app.view, look(app).at(0, 0)]).toEqual(['unloaded', [0, 0, 0]]);
  await stepUntil(app, 'ready');
  expect(look(app).at(0, 0)).toEqual([255, 0, 0]);
  const snapshot = await app.snapshot();

  const closed = spy(ImageBitmap.prototype, 'close');
  order = 'release';
  await app.step();
  expect([closed.mock.calls.length, look(app).at(0, 0)]).toEqual([1, [0, 0, 0]]);
  await app.restore(snapshot);
  expect(look(app).at(0, 0)).toEqual([255, 0, 0]);
});

test('a lazy asset that fails is reported once, and can be asked for again in the same tick', async () => {
  const url = fileUrl(await redPng());
  spy(window, 'fetch').mockResolvedValueOnce(new Response('', { status: 503 }));
  const onError = vi.fn();
  const app = await launch(
    {
      assets: { late: image(url, { lazy: true }) },
      systems: [(world) => world.assets.load('late')],
      view: (world) => world.assets.status('late'),
    },
    { onError },
  );
  await stepUntil(app, 'ready');
  expect(onError.mock.calls).toEqual([
    [expect.objectContaining({ message: expect.stringContaining('503') })],
  ]);
});

test("a file's colour key becomes transparent, and a colour next to it does not", async () => {
  const pen = new OffscreenCanvas(2, 1).getContext('2d');
  pen.putImageData(new ImageData(new Uint8ClampedArray([255, 0, 255, 255, 254, 0, 255, 255]), 2), 0, 0);
  const bytes = new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer());
  const bitmap = await decodeImage(
    { source: { type: 'file', bytes }, content: 'color', transparent: 0xff00ff },
    {},
  );
  pen.clearRect(0, 0, 2, 1);
  pen.drawImage(bitmap, 0, 0);
  expect([...pen.getImageData(0, 0, 2, 1).data]).toEqual([0, 0, 0, 0, 254, 0, 255, 255]);
});
