import {
  Camera,
  Circle,
  Rectangle,
  Sprite,
  Text,
  Transform,
  Visibility,
  defaultFont,
  font,
  glyphAtlas,
  measureText,
} from 'tandem-engine';
import { Orientation, euler } from 'tandem-engine/3d';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { server } from 'vitest/browser';
import {
  cycleContext,
  draw,
  expectColor,
  expectSamePixels,
  launch,
  look,
  nextFrame,
  solid,
} from '../support/stage';
import { draw3d } from '../support/stage-3d';
import { URLS, colorFont, inkBounds } from '../support/text-pixels';

/** Inter's capitals are 1490 of 2048 units high. */
const CAP_HEIGHT = 1490 / 2048;
const expectNear = (actual, expected) =>
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(1);
const is = (color) => (rgb) => rgb.every((channel, i) => Math.abs(channel - color[i]) < 100);
const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

describe('text', () => {
  it('needs no set-up, lies centred on its entity, and comes back after a lost context', async () => {
    const picture = await draw((world) => world.spawn(Transform({ x: 10 }), Text({ text: 'H', size: 80 })));
    const { left, right, bottom, top } = inkBounds(picture);
    expectNear(top - bottom, 80 * CAP_HEIGHT);
    expectNear((left + right) / 2, 10);
    expectNear(top + bottom, 0);
    await cycleContext(picture.app);
    expectSamePixels(look(picture.app), picture);
  });

  it('wraps and aligns from its first frame', async () => {
    const fields = {
      text: 'HHH H',
      font: 'pixel',
      size: 16,
      maxWidth: 60,
      align: 'right',
      anchorX: 1,
      anchorY: 0,
    };
    const picture = await draw((world) => world.spawn(Text(fields)), { assets: { pixel: font(URLS.pixel) } });
    // Of its 8×8 pixels, this font's H leaves the last column and the lowest row empty.
    expect(inkBounds(picture, ([red], x, y) => red && y > 16)).toMatchObject({
      left: -48,
      right: -2,
      bottom: 18,
      top: 32,
    });
    expect(inkBounds(picture, ([red], x, y) => red && y < 16)).toMatchObject({
      left: -16,
      right: -2,
      bottom: 2,
      top: 16,
    });
  });

  it('has full cover where contours overlap, and an empty counter in O', async () => {
    const fields = { font: 'variable', size: 150, color: '#ffffff80' };
    const picture = await draw(
      (world) => {
        world.spawn(Transform({ x: -60 }), Text({ ...fields, text: '+' }));
        world.spawn(Transform({ x: 55 }), Text({ ...fields, text: 'O' }));
      },
      { assets: { variable: font(URLS.variable, { weight: 900 }) }, width: 240, height: 140 },
    );
    const plus = inkBounds(picture, ([red], x) => red > 64 && x < -5);
    for (let x = plus.left + 2; x < plus.right - 2; x++)
      expectColor(picture.at(x, (plus.top + plus.bottom) / 2), [128, 128, 128]);
    for (let y = plus.bottom + 2; y < plus.top - 2; y++) expectColor(picture.at(-60, y), [128, 128, 128]);
    expect(picture.at(55, 0)).toEqual([0, 0, 0]);
    expectColor(picture.at(55, 45), [128, 128, 128]);
  });

  it('keeps its ink from 6 px to 100 px', async () => {
    const sizes = [100, 6, 10, 16];
    const places = [-100, 40, 100, 160];
    const picture = await draw(
      (world) =>
        sizes.forEach((size, i) =>
          world.spawn(Transform({ x: places[i] + 0.3 }), Text({ text: 'ago', size })),
        ),
      { width: 400, height: 140 },
    );
    const inks = sizes.map(() => 0);
    picture.each(([red], x) => (inks[x < 10 ? 0 : Math.floor((x - 10) / 60) + 1] += red));
    sizes.forEach((size, i) =>
      expect(Math.abs(inks[i] / size ** 2 / (inks[0] / 100 ** 2) - 1), `${size} px`).toBeLessThan(0.05),
    );
  });

  it('asks for finer fields only while it is large on screen, and for none out of view', async () => {
    let ordinary, fine;
    const app = await launch({
      assets: { defaultFont },
      setup(world) {
        const { face } = world.assets.get(defaultFont);
        [ordinary, fine] = [face, face.fine].map((drawer) => vi.spyOn(drawer, 'draw'));
        world.spawn(Camera({ zoom: 5 }));
        world.spawn(Text({ text: 'H', size: 20 }));
        world.spawn(Transform({ x: 500 }), Text({ text: 'far', size: 20 }));
      },
      systems: [(world) => world.set(world.single(Camera), Camera, { zoom: 10 })],
    });
    const counts = () => [ordinary, fine].map(({ mock }) => mock.calls.length);
    expect(counts()).toEqual([1, 0]);
    await app.step(1);
    expect(counts()).toEqual([1, 1]);
  });

  it('has edges one pixel soft in both directions when it leans away in perspective', async () => {
    const picture = await draw3d(
      (world) => {
        world.spawn(Transform({ z: 150 }), Camera({ projection: 'perspective' }));
        world.spawn(Orientation(euler({ pitch: -1.35 })), Text({ text: 'H', size: 160 }));
      },
      { width: 300, height: 200 },
    );
    const { left, right, bottom, top } = inkBounds(picture);
    const isSoft = ([red]) => red > 12 && red < 243;
    expect(right - left).toBeGreaterThan(3 * (top - bottom));
    // Across, there are the two stems' four edges; upwards in the middle, the bar's two.
    expect(inkBounds(picture, (rgb, x, y) => y === bottom + 5.5 && isSoft(rgb)).count).toBeLessThanOrEqual(8);
    expect(inkBounds(picture, (rgb, x) => x === 0.5 && isSoft(rgb)).count).toBeLessThanOrEqual(3);
  });

  it('shares one draw with sprites and shapes, in their order', async () => {
    const picture = await draw(
      (world) => {
        world.spawn(Sprite({ image: 'red', width: 90 }));
        world.spawn(Circle({ radius: 30, color: 'lime' }));
        world.spawn(Text({ text: 'H', size: 80, color: 'blue' }));
        world.spawn(Sprite({ image: 'red', width: 4 }));
      },
      { assets: { red: solid(RED) } },
    );
    expect([picture.at(0, 0), picture.at(8, 0), picture.at(0, 20), picture.at(40, 40)]).toEqual([
      RED,
      BLUE,
      GREEN,
      RED,
    ]);
    expect(picture.app.stats.drawCalls).toBe(1);
  });

  it('is laid out again only when its words or their places change', async () => {
    let shape;
    const app = await launch({
      assets: { defaultFont },
      setup(world) {
        shape = vi.spyOn(world.assets.get(defaultFont).face, 'shape');
        world.spawn(Text({ spans: [{ text: 'H', color: 'red' }] }));
      },
      systems: [
        (world) => {
          const label = world.single(Text);
          const first = world.get(label, Transform).x === 0;
          world.set(label, Transform, { x: 1 });
          world.set(label, Text, {
            anchorX: 0.4,
            outline: 1,
            spans: [{ text: first ? 'H' : 'HH', color: 'blue' }],
          });
        },
      ],
    });
    await app.step(1);
    expect([shape.mock.calls.length, inkBounds(look(app), is(BLUE)).count > 0]).toEqual([1, true]);
    for (let i = 0; i < 3; i++) await app.step(1);
    expect(shape.mock.calls.length).toBe(2);
  });

  // Mesa, on which the other browsers draw, rounds its filtering differently at each place in a texture.
  it.runIf(server.browser === 'chromium')(
    'is the same after the atlas has evicted and moved its glyphs',
    async () => {
      let page = 0;
      const words = (world) =>
        String.fromCodePoint(
          ...world.assets.get('chinese').codePoints.slice(2000 + page * 30, 2030 + page * 30),
        );
      const app = await launch({
        assets: { chinese: font(URLS.chinese) },
        plugins: [glyphAtlas({ pages: 1 })],
        setup: (world) => world.spawn(Text({ text: words(world), font: 'chinese', size: 14, maxWidth: 90 })),
        systems: [(world) => world.set(world.single(Text), Text, { text: words(world) })],
      });
      const before = look(app);
      const deleted = vi.spyOn(app.canvas.getContext('webgl2'), 'deleteTexture');
      const evictions = () => deleted.mock.calls.filter(([texture]) => texture).length;
      for (; !evictions(); page++) {
        await app.step(1);
        await nextFrame();
      }
      page = 0;
      await app.step(1);
      await expect
        .poll(() => look(app).data.every((byte, i) => Math.abs(byte - before.data[i]) <= 2))
        .toBe(true);
    },
  );

  it('stops the game with the cause when a fallback is not among the assets', async () => {
    const assets = { pixel: font(URLS.pixel, { fallbacks: [defaultFont] }) };
    const started = draw((world) => world.spawn(Text({ text: 'a', font: 'pixel' })), {
      assets,
      onError() {},
    });
    await expect(started).rejects.toThrow("not among the game's assets");
  });
});

describe('styles', () => {
  it('put an outline of the given width around letters, and never over a neighbour', async () => {
    const fields = { text: 'HH', size: 80, color: 'blue', letterSpacing: -12, outlineColor: 'red' };
    const picture = await draw(
      (world) => {
        world.spawn(Transform({ y: 50 }), Text({ ...fields, outline: 6 }));
        world.spawn(Transform({ y: -50 }), Text(fields));
      },
      { width: 140, height: 200 },
    );
    const { bottom, top } = inkBounds(picture);
    expectNear(top - bottom, 80 * CAP_HEIGHT + 12);
    const blues = [1, -1].map(
      (side) => inkBounds(picture, (rgb, x, y) => y * side > 0 && rgb[2] > 127).count,
    );
    expect(blues[0]).toBe(blues[1]);
  });

  it('show the background, and not the outline, through faded or hollow letters', async () => {
    const fields = { text: 'H', size: 80, outline: 5, outlineColor: 'red' };
    const picture = await draw(
      (world) => {
        world.spawn(Transform({ x: -40 }), Text({ ...fields, color: 'transparent' }));
        world.spawn(Transform({ x: 40 }), Visibility({ opacity: 0.5 }), Text({ ...fields, color: 'blue' }));
      },
      { width: 160 },
    );
    expect([picture.at(-40, 0), picture.at(-40, 6)]).toEqual([[0, 0, 0], RED]);
    expectColor(picture.at(40, 0), [0, 0, 128]);
    expectColor(picture.at(40, 6), [128, 0, 0]);
  });

  it('cast a shadow where it is told, as soft as it is told', async () => {
    const fields = { text: 'H', size: 80, color: 'blue', shadowColor: 'red', shadowY: -70 };
    const picture = await draw(
      (world) => {
        world.spawn(Transform({ x: -50, y: 40 }), Text({ ...fields, shadowX: 7 }));
        world.spawn(Transform({ x: 50, y: 40 }), Text({ ...fields, shadowBlur: 4 }));
      },
      { width: 200, height: 160 },
    );
    const [letter, shadow] = [BLUE, RED].map((color) =>
      inkBounds(picture, (rgb, x) => x < 0 && rgb[color.indexOf(255)] > 127),
    );
    expectNear(shadow.left, letter.left + 7);
    expectNear(shadow.top, letter.top - 70);
    expectNear(inkBounds(picture, ([red], x) => x > 0 && red > 0).top, shadow.top + 4);
    expectNear(inkBounds(picture, ([red], x) => x > 0 && red > 127).top, shadow.top);
  });

  it('give each span its own colour, font and size, on one baseline', async () => {
    const spans = [
      { text: 'H', color: 'lime', size: 80 },
      { text: 'H', color: 'blue', font: 'pixel' },
    ];
    const picture = await draw((world) => world.spawn(Text({ text: 'H', size: 40, color: 'red', spans })), {
      assets: { pixel: font(URLS.pixel) },
      width: 160,
    });
    const [red, green, blue] = [0, 1, 2].map((channel) => inkBounds(picture, (rgb) => rgb[channel] > 127));
    expect([red.right < green.left, green.right < blue.left]).toEqual([true, true]);
    expectNear(red.bottom, green.bottom);
    expectNear(red.top - red.bottom, 40 * CAP_HEIGHT);
    expectNear(green.top - green.bottom, 80 * CAP_HEIGHT);
    expectNear(blue.right - blue.left, 35);
  });
});

describe('what outlines do not serve', () => {
  it('a pixel font has only its own colours under a pixel-perfect camera, wherever it lies', async () => {
    const fields = {
      text: 'Wiggly 09\n@x',
      font: 'pixel',
      size: 8,
      align: 'center',
      outline: 1,
      outlineColor: 'red',
    };
    const picture = await draw(
      (world) => {
        world.spawn(Transform({ x: 0.21 }), Camera({ width: 100, height: 60, fit: 'pixel' }));
        world.spawn(Transform({ x: 0.37, y: 14.13 }), Text(fields));
        world.spawn(Transform({ x: -1.5, y: -14.5 }), Text(fields));
      },
      { assets: { pixel: font(URLS.pixel) }, width: 331, height: 190 },
    );
    expect(picture.colors()).toEqual(['0,0,0', '255,0,0', '255,255,255']);
    const whites = [1, -1].map((side) => inkBounds(picture, (rgb, x, y) => y * side > 0 && rgb[1]).count);
    expect([whites[0] % 9, whites[0]]).toEqual([0, whites[1]]);
  });

  it('a character that no font has is a hollow box', async () => {
    const picture = await draw((world) => world.spawn(Text({ text: '世', size: 100 })));
    const { left, right, bottom, top } = inkBounds(picture);
    expect([right - left, top - bottom, picture.at(0, 0)]).toEqual([44, 70, [0, 0, 0]]);
  });

  it("an emoji has the system font's colours whatever the text's, within its fixed advance", async () => {
    // Stands in for the system's font, which a test machine may not have.
    const face = await new FontFace('Apple Color Emoji', colorFont(0x1f7e9, [0, 200, 0])).load();
    document.fonts.add(face);
    onTestFinished(() => document.fonts.delete(face));
    const fields = { text: '🟩', size: 60, color: 'red' };
    const setup = (world) => {
      expect(measureText(world, fields).width).toBe(75);
      world.spawn(Rectangle({ width: 100, height: 100, color: 'blue' }), Text(fields));
    };
    const picture = await draw(setup, { assets: { defaultFont } });
    expectColor(picture.at(0, 0), [0, 200, 0]);
    const { left, right } = inkBounds(picture, (rgb) => !is(BLUE)(rgb));
    expect([left, right]).toEqual([-30, 30]);
  });
});

it('draws a letter without its accent, and plays on, if HarfBuzz cannot be fetched', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const offline = {
    ...defaultFont,
    async load() {
      const loaded = await defaultFont.load();
      return {
        ...loaded,
        face: { ...loaded.face, loadFullShaper: () => Promise.reject(new Error('offline')) },
      };
    },
  };
  const inkOf = async (text, font) =>
    inkBounds(
      await draw((world) => world.spawn(Text({ text, font, size: 60 })), {
        assets: { offline, defaultFont },
      }),
    );
  const bare = await inkOf('q', 'offline');
  expect(await inkOf('q\u0301', 'offline')).toEqual(bare);
  expect((await inkOf('q\u0301', 'defaultFont')).top).toBeGreaterThan(bare.top + 5);
  expect(warn.mock.calls).toEqual([['Combining accents are left out: offline']]);
});
