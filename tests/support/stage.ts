import { defineGame, pixels } from 'tandem-engine';
import { start } from 'tandem-engine/page';
import { serve } from 'tandem-engine/worker';
import { expect, onTestFinished, vi } from 'vitest';
import { Graphics } from '../../src/render/core/graphics';

/** A worker factory that runs the worker's end in this page, so that a test can write its game inline. */
export function inlineWorker(game) {
  return () => {
    const { port1, port2 } = new MessageChannel();
    serve(game, port2);
    port1.start();
    return Object.assign(port1, { terminate: () => port2.close() });
  };
}

export function addCanvas(width = 100, height = 100) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.style.display = 'block';
  document.body.prepend(canvas);
  onTestFinished(() => canvas.remove());
  return canvas;
}

/** Starts a game, paused, on a new canvas. A unit is a pixel and the origin is the centre. */
export async function launch(game, { width, height, canvas = addCanvas(width, height), ...options } = {}) {
  const app = await start({
    canvas,
    worker: inlineWorker(defineGame(game)),
    paused: true,
    seed: 1,
    ...options,
  });
  onTestFinished(app.destroy);
  return app;
}

/** What the canvas shows. `at` takes the pixel whose lower left corner is x, y from the centre, y up. */
export function look(app) {
  app.redraw();
  const gl = app.canvas.getContext('webgl2');
  const { width, height } = app.canvas;
  const data = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  const pixel = (column, row) => [
    ...data.subarray((row * width + column) * 4, (row * width + column) * 4 + 3),
  ];
  const at = (x, y) => pixel(Math.floor(x + width / 2), Math.floor(y + height / 2));
  /** Calls `visit(rgb, x, y)` with every pixel's centre. */
  const each = (visit) => {
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        visit(pixel(column, row), column + 0.5 - width / 2, row + 0.5 - height / 2);
      }
    }
  };
  const colors = () => {
    const found = new Set();
    each((rgb) => found.add(rgb.join()));
    return [...found].sort();
  };
  return { width, height, data, pixel, at, each, colors };
}

/** The picture of a paused game as it would be drawn part of the way through its last tick. */
export function lookBetween(app, blend) {
  const { draw } = Graphics.prototype;
  const spy = vi.spyOn(Graphics.prototype, 'draw').mockImplementation(function (picture, _, ...rest) {
    draw.call(this, picture, blend, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  const picture = look(app);
  spy.mockRestore();
  return picture;
}

/** Draws one still scene. */
export async function draw(setup, { assets, layers, plugins, ...options } = {}) {
  const app = await launch({ setup, assets, layers, plugins }, options);
  return { app, ...look(app) };
}

/** An image whose texel at x, y from the top left is `paint(x, y)`: red, green, blue and, if given, alpha. */
export function painted(width, height, paint, options) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let i = 0; i < width * height; i++) data.set(paint(i % width, Math.floor(i / width)), i * 4);
  return pixels({ width, height, data }, options);
}

export const solid = (rgba, options) => painted(2, 2, () => rgba, options);

export function expectColor(actual, expected, tolerance = 1) {
  const near =
    actual.length > 0 && actual.every((channel, i) => Math.abs(channel - expected[i]) <= tolerance);
  expect(near, `expected [${actual}] to be within ${tolerance} of [${expected}]`).toBe(true);
}

export function expectSamePixels(actual, expected) {
  expect(actual.data.length).toBe(expected.data.length);
  expect(actual.data.filter((byte, i) => byte !== expected.data[i]).length, 'differing bytes').toBe(0);
}

export const nextFrame = () => new Promise(requestAnimationFrame);

/** Loses the context and brings it back. Resolves once the worker has sent everything again. */
export async function cycleContext(app, whileLost) {
  const { canvas } = app;
  const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  const after = (type) =>
    new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
  loser.loseContext();
  await after('webglcontextlost');
  await whileLost?.();
  loser.restoreContext();
  await after('webglcontextrestored');
  if (app.paused) await app.step(0);
}
