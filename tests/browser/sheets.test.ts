import { Camera, Rectangle, Sprite, Transform, childOf } from 'tandem-engine';
import {
  NineSlice,
  Parallax,
  SheetSprite,
  TilingSprite,
  gridSheet,
  sheet,
  sheets,
} from 'tandem-engine/sheets';
import { expect, it } from 'vitest';
import { draw, expectSamePixels, painted } from '../support/stage';
import { utf8 } from '../support/tiled-maps';

const crisp = { filter: 'nearest' };
const coded = (x, y) => [x * 16, y * 16, 99];
const BLACK = [0, 0, 0];
const show = (assets, setup) => draw(setup, { assets, plugins: [sheets()], width: 96, height: 64 });

/** A 12×10 picture, of which 7×4 texels from 1, 2 are not empty. */
const original = painted(
  12,
  10,
  (x, y) => (x >= 1 && x < 8 && y >= 2 && y < 6 ? coded(x, y) : [0, 0, 0, 0]),
  crisp,
);
const page = painted(
  20,
  12,
  (x, y) => {
    if (x >= 2 && x < 9 && y >= 3 && y < 7) return coded(x - 1, y - 1);
    // Turned clockwise, the picture's top row is the right column.
    return x >= 12 && x < 16 && y >= 1 && y < 8 ? coded(y, 17 - x) : [255, 0, 255];
  },
  crisp,
);
const trim = { trimmed: true, spriteSourceSize: { x: 1, y: 2, w: 7, h: 4 }, sourceSize: { w: 12, h: 10 } };
const frames = {
  trimmed: { frame: { x: 2, y: 3, w: 7, h: 4 }, ...trim },
  rotated: { frame: { x: 12, y: 1, w: 7, h: 4 }, rotated: true, ...trim },
  pivoted: { frame: { x: 2, y: 3, w: 7, h: 4 }, ...trim, pivot: { x: 0.25, y: 1 } },
};
const assets = {
  original,
  packed: sheet(utf8({ frames, meta: { image: 'a.png' } }), { files: { 'a.png': page } }),
};

it('draws a trimmed or rotated frame as the original, however it is flipped, scaled and turned', async () => {
  const everyWay = (look) => (world) => {
    [{}, { scaleX: 2 }, { scaleY: -2, angle: Math.PI / 2 }].forEach((pose, row) => {
      for (let i = 0; i < 4; i++) {
        world.spawn(
          Transform({ x: i * 24 - 36, y: row * 20 - 20, ...pose }),
          look({ flipX: !!(i & 1), flipY: !!(i & 2) }),
        );
      }
    });
  };
  const expected = await show(
    assets,
    everyWay((flips) => Sprite({ image: 'original', ...flips })),
  );
  expect(expected.colors()).toHaveLength(29);
  for (const frame of ['trimmed', 'rotated']) {
    expectSamePixels(
      await show(
        assets,
        everyWay((flips) => SheetSprite({ sheet: 'packed', frame, ...flips })),
      ),
      expected,
    );
  }
});

it('stands a frame on its pivot, and mirrors it about that', async () => {
  const { at } = await show(assets, (world) => {
    world.spawn(SheetSprite({ sheet: 'packed', frame: 'pivoted' }));
    world.spawn(Transform({ y: -20 }), SheetSprite({ sheet: 'packed', frame: 'pivoted', flipX: true }));
  });
  expect([at(-2, 7), at(-3, 7), at(1, -13), at(2, -13)]).toEqual([coded(1, 2), BLACK, coded(1, 2), BLACK]);
});

it('cuts a grid with a margin and spacing, and plays its clip', async () => {
  const clips = { run: { frames: [3], fps: 10 } };
  const grid = gridSheet(painted(12, 12, coded, crisp), {
    width: 4,
    height: 4,
    margin: 1,
    spacing: 2,
    clips,
  });
  const { at } = await show({ grid }, (world) => world.spawn(SheetSprite({ sheet: grid, clip: 'run' })));
  expect([at(-2, 1), at(1, -2), at(2, 0)]).toEqual([coded(7, 7), coded(10, 10), BLACK]);
});

it.each(['stretch', 'repeat'])("keeps a nine-slice's corners, and fills the rest by %s", async (fill) => {
  const panel = NineSlice({ image: 'image', width: 26, height: 20, border: 2, left: 4, fill });
  const { each } = await show({ image: painted(10, 8, coded, crisp) }, (world) => world.spawn(panel));
  const texel = (at, length, start, size) => {
    if (at < start || at > length - 2) return Math.floor(at < start ? at : size - (length - at));
    return (
      start + Math.floor(fill === 'repeat' ? (at - start) % 4 : ((at - start) * 4) / (length - start - 2))
    );
  };
  each((rgb, x, y) => {
    const isInside = Math.abs(x) < 13 && Math.abs(y) < 10;
    expect(rgb.join()).toBe(
      (isInside ? coded(texel(x + 13, 26, 4, 10), texel(10 - y, 20, 2, 8)) : BLACK).join(),
    );
  });
});

it.each([
  ['meet', 4, 'stretch'],
  ['meet', 4, 'repeat'],
  ['overlap', 6, 'stretch'],
])('fills a nine-slice whose borders %s at %i from their seam, with %s', async (_, border, fill) => {
  const panel = NineSlice({ image: 'image', width: 26, height: 20, border, fill });
  const { each } = await show({ image: painted(8, 8, coded, crisp) }, (world) => world.spawn(panel));
  const texel = (at, length) => Math.floor(at < border ? at : at > length - border ? 8 - (length - at) : 3);
  each((rgb, x, y) => {
    const isInside = Math.abs(x) < 13 && Math.abs(y) < 10;
    expect(rgb.join()).toBe((isInside ? coded(texel(x + 13, 26), texel(10 - y, 20)) : BLACK).join());
  });
});

it('slices and tiles a trimmed, rotated frame as the original', async () => {
  const both = (source) => (world) => {
    world.spawn(
      Transform({ x: -24 }),
      NineSlice({ ...source, width: 24, height: 22, border: 3, fill: 'repeat' }),
    );
    world.spawn(
      Transform({ x: 24 }),
      TilingSprite({ ...source, width: 40, height: 50, offsetX: 3, offsetY: -27 }),
    );
  };
  const expected = await show(assets, both({ image: 'original' }));
  expect(expected.colors()).toHaveLength(29);
  expectSamePixels(await show(assets, both({ sheet: 'packed', frame: 'rotated' })), expected);
});

it('repeats a tiling sprite from its offset, cut at its edges or without end', async () => {
  const { each } = await show({ image: painted(6, 5, coded, crisp) }, (world) => {
    world.spawn(Camera, Transform({ x: 60_000 }));
    world.spawn(
      TilingSprite({ image: 'image', width: Infinity, height: 22, anchorX: 0, offsetX: 2, offsetY: 1 }),
    );
  });
  each((rgb, x, y) => {
    const expected = Math.abs(y) < 11 ? coded(Math.floor(x + 59_998) % 6, Math.floor(12 - y) % 5) : BLACK;
    expect(rgb.join()).toBe(expected.join());
  });
});

it('shifts an entity and its children by their parallax for each camera apart', async () => {
  const { at } = await show({}, (world) => {
    for (const [x, half] of [
      [0, 0],
      [20, 0.5],
    ]) {
      world.spawn(Transform({ x }), Camera({ area: { x: half, y: 0, width: 0.5, height: 1 } }));
    }
    const hill = world.spawn(Parallax({ x: 0.25 }));
    world.spawn(childOf(hill), Transform({ x: 4 }), Rectangle({ width: 2, height: 2 }));
  });
  const lit = Array.from({ length: 96 }, (_, i) => i - 48).filter((x) => at(x, 0)[0] > 128);
  expect(lit).toEqual([-21, -20, 22, 23]);
});
