import { Camera, Circle, Layer, Rectangle, Sprite, Transform, Velocity } from 'tandem-engine';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { HOLDS_ANYTHING, HOLDS_PLAIN_SPRITES, HOLDS_SPRITES } from '../../src/frame/quads';
import { quadShaderSources } from '../../src/render/core/quad-shader';
import { draw, expectSamePixels, launch, look, solid } from '../support/stage';

const colorOf = (index) => [15 + index * 14, 255 - index * 13, (index * 97) % 256];
/** Images that repeat are never packed, so each takes a slot. */
const palette = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`t${i}`, solid(colorOf(i), { wrap: 'repeat' })]),
  );
const cell = (index) => ({ x: (index % 5) * 20 - 40, y: Math.floor(index / 5) * 20 - 40 });

function grid(count, { angle = 0, ...options } = {}) {
  const setup = (world) => {
    for (let i = 0; i < count; i++)
      world.spawn(Transform({ ...cell(i), angle }), Sprite({ image: `t${i}`, width: 12 }));
  };
  return draw(setup, { assets: palette(count), ...options });
}

function spyOnGl(method, replace) {
  const original = WebGL2RenderingContext.prototype[method];
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, method).mockImplementation(function (...args) {
    return replace(this, original.apply(this, args), ...args);
  });
  onTestFinished(() => spy.mockRestore());
}

describe('the generated shader', () => {
  const sources = [1, 2, 8, 16].flatMap((slots) =>
    [HOLDS_PLAIN_SPRITES, HOLDS_SPRITES, HOLDS_ANYTHING].map((holds) => quadShaderSources(slots, holds)),
  );
  const withoutComments = (source) => source.replace(/\/\/.*/g, '');

  it('indexes samplers only with literals', () => {
    const indices = sources.flatMap(([, fragment]) =>
      [...fragment.matchAll(/uTextures\[(.*?)\]/g)].map((match) => match[1]),
    );
    expect(indices.length).toBeGreaterThan(50);
    expect(indices.filter((index) => !/^\d+$/.test(index))).toEqual([]);
  });

  it('passes the slot as a flat integer', () => {
    for (const [vertex, fragment] of sources) {
      expect(vertex).toContain('flat out int vSlot;');
      expect(fragment).toContain('flat in int vSlot;');
    }
  });

  it('is highp throughout, and compares only integers for equality', () => {
    for (const source of sources.flat().map(withoutComments)) {
      expect(source).toMatch(/precision highp float;\s+precision highp int;/);
      expect(source).not.toMatch(/mediump|lowp/);
      // GLSL ES converts nothing implicitly, so an integer on the right means an integer on the left. `meta` is a uint.
      const comparedWith = [...source.matchAll(/[=!]= *([\w.]+)/g)].map((match) => match[1]);
      expect(comparedWith.filter((operand) => !/^(\d+u?|[A-Z_]+|meta)$/.test(operand))).toEqual([]);
    }
  });
});

describe('texture slots', () => {
  it.each([0, 1, 17, 45])(
    '16 quads turned by %i° hold only their own colours, in one draw',
    async (degrees) => {
      const picture = await grid(16, { angle: (degrees * Math.PI) / 180 });
      const inked = new Array(16).fill(0);
      const strays = [];
      picture.each((rgb, x, y) => {
        const index = Math.round((x + 40) / 20) + 5 * Math.round((y + 40) / 20);
        if (rgb.join() === colorOf(index).join()) inked[index]++;
        else if (rgb.join() !== '0,0,0') strays.push([x, y]);
      });
      expect(strays).toEqual([]);
      for (const count of inked) expect(Math.abs(count - 144)).toBeLessThanOrEqual(12);
      expect(picture.app.stats.drawCalls).toBe(1);
    },
  );

  it.each([1, 2, 8, 16])('with %i slots, one more texture takes a second draw', async (textureSlots) => {
    expect((await grid(textureSlots, { textureSlots })).app.stats.drawCalls).toBe(1);
    const { app, at } = await grid(textureSlots + 1, { textureSlots });
    expect(app.stats.drawCalls).toBe(2);
    for (let i = 0; i <= textureSlots; i++) expect(at(cell(i).x, cell(i).y)).toEqual(colorOf(i));
  });

  it('are no more than the units that the device reports', async () => {
    spyOnGl('getParameter', (gl, value, name) => (name === gl.MAX_TEXTURE_IMAGE_UNITS ? 8 : value));
    expect((await grid(17)).app.stats.drawCalls).toBe(3);
  });

  it('halve until the shader links, and the picture stays the same', async () => {
    const expected = await grid(16);
    spyOnGl('getProgramParameter', (gl, value, program, name) => {
      const source = gl
        .getAttachedShaders(program)
        .map((shader) => gl.getShaderSource(shader))
        .join();
      return name === gl.LINK_STATUS && /uTextures\[(8|16)\]/.test(source) ? false : value;
    });
    const actual = await grid(16);
    expect(actual.app.stats.drawCalls).toBe(4);
    expectSamePixels(actual, expected);
  });
});

it('layers of one space share a draw, and only multiplying starts another', async () => {
  const scene = (blend) => (world) => {
    world.spawn(Layer({ name: 'back' }), Circle(), Sprite({ image: 't0' }));
    world.spawn(Circle({ blend: 'additive' }), Sprite({ image: 't1', blend }));
    world.spawn(Rectangle());
  };
  const options = { assets: palette(2), layers: { back: {}, world: {} } };
  expect((await draw(scene('additive'), options)).app.stats.drawCalls).toBe(1);
  expect((await draw(scene('multiply'), options)).app.stats.drawCalls).toBe(3);
});

it('a layer of nothing but sprites gets a draw of its own, for its cheaper shader', async () => {
  const setup = (world) => {
    world.spawn(Layer({ name: 'back' }), Sprite({ image: 't0', width: 100 }));
    world.spawn(Circle({ radius: 10 }));
  };
  const { app, at } = await draw(setup, { assets: palette(1), layers: { back: {}, world: {} } });
  expect([app.stats.drawCalls, at(40, 0), at(0, 0)]).toEqual([2, colorOf(0), [255, 255, 255]]);
});

it('a batch longer than the index buffer is drawn whole', async () => {
  const count = 140_000;
  const app = await launch({
    capacity: count,
    assets: palette(2),
    setup(world) {
      for (let i = 1; i < count; i++) world.spawn(Sprite({ image: 't0', width: 0.01 }));
      world.spawn(Sprite({ image: 't1', width: 10 }));
    },
  });
  expect(look(app).at(3, 3)).toEqual(colorOf(1));
  expect(app.stats.drawCalls).toBe(2);
});

it('still scenery is uploaded once, and what changes in it later still shows', async () => {
  const app = await launch({
    setup(world) {
      world.spawn(Camera(), Velocity({ x: 1 }));
      for (let i = 0; i < 5000; i++)
        world.spawn(Transform(cell(i % 25)), Rectangle({ width: 4, height: 4, color: 'red' }));
    },
    systems: [
      (world) => world.tick === 2 && world.set(world.query(Rectangle).at(-1), Rectangle, { color: 'lime' }),
    ],
  });
  expect(app.stats.uploadedBytes).toBeGreaterThanOrEqual(5000 * 64);
  await app.step();
  expect(app.stats.uploadedBytes).toBe(0);
  expect(look(app).at(40, 40)).toEqual([255, 0, 0]);
  await app.step();
  expect(app.stats.uploadedBytes).toBe(32_768);
  expect(look(app).at(40, 40)).toEqual([0, 255, 0]);
});
