import {
  Camera,
  Rectangle,
  Sprite,
  Transform,
  Visibility,
  childOf,
  image,
  pageImage,
  pixels,
} from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { draw, expectColor, launch, look, painted, solid } from '../support/stage';

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const quarters = (options) =>
  painted(2, 2, (x, y) => [RED, GREEN, BLUE, WHITE][x + 2 * y], { filter: 'nearest', ...options });
const corners = ({ at }) => [at(-5, 5), at(5, 5), at(-5, -5), at(5, -5)];

function sprite(values, asset = quarters(), background = 'black', transform = {}) {
  const setup = (world) => {
    world.spawn(Camera({ clearColor: background }));
    world.spawn(Transform(transform), Sprite({ image: asset, ...values }));
  };
  return draw(setup, { assets: { asset } });
}

describe('a sprite', () => {
  it.each([
    ['upright', {}, {}, [RED, GREEN, BLUE, WHITE]],
    ['flipped in x', { flipX: true }, {}, [GREEN, RED, WHITE, BLUE]],
    ['flipped in y', { flipY: true }, {}, [BLUE, WHITE, RED, GREEN]],
    ['mirrored by its scale', {}, { scaleX: -1 }, [GREEN, RED, WHITE, BLUE]],
    ['turned anticlockwise', {}, { angle: Math.PI / 2 }, [GREEN, WHITE, RED, BLUE]],
  ])('is drawn %s', async (_, values, transform, expected) => {
    expect(corners(await sprite({ width: 20, ...values }, quarters(), 'black', transform))).toEqual(expected);
  });

  it("is its image's size by default, texel for pixel, mipmaps or not", async () => {
    const texel = (x, y) => [(x * 53) % 256, (y * 91) % 256, ((x + y) % 2) * 255];
    const { at } = await sprite({ anchorX: 0, anchorY: 1 }, painted(37, 21, texel));
    for (let y = 0; y < 21; y++) for (let x = 0; x < 37; x++) expectColor(at(x, -1 - y), texel(x, y));
    expect([at(37, -1), at(0, -22), at(-1, -1), at(0, 0)]).toEqual([BLACK, BLACK, BLACK, BLACK]);
  });

  it('shows a region from the top left', async () => {
    const picture = await sprite({ width: 20, regionX: 1, regionWidth: 1, regionHeight: 1 });
    expect(corners(picture)).toEqual([GREEN, GREEN, GREEN, GREEN]);
  });

  it.each([
    ['clamp', [RED, RED, RED, GREEN, GREEN, GREEN]],
    ['repeat', [RED, GREEN, RED, GREEN, RED, GREEN]],
    ['mirror', [GREEN, RED, RED, GREEN, GREEN, RED]],
  ])('wraps by %s beyond its image', async (wrap, expected) => {
    const { at } = await sprite(
      { width: 60, regionX: -2, regionWidth: 6, regionHeight: 1 },
      quarters({ wrap }),
    );
    expect([-25, -15, -5, 5, 15, 25].map((x) => at(x, 0))).toEqual(expected);
  });

  it('blends texels when linear', async () => {
    const { at } = await sprite(
      { width: 80 },
      painted(2, 1, (x) => (x ? WHITE : BLACK)),
    );
    for (const x of [-15, 0, 10]) expectColor(at(x, 0), new Array(3).fill(((x + 20.5) / 40) * 255), 2);
  });

  it('averages fine detail with mipmaps, and aliases without', async () => {
    const checks = (options) => painted(128, 128, (x, y) => ((x + y) % 2 ? WHITE : BLACK), options);
    const reds = async (options) => {
      const { at } = await sprite({ width: 22 }, checks(options));
      return Array.from({ length: 20 }, (_, i) => Math.abs(at(i - 10, i - 10)[0] - 127.5));
    };
    expect(Math.max(...(await reds()))).toBeLessThan(2);
    expect(Math.max(...(await reds({ mipmaps: false })))).toBeGreaterThan(50);
  });

  it('is tinted, and flashes only where it is opaque', async () => {
    expectColor((await sprite({ tint: '#ff8040' }, solid([200, 200, 200]))).at(0, 0), [200, 100, 50]);
    const half = solid([0, 0, 200, 128]);
    expectColor((await sprite({ flash: 0.5, flashColor: 'red' }, half)).at(0, 0), [64, 0, 50]);
    expectColor((await sprite({ flash: 1 }, solid([0, 0, 0, 0]))).at(0, 0), BLACK);
  });

  it.each([
    ['normal', (source, behind) => source * 0.6 + behind * 0.4],
    ['additive', (source, behind) => Math.min(255, source * 0.6 + behind)],
    ['multiply', (source, behind) => behind * (0.4 + (0.6 * source) / 255)],
  ])('blends as %s', async (blend, formula) => {
    const { at } = await sprite({ blend }, solid([200, 100, 50, 153]), 'rgb(40 120 240)');
    expectColor(at(0, 0), [formula(200, 40), formula(100, 120), formula(50, 240)]);
  });
});

it('unlit #808080 reads back as 128, from an image, a shape and the clear colour', async () => {
  const setup = (world) => {
    world.spawn(Camera({ clearColor: '#808080' }));
    world.spawn(Sprite({ image: 'grey', width: 10 }));
    world.spawn(Transform({ x: 20 }), Rectangle({ width: 10, color: '#808080' }));
  };
  expect((await draw(setup, { assets: { grey: solid([128, 128, 128]) } })).colors()).toEqual(['128,128,128']);
});

it('children inherit opacity and visibility', async () => {
  const { at } = await draw((world) => {
    const faded = world.spawn(Visibility({ opacity: 0.5 }));
    const group = world.spawn(childOf(faded), Transform({ x: 20 }), Visibility({ opacity: 0.5 }));
    world.spawn(childOf(group), Rectangle({ width: 10 }));
    const hidden = world.spawn(Transform({ x: -20 }), Visibility({ visible: false }));
    world.spawn(childOf(hidden), Rectangle({ width: 10 }), Visibility({ visible: true }));
  });
  expectColor(at(20, 0), [64, 64, 64]);
  expect(at(-20, 0)).toEqual(BLACK);
});

describe('tiles cut from an atlas show no neighbours and no cracks', () => {
  const views = [0.5, 0.62, 0.75, 1, 1.13, 2, 3.3].flatMap((zoom) =>
    [0, 0.25, 0.5, 0.37, -0.81].map((offset) => ({ zoom, x: offset, y: offset * 0.7 })),
  );

  it.each([
    ['linear', 16, 48, 101, 67],
    ['linear', 13, 45, 64, 64],
    ['nearest', 13, 45, 101, 67],
  ])('%s, at %i of %i texels, on %i×%i', async (filter, corner, size, width, height) => {
    const inTile = (at) => at >= corner && at < corner + 16;
    const atlas = painted(size, size, (x, y) => (inTile(x) && inTile(y) ? GREEN : [255, 0, 255]), { filter });
    const region = { regionX: corner, regionY: corner, regionWidth: 16, regionHeight: 16 };
    const game = {
      assets: { atlas },
      setup(world) {
        world.spawn(Camera({ clearColor: 'red' }));
        for (let x = -8; x <= 8; x++) {
          for (let y = -6; y <= 6; y++)
            world.spawn(Transform({ x: x * 16, y: y * 16 }), Sprite({ image: atlas, ...region }));
        }
      },
      systems: [
        (world) => {
          const { zoom, ...place } = views[world.tick - 1];
          world.add(world.single(Camera), Camera({ zoom }), Transform(place));
        },
      ],
    };
    const app = await launch(game, { width, height });
    for (const view of views) {
      await app.step();
      expect(look(app).colors(), JSON.stringify(view)).toEqual(['0,255,0']);
    }
  });
});

describe('a soft white disc over white leaves no dark fringe', () => {
  const size = { width: 16, height: 16 };
  const data = new Uint8ClampedArray(16 * 16 * 4);
  for (let i = 0; i < 256; i++) {
    const alpha = Math.max(0, 1 - Math.hypot((i % 16) - 7.5, (i >> 4) - 7.5) / 7) * 255;
    // Where nothing shows, exporters leave black.
    if (alpha >= 1) data.set([255, 255, 255, alpha], i * 4);
  }
  const imageData = new ImageData(data, 16, 16);
  const canvas = Object.assign(document.createElement('canvas'), size);
  canvas.getContext('2d').putImageData(imageData, 0, 0);
  const png = canvas.toDataURL();

  it.each([
    ['a file', () => [image(png)]],
    ["a file's bytes", async () => [image(await (await fetch(png)).bytes())]],
    ['raw bytes', () => [pixels({ ...size, data })]],
    ['an element', () => [pageImage(size), Object.assign(new Image(), { src: png })]],
    ['a canvas', () => [pageImage(size), canvas]],
    [
      'a premultiplied bitmap',
      async () => [pageImage(size), await createImageBitmap(imageData, { premultiplyAlpha: 'premultiply' })],
    ],
    [
      'a straight bitmap',
      async () => [pageImage(size), await createImageBitmap(canvas, { premultiplyAlpha: 'none' })],
    ],
  ])('from %s', async (_, make) => {
    const [disc, source] = await make();
    const setup = (world) => {
      world.spawn(Transform({ x: -50 }), Rectangle({ height: 200 }));
      for (const [x, y, width] of [
        [-25, 20, 45],
        [-25, -25, 7],
        [24, 0, 16],
      ]) {
        world.spawn(Transform({ x, y }), Sprite({ image: disc, width }));
      }
    };
    const picture = await draw(setup, { assets: { disc }, images: { disc: source } });
    let darkest = 255;
    picture.each((rgb, x) => x < 0 && (darkest = Math.min(darkest, ...rgb)));
    expect(darkest).toBeGreaterThanOrEqual(254);
    // Over black the disc shows its alpha, which rules out one that was never premultiplied.
    expectColor(picture.at(27, -1), new Array(3).fill(data[(8 * 16 + 11) * 4 + 3]));
  });
});

it('raw data keeps its channels, whatever its alpha', async () => {
  const data = painted(2, 1, (x) => [200, 100, 50, x * 128], { content: 'data', filter: 'nearest' });
  const setup = (world) => world.spawn(Sprite({ image: data, width: 40 }));
  const { at } = await draw(setup, { assets: { data } });
  // Over black, a sprite shows its texels' first three channels as they are.
  for (const x of [-10, 10]) expectColor(at(x, 0), [200, 100, 50], 0);
});
