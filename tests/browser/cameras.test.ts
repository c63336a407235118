import { Camera, Layer, Rectangle, Sprite, Transform, childOf } from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { draw, painted } from '../support/stage';

/** The left, bottom, right and top of the pixels of one colour, from the canvas's centre. */
function boundsOf(picture, color = '255,255,255') {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  picture.each((rgb, x, y) => {
    if (rgb.join() !== color) return;
    bounds.splice(
      0,
      4,
      Math.min(bounds[0], x - 0.5),
      Math.min(bounds[1], y - 0.5),
      Math.max(bounds[2], x + 0.5),
      Math.max(bounds[3], y + 0.5),
    );
  });
  return bounds;
}

const BLUE = '0,0,255';
const scene = (camera, transform) => (world) => {
  world.spawn(Camera({ clearColor: 'blue', barColor: 'red', ...camera }), Transform(transform));
  world.spawn(Rectangle({ width: 8, height: 4 }));
};

describe('a 40×20 camera on a 100×80 canvas', () => {
  const view = (fit) => draw(scene({ width: 40, height: 20, fit }), { width: 100, height: 80 });

  it('letterboxes', async () => {
    const picture = await view('letterbox');
    expect(boundsOf(picture, BLUE)).toEqual([-50, -25, 50, 25]);
    expect(boundsOf(picture)).toEqual([-10, -5, 10, 5]);
    expect(picture.at(0, 30)).toEqual([255, 0, 0]);
  });

  it('expands', async () => {
    const picture = await view('expand');
    expect(boundsOf(picture, BLUE)).toEqual([-50, -40, 50, 40]);
    expect(boundsOf(picture)).toEqual([-10, -5, 10, 5]);
  });

  it('scales by a whole number for pixel art', async () => {
    const picture = await view('pixel');
    expect(boundsOf(picture, BLUE)).toEqual([-40, -20, 40, 20]);
    expect(boundsOf(picture)).toEqual([-8, -4, 8, 4]);
  });

  it('scales by a whole number, and shows more in place of bars', async () => {
    const picture = await view('pixel-expand');
    expect(boundsOf(picture, BLUE)).toEqual([-50, -40, 50, 40]);
    expect(boundsOf(picture)).toEqual([-8, -4, 8, 4]);
  });
});

it.each([0, 0.5 / 3, 0.4])('pixel art keeps every texel the same size at an offset of %f', async (x) => {
  const setup = (world) => {
    world.spawn(Camera({ width: 31, height: 31, fit: 'pixel' }));
    world.spawn(Transform({ x, y: x }), Sprite({ image: 'checks' }));
  };
  const checks = painted(5, 5, (u, v) => ((u + v) % 2 ? [255, 0, 0] : [0, 255, 0]), { filter: 'nearest' });
  const counts = {};
  (await draw(setup, { assets: { checks } })).each((rgb) => (counts[rgb] = (counts[rgb] ?? 0) + 1));
  expect(counts).toEqual({ '255,0,0': 12 * 9, '0,255,0': 13 * 9, '0,0,0': 10_000 - 25 * 9 });
});

it('a camera moves, turns and zooms the world but not a screen layer', async () => {
  const picture = await draw((world) => {
    scene({ zoom: 2 }, { x: 10, angle: Math.PI / 2 })(world);
    const panel = world.spawn(Layer({ name: 'ui' }), Transform({ x: 30, z: -5 }));
    world.spawn(childOf(panel), Rectangle({ width: 8, height: 4, color: 'lime' }));
  });
  expect(boundsOf(picture)).toEqual([-4, 12, 4, 28]);
  expect(boundsOf(picture, '0,255,0')).toEqual([26, -2, 34, 2]);
});

it('a camera far from the origin stays sharp', async () => {
  const picture = await draw((world) => {
    world.spawn(Camera({ zoom: 3 }), Transform({ x: 3_000_001 }));
    world.spawn(Transform({ x: 3_000_000 }), Rectangle({ width: 8, height: 4 }));
  });
  expect(boundsOf(picture)).toEqual([-15, -6, 9, 6]);
  expect(picture.colors()).toHaveLength(2);
});

it.each([10, 20])('a perspective camera %i away scales by distance', async (z) => {
  const picture = await draw(scene({ projection: 'perspective', fov: Math.PI / 2 }, { z }));
  expect(boundsOf(picture)).toEqual([-4, -2, 4, 2].map((side) => (side * 50) / z));
});

it('an orthographic camera never clips by z', async () => {
  const picture = await draw((world) =>
    world.spawn(Transform({ z: 1e6 }), Rectangle({ width: 8, height: 4 })),
  );
  expect(boundsOf(picture)).toEqual([-4, -2, 4, 2]);
});

it('several cameras each draw their own layers in their own area', async () => {
  const setup = (world) => {
    world.spawn(
      Camera({
        order: 1,
        clearColor: 'blue',
        layers: ['map'],
        area: { x: 0.5, y: 0.5, width: 0.5, height: 0.5 },
      }),
    );
    world.spawn(Camera({ layers: ['world'] }));
    world.spawn(Camera({ order: 2, active: false, clearColor: 'red' }));
    world.spawn(Transform({ x: -10, y: -10 }), Rectangle({ width: 8, height: 4 }));
    world.spawn(Layer({ name: 'map' }), Rectangle({ width: 4, height: 4, color: 'lime' }));
  };
  const picture = await draw(setup, { layers: { map: {} } });
  expect(boundsOf(picture, BLUE)).toEqual([0, 0, 50, 50]);
  expect(boundsOf(picture, '0,255,0')).toEqual([23, 23, 27, 27]);
  expect(boundsOf(picture)).toEqual([-14, -12, -6, -8]);
});

it('what only reaches into the view is drawn, and a NaN spoils only its own entity', async () => {
  const picture = await draw((world) => {
    world.spawn(Transform({ x: NaN }), Rectangle({ color: 'red' }));
    world.spawn(Transform({ scaleY: Infinity }), Rectangle({ color: 'red' }));
    world.spawn(Transform({ x: -1000 }), Rectangle({ width: 1010, height: 4, anchorX: 0 }));
  });
  expect(boundsOf(picture)).toEqual([-50, -2, 10, 2]);
  expect(picture.colors()).toHaveLength(2);
});
