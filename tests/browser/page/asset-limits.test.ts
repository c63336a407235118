import { Circle, Sprite, image, pageImage } from 'tandem-engine';
import { model } from 'tandem-engine/3d';
import { floatTarget, renderTarget } from 'tandem-engine/effects';
import { gridSheet, sheet } from 'tandem-engine/sheets';
import { tilemap } from 'tandem-engine/tiled';
import { expect, test, vi } from 'vitest';
import { imageHeaders } from '../../support/image-files';
import { launch, look } from '../../support/stage';
import { mapJson, utf8 } from '../../support/tiled-maps';
import { run } from '../effects/support';
import { fileUrl, spy } from './support';

async function png(width, height) {
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  pen.fillStyle = 'red';
  pen.fillRect(0, 0, width, height);
  return new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer());
}

/** The least that WebGL2 allows. */
function useSmallDevice() {
  const { prototype } = WebGL2RenderingContext;
  const { getParameter } = prototype;
  spy(prototype, 'getParameter').mockImplementation(function (name) {
    return [this.MAX_TEXTURE_SIZE, this.MAX_RENDERBUFFER_SIZE].includes(name)
      ? 2048
      : getParameter.call(this, name);
  });
}

test('whatever is too large for the device fails by name and size, and the game goes on', async () => {
  useSmallDevice();
  const [wide, lazy] = [await png(2049, 2), { lazy: true }];
  const files = { 'tiles.png': wide, 'a.mtl': utf8('newmtl a\nmap_Kd tiles.png') };
  const obj = utf8('mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3');
  const tooLarge = {
    picture: image(wide, lazy),
    grid: gridSheet(wide, { width: 1, height: 1, ...lazy }),
    atlas: sheet(utf8({ frames: [], meta: { image: 'tiles.png' } }), { files, ...lazy }),
    map: tilemap(utf8(mapJson([])), { files, ...lazy }),
    thing: model(obj, { files, ...lazy }),
    view: renderTarget({ width: 2049, height: 2, ...lazy }),
    field: floatTarget({ width: 2049, height: 2, ...lazy }),
  };
  const names = Object.keys(tooLarge);
  const onError = vi.fn();
  const { app } = await run(
    {
      assets: { ...tooLarge, widest: image(await png(2048, 2), { filter: 'nearest' }) },
      setup(world) {
        world.assets.load(...names);
        for (const image of ['widest', 'picture', 'view']) world.spawn(Sprite({ image }));
      },
      view: (world) => names.every((name) => world.assets.status(name) === 'failed'),
    },
    { onError },
  );
  await expect.poll(async () => (await app.step(), app.view), { interval: 1 }).toBe(true);
  const named = onError.mock.calls.map(
    ([{ message }]) => /"(\w+)".* is 2049×2, .*at most 2048×2048/.exec(message)?.[1],
  );
  expect(named.sort()).toEqual(names.toSorted());
  expect([app.error, look(app).at(0, 0), look(app).at(0, 3)]).toEqual([undefined, [255, 0, 0], [0, 0, 0]]);
});

test('a file that claims billions of pixels is refused, and the game goes on', async () => {
  // A bitmap's header has no checksum to get past.
  const bmp = new Uint8Array(200);
  bmp.set([66, 77]);
  const numbers = new DataView(bmp.buffer);
  [200, 0, 54, 40, 60_000, 60_000, 0x180001].forEach((value, i) => numbers.setUint32(2 + 4 * i, value, true));
  const onError = vi.fn();
  const app = await launch(
    {
      assets: { huge: image(fileUrl(bmp), { lazy: true }) },
      setup: (world) => (world.assets.load('huge'), world.spawn(Circle({ radius: 5, color: 'blue' }))),
      view: (world) => world.assets.status('huge'),
    },
    { onError },
  );
  await expect.poll(async () => (await app.step(), app.view), { interval: 1 }).toBe('failed');
  expect(onError.mock.calls[0][0].message).toMatch(/"huge".*too large/);
  expect(look(app).at(0, 0)).toEqual([0, 0, 255]);
});

test.each(imageHeaders(300, 2049))('a %s is refused before it is decoded', async (_, file) => {
  useSmallDevice();
  const decode = spy(window, 'createImageBitmap');
  const refusal = /is 300×2049, .*this device takes at most 2048×2048/;
  await expect(launch({ assets: { it: image(file) } })).rejects.toThrow(refusal);
  const assets = { it: pageImage({ width: 1, height: 1 }) };
  await expect(launch({ assets }, { images: { it: new Blob([file]) } })).rejects.toThrow(refusal);
  expect(decode).not.toHaveBeenCalled();
});

test("the page's image element is refused before it is decoded", async () => {
  useSmallDevice();
  const decode = spy(HTMLImageElement.prototype, 'decode');
  const it = Object.assign(new Image(), { src: fileUrl(await png(2049, 2), 'image/png') });
  const assets = { it: pageImage({ width: 1, height: 1 }) };
  await expect(launch({ assets }, { images: { it } })).rejects.toThrow('is 2049×2, which is too large');
  expect(decode).not.toHaveBeenCalled();
});
